"""Makes the day's backup, and only then lets the old ones go."""

import logging
import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from threading import Event

from ladder.backups import kept, summary
from ladder.backups.kept import Kind
from ladder.storage import backup, files
from ladder.storage.database import Database

log = logging.getLogger(__name__)

INTERVAL = timedelta(days=1)
_MEGABYTE = 10**6
_LEFT_FOR_THE_BOT = 32 * _MEGABYTE


class BackupError(Exception):
    """Says in one line what stands in the way."""


def make_if_due(database: Database, now: datetime, stop: Event) -> datetime:
    """Returns when the next is due. The caller holds the database's lock."""
    assert database.file
    file = database.file
    if (last := kept.last_daily(file, now)) and now < last.at + INTERVAL:
        return last.at + INTERVAL
    files.make_private_folder(files.backups_folder(file))
    _require_same_database(database, file)
    _require_room(file)
    target = kept.name_for(file, Kind.DAILY, now)
    backup.copy(database, target, verified=True, stop=stop)
    log.info("Made and verified the backup %s", target)
    return now + INTERVAL


def expire(database: Path, now: datetime) -> datetime | None:
    """Delete the copies whose time is up. Returns when the next one's is."""
    copies = kept.copies(database)
    for copy in copies:
        if copy.expires_at <= now:
            copy.delete()
    return min((copy.expires_at for copy in copies if copy.expires_at > now), default=None)


def _require_same_database(database: Database, file: Path) -> None:
    """A bot whose file was lost starts on an empty one, which must not displace the backups."""
    newest = max(kept.copies(file), default=None)
    if newest is None or newest.kind is Kind.REPLACED:
        return
    with database.read() as session:
        origin = summary.origin(session)
    with suppress(*backup.READ_ERRORS):  # an unreadable backup is the more reason for a new one
        if summary.of_file(newest.file).origin not in (None, origin):
            raise BackupError(
                "the database lacks the games that the backups hold. Run makao restore or, "
                f"to start afresh, delete {newest.file.parent}"
            )


def _require_room(file: Path) -> None:
    """A backup that filled the disk would stop the games."""
    free = shutil.disk_usage(files.backups_folder(file)).free
    parts = filter(Path.exists, (file, *files.logs(file)))
    needed = _LEFT_FOR_THE_BOT + sum(part.stat().st_size for part in parts)
    if free < needed:
        raise BackupError(f"it needs {needed // _MEGABYTE} MB, and {free // _MEGABYTE} MB are free")
