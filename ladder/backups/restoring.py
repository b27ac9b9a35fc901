"""Puts a backup in the database's place. Up to one last rename, the database is as it was."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import inspect
from sqlmodel import Session, delete

from ladder import migrations, owners, privacy
from ladder.backups import carried, forgotten, kept, summary
from ladder.backups.carried import Present
from ladder.backups.forgotten import Entry
from ladder.backups.kept import Kind
from ladder.backups.summary import Summary
from ladder.inbox import InboxRow
from ladder.storage import backup, files
from ladder.storage.database import open_file

_TABLES_OF_EVERY_REVISION = {"alembic_version", "players", "matches"}


class RestoreError(Exception):
    """Says in one line why nothing was restored."""


@dataclass(frozen=True, slots=True)
class Prepared:
    file: Path
    contents: Summary
    erased: int
    """How many of its players had been forgotten since it was made."""
    voided: int
    """How many of its open tables had ended since."""
    owners: list[str]
    """Their names."""


@contextmanager
def prepared(source: Path, database: Path, now: datetime) -> Iterator[Prepared]:
    """A verified and upgraded copy of `source`, less the forgotten. The caller holds the lock."""
    kept.clear_leftovers(database)
    files.make_private_folder(kept.staging_folder(database))
    staged = kept.staging_folder(database) / database.name
    try:
        _copy_verified(source, staged)
        yield _bring_up_to_date(staged, database, _everyone_forgotten(source, database, now), now)
    finally:
        kept.clear_leftovers(database)


def put_in_place(ready: Prepared, database: Path, now: datetime) -> Path:
    """Returns where the database that it replaces is kept."""
    _fold_log(database)
    files.keep_private(database)  # creates it if it is lost, so that every restore leaves its mark
    files.make_private_folder(files.backups_folder(database))
    while (replaced := kept.name_for(database, Kind.REPLACED, now)).exists():
        now += timedelta(seconds=1)
    # Byte for byte, since SQLite may be unable to read it.
    for old, new in zip(
        (database, *files.logs(database)), (replaced, *files.logs(replaced)), strict=True
    ):
        if old.exists():
            with files.written_whole(new) as partial:
                shutil.copyfile(old, partial)
    for log in files.logs(database):  # SQLite would apply it to the new file
        log.unlink(missing_ok=True)
    files.move(ready.file, database)
    return replaced


def _copy_verified(source: Path, staged: Path) -> None:
    with closing(open_file(source, read_only=True)) as original:
        if not set(inspect(original.engine).get_table_names()) >= _TABLES_OF_EVERY_REVISION:
            raise RestoreError("it is no Makaó database")
        try:
            migrations.revisions(original)
        except migrations.NewerSchemaError as error:
            raise RestoreError(
                f"it is from a newer release, at revision {error}. Upgrade makao first"
            ) from None
        backup.copy(original, staged, verified=True)


def _everyone_forgotten(source: Path, database: Path, now: datetime) -> list[Entry]:
    """From the list, from one that came along with the backup, and from the database if it can."""
    folder = files.backups_folder(database)
    try:
        own = forgotten.read(folder)
        entries = list(dict.fromkeys([*own, *forgotten.read(source.parent)]))
    except forgotten.DamagedListError as error:
        raise RestoreError(
            f"{error} is damaged. Delete it to go on, which may bring back forgotten players"
        ) from None
    if entries != own:
        forgotten.write(folder, entries)
    if _has_content(database):
        with suppress(*backup.READ_ERRORS), closing(open_file(database, read_only=True)) as live:
            with live.read() as session:
                players, origin = forgotten.nameless(session), summary.origin(session)
            forgotten.update(folder, players, origin, now)
    return forgotten.read(folder)


def _bring_up_to_date(
    staged: Path, replaced: Path, entries: list[Entry], now: datetime
) -> Prepared:
    with closing(open_file(staged)) as database:
        migrations.upgrade(database, keeps_copy=False)
        with database.read() as session:
            player_ids = forgotten.still_named(session, entries)
            # As of the backup's own moment, since the next start gives back all time after it.
            moment = summary.of(session).last_beat or now
            present = _read_present(replaced, session)
        with database.write(lambda: moment) as tx:
            tx.session.exec(delete(InboxRow))  # they were answered long ago, and carry names
            carried.skip_used_ids(tx, present, now)
            if present:
                carried.keep_deals_stopped(tx, present)
            voided = carried.void_ended_games(tx, present) if present else 0
            for player_id in player_ids:
                privacy.forget_again(tx, player_id)
            carried.keep_ownership(tx, present)
            contents = summary.of(tx.session)
            names = [each.name or "" for each in owners.everyone(tx.session, ())]
    _fold_log(staged, may_be_damaged=False)
    return Prepared(staged, contents, len(player_ids), voided, names)


def _read_present(database: Path, restored: Session) -> Present | None:
    """None if it is lost, damaged, or of a release without some of that."""
    with suppress(*backup.READ_ERRORS):
        if _has_content(database):
            with closing(open_file(database, read_only=True)) as live, live.read() as session:
                return carried.read(session, restored)
    return None


def _has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def _fold_log(database: Path, *, may_be_damaged: bool = True) -> None:
    """Make the file whole by itself. That works only if no other program has it open."""
    if not _has_content(database):  # SQLite would delete the log of a file that has been lost
        return
    with closing(sqlite3.connect(database, timeout=1)) as connection:
        try:
            connection.execute("PRAGMA journal_mode = DELETE")
        except backup.READ_ERRORS as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise RestoreError(f"another program has {database} open") from None
            if not may_be_damaged:
                raise
