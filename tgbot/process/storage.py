"""Opens the operator's database, and says in one line what is wrong with it."""

import os
import shlex
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from socket import gethostname

from alembic.util import CommandError
from sqlalchemy.exc import DBAPIError

import ladder.schema  # noqa: F401  (a command may write a row that points into any table)
from ladder import migrations
from ladder.storage import files, lock
from ladder.storage.database import Database
from ladder.storage.errors import reason
from tgbot.runtime.settings import Settings, SetupError

_SANDBOX_FILE = Path("makao-sandbox.db")


class NoDatabaseError(SetupError):
    def __init__(self, file: Path) -> None:
        advice = f"There is no database at {file}. Set MAKAO_DATABASE_URL to the bot's."
        super().__init__(f"{advice} {sandbox_hint()}".rstrip())
        self.file = file


class BotRunningError(SetupError):
    pass


def sandbox_hint() -> str:
    """Empty unless a sandbox has been run in this folder."""
    if not _SANDBOX_FILE.exists():
        return ""
    return f"For the sandbox's, set MAKAO_DATABASE_URL=sqlite:///{_SANDBOX_FILE}"


@contextmanager
def own_database(settings: Settings) -> Iterator[tuple[Database, lock.IsHeld]]:
    """For the bot: locked against a second one, and then created or upgraded."""
    worker = f"makao {gethostname()}:{os.getpid()}" if settings.cluster else None
    with ExitStack() as stack:
        with explained():
            database = stack.enter_context(closing(Database(settings.database_url, worker=worker)))
            _require_folder(database)
            _require_unicode(database)
            _keep_private(database)
            if settings.cluster:
                is_held = _join_workers(database)
            else:
                is_held = stack.enter_context(lock.hold(database))
                _upgrade(settings, database)
        yield database, is_held


@contextmanager
def existing_database(settings: Settings, *, read_only: bool = False) -> Iterator[Database]:
    """For a command beside the bot: neither locked, created nor upgraded."""
    with explained(), closing(Database(settings.database_url, read_only=read_only)) as database:
        _require_folder(database)
        if database.file and not database.file.exists():
            raise NoDatabaseError(database.file)
        _require_unicode(database)
        yield database


@contextmanager
def file_to_replace(settings: Settings) -> Iterator[Path]:
    """For a restore: locked against a bot, but not opened, since it may be damaged or missing."""
    with ExitStack() as stack:
        with explained():
            database = stack.enter_context(closing(Database(settings.database_url)))
            if database.file is None:
                raise SetupError(
                    "This command restores SQLite files. For PostgreSQL, use pg_restore."
                )
            _require_folder(database)
            _require_owner(database.file)
            stack.enter_context(without_bot(database))
        yield database.file


@contextmanager
def without_bot(database: Database) -> Iterator[None]:
    """For a command that needs a stopped bot. None can start meanwhile."""
    with ExitStack() as stack:
        try:
            stack.enter_context(lock.hold(database))
        except lock.LockTakenError:
            raise BotRunningError("The bot is running. Stop it first.") from None
        yield


def _upgrade(settings: Settings, database: Database) -> None:
    if database.file:
        # A newer release's file must be refused before anything that can write opens it.
        with closing(Database(settings.database_url, read_only=True)) as untouched:
            migrations.revisions(untouched)
    migrations.upgrade(database)


def _join_workers(database: Database) -> lock.IsHeld:
    lock.hold_as_worker(
        database,
        is_current=lambda: migrations.revisions(database).is_current,
        upgrade=lambda: migrations.upgrade(database),
    )
    return lambda: True  # the roll call, on the same session, is the first to know otherwise


def _require_folder(database: Database) -> None:
    if database.file and not database.file.parent.is_dir():
        raise SetupError(f"MAKAO_DATABASE_URL is wrong: there is no folder {database.file.parent}.")


def _require_owner(database: Path) -> None:
    """What another user restored, even root, would be closed to the bot."""
    for file in filter(Path.exists, (database, files.backups_folder(database))):
        if sys.platform != "win32" and (owner := file.stat().st_uid) != os.geteuid():
            raise SetupError(f"Run this as the bot's user, who owns {file}: sudo -u '#{owner}'")


def _keep_private(database: Database) -> None:
    if database.file:
        try:
            files.keep_private(database.file)
        except OSError as error:
            raise SetupError(f"The database (MAKAO_DATABASE_URL) cannot be used: {error}") from None


def _require_unicode(database: Database) -> None:
    if database.file is None:
        with database.engine.connect() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        # SQL_ASCII stores whatever bytes it is given.
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise SetupError(
                f"The database (MAKAO_DATABASE_URL) is in {encoding}, which cannot hold "
                "players' names. Create it in UTF8."
            )


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except lock.LockTakenError:
        raise SetupError(
            "Another bot is running on this database (MAKAO_DATABASE_URL). Stop it first. "
            "Several can share a PostgreSQL only if all of them have MAKAO_CLUSTER=on."
        ) from None
    except lock.WorkersAreOlderError:
        raise SetupError(
            "This release changes the database, and workers of an older one are running. "
            "Stop all of them first."
        ) from None
    except migrations.NewerSchemaError as error:
        raise SetupError(
            f"The database (MAKAO_DATABASE_URL) is from a newer release, at revision {error}. "
            "It was left as it is: upgrade makao, or restore a backup."
        ) from None
    except ImportError as error:
        if "psycopg" not in f"{error.name} {error}" and "pq wrapper" not in str(error):
            raise
        raise SetupError(
            "MAKAO_DATABASE_URL names PostgreSQL, which needs the extra [postgres]. To add it: "
            f"{shlex.quote(sys.executable)} -m pip install 'psycopg[binary]<4'"
        ) from None
    except (DBAPIError, sqlite3.Error, CommandError, PermissionError) as error:
        cause = reason(error)
        raise SetupError(f"The database (MAKAO_DATABASE_URL) cannot be used: {cause}") from None
