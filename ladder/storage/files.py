"""The files of a SQLite database. They hold names, and the seeds of games that are under way."""

import logging
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from glob import escape
from pathlib import Path
from tempfile import mkstemp

log = logging.getLogger(__name__)

COPY_LIFE = timedelta(days=7)
"""Of each copy that the bot makes unasked: it holds the names of those forgotten since."""
OWNER_ONLY = 0o600
_LOG_ENDINGS = "-wal", "-shm", "-journal"
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def lock_file(database: Path) -> Path:
    return Path(f"{database}.lock")


def logs(database: Path) -> list[Path]:
    return [Path(f"{database}{end}") for end in _LOG_ENDINGS]


def is_side_file(file: Path) -> bool:
    """Whether it is named like the log or the lock of some database."""
    return file.name.endswith((*_LOG_ENDINGS, ".lock"))


def backups_folder(database: Path) -> Path:
    return Path(f"{database}.backups")


def make_private_folder(folder: Path) -> None:
    folder.mkdir(stat.S_IRWXU, exist_ok=True)


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """A private file to fill, which then takes the target's place in one durable step."""
    descriptor, name = mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".partial")
    os.close(descriptor)
    partial = Path(name)
    try:
        yield partial
        move(partial, target)
    finally:
        for file in (partial, *logs(partial)):
            file.unlink(missing_ok=True)


def sync(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened)


def move(source: Path, target: Path) -> None:
    """Within one file system. A power cut leaves either the old target or all of the new one."""
    sync(source)
    source.replace(target)
    if sys.platform != "win32":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def upgrade_copy(database: Path, revision: str) -> Path:
    return Path(f"{database}.before-{revision}")


def upgrade_copies(database: Path) -> list[Path]:
    """With those that a crash left half made, but none that the operator has renamed."""
    pattern = upgrade_copy(Path(escape(database.name)), "[0-9]" * 4).name
    return [*database.parent.glob(pattern), *database.parent.glob(f"{pattern}.*.partial")]


def with_copies(database: Path) -> list[Path]:
    """All that there is of a database: its own files, and the copies that the bot has made."""
    own = database, lock_file(database), *logs(database)
    return list(filter(Path.exists, (*own, *upgrade_copies(database), backups_folder(database))))


def keep_private(database: Path) -> None:
    """Create the database and its lock for their owner alone, and close what exists to others.

    SQLite gives each log that it creates the mode of the database.
    """
    for file in (database, lock_file(database)):
        # A file that exists must not be opened: closing it would release this process's locks.
        with suppress(FileExistsError):
            file.touch(OWNER_ONLY, exist_ok=False)
    for file in with_copies(database):
        if (mode := stat.S_IMODE(file.stat().st_mode)) & _OTHERS:
            try:
                file.chmod(mode & ~_OTHERS)
            except PermissionError:
                log.warning("Other users can read %s, and only its owner can change that", file)
