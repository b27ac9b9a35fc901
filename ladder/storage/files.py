"""The files of a SQLite database. They hold names, and the seeds of games that are under way."""

import logging
import stat
from contextlib import suppress
from datetime import timedelta
from glob import escape
from pathlib import Path

log = logging.getLogger(__name__)

UPGRADE_COPY_LIFE = timedelta(days=7)
_OWNER_ONLY = 0o600
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def lock_file(database: Path) -> Path:
    return Path(f"{database}.lock")


def upgrade_copy(database: Path, revision: str) -> Path:
    return Path(f"{database}.before-{revision}")


def upgrade_copies(database: Path) -> list[Path]:
    """With those that a crash left half made, but none that the operator has renamed."""
    pattern = upgrade_copy(Path(escape(database.name)), "[0-9]" * 4).name
    return [*database.parent.glob(pattern), *database.parent.glob(f"{pattern}.*.partial")]


def keep_private(database: Path) -> None:
    """Create the database and its lock for their owner alone, and close what exists to others.

    SQLite gives each log that it creates the mode of the database.
    """
    for file in (database, lock_file(database)):
        # A file that exists must not be opened: closing it would release this process's locks.
        with suppress(FileExistsError):
            file.touch(_OWNER_ONLY, exist_ok=False)
    logs = [Path(f"{database}{end}") for end in ("-wal", "-shm", "-journal")]
    for file in (database, lock_file(database), *logs, *upgrade_copies(database)):
        if file.is_file() and (mode := stat.S_IMODE(file.stat().st_mode)) & _OTHERS:
            try:
                file.chmod(mode & ~_OTHERS)
            except PermissionError:
                log.warning("Other users can read %s, and only its owner can change that", file)
