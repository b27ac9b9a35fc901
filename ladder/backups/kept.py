"""The copies in the backups' folder. A copy's name says what it is and when it was made."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum, auto
from pathlib import Path

from ladder.storage import files

_TIME = "%Y%m%d-%H%M%S"


class Kind(StrEnum):
    DAILY = auto()
    REPLACED = auto()
    """The database as it was before a restore. It may be damaged, and have its log beside it."""


_NAME = re.compile(rf"({'|'.join(Kind)})-(\d{{8}}-\d{{6}})\.db")


@dataclass(frozen=True, slots=True, order=True)
class Copy:
    at: datetime
    kind: Kind
    file: Path

    @property
    def expires_at(self) -> datetime:
        return self.at + files.COPY_LIFE

    def delete(self) -> None:
        for file in (*files.logs(self.file), self.file):
            file.unlink(missing_ok=True)


def name_for(database: Path, kind: Kind, at: datetime) -> Path:
    return files.backups_folder(database) / f"{kind}-{at.astimezone(UTC):{_TIME}}.db"


def copies(database: Path) -> list[Copy]:
    """Oldest first. Files under other names are the operator's, and are left alone."""
    found = []
    for file in files.backups_folder(database).glob("*.db"):
        if named := _NAME.fullmatch(file.name):
            with suppress(ValueError):
                at = datetime.strptime(named[2], _TIME).replace(tzinfo=UTC)
                found.append(Copy(at, Kind(named[1]), file))
    return sorted(found)


def last_daily(database: Path, now: datetime) -> Copy | None:
    """One from the future was made while the system clock was wrong, and does not count."""
    return max((c for c in copies(database) if c.kind is Kind.DAILY and c.at <= now), default=None)


def staging_folder(database: Path) -> Path:
    """Where a restore prepares the new file: beside the database, so that one rename ends it."""
    return Path(f"{database}.restoring")


def clear_leftovers(database: Path) -> None:
    """Of a backup or a restore that was killed. The caller holds the database's lock."""
    with suppress(FileNotFoundError):
        shutil.rmtree(staging_folder(database))
    for kind in Kind:
        for file in files.backups_folder(database).glob(f"{kind}-*.partial*"):
            file.unlink()
