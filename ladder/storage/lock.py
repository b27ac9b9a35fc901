"""One bot or one cluster to a database. The lock goes with its process, so a crash leaves none."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from ladder.storage.database import Database
from ladder.storage.files import lock_file

_BOT_LOCK, _UPGRADE_LOCK = 0x4D414B42, 0x4D414B44
# Enough for a bot that has just been killed, or for a look by `is_taken`, to let go.
_PATIENCE_SECONDS = 0.5
_LOCK_NOT_AVAILABLE = "55P03"
# The server must notice a holder whose machine has died, but only after the holder would have.
_KEEPALIVE = {"tcp_keepalives_idle": 15, "tcp_keepalives_interval": 5, "tcp_keepalives_count": 3}
_SHARERS = f"""
    SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1 AND objid = {_BOT_LOCK}
    AND mode = 'ShareLock' AND granted
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""

IsHeld = Callable[[], bool]


class LockTakenError(Exception):
    """Another bot runs on this database."""


def hold(database: Database) -> AbstractContextManager[IsHeld]:
    """Take the lock. The block gets a function that says whether it is still held."""
    return _hold_file(lock_file(database.file)) if database.file else _hold_advisory(database)


class WorkersAreOlderError(Exception):
    """The schema cannot be upgraded under them."""


def hold_as_worker(
    database: Database, is_current: Callable[[], bool], upgrade: Callable[[], object]
) -> None:
    """Share the lock for the life of the session. An `upgrade` runs with it held alone."""

    def ask(function: str, *arguments: object) -> object:
        with database.engine.begin() as connection:
            return connection.execute(select(getattr(func, function)(*arguments))).scalar()

    def gets(function: str) -> bool:
        """A mere try would fail whenever `is_taken`, or a bot that runs alone, is in the queue."""
        try:
            with database.engine.begin() as connection:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{4 * _PATIENCE_SECONDS}s'")
                connection.exec_driver_sql(f"SELECT {function}({_BOT_LOCK})")
        except DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
                return False
            raise
        return True

    ask("pg_advisory_lock", _UPGRADE_LOCK)
    if not gets("pg_advisory_lock_shared"):
        raise LockTakenError
    if not is_current():
        if not gets("pg_advisory_lock"):
            raise WorkersAreOlderError
        upgrade()
        ask("pg_advisory_unlock", _BOT_LOCK)
    ask("pg_advisory_unlock", _UPGRADE_LOCK)


def is_taken(database: Database) -> bool:
    if database.file and not lock_file(database.file).exists():
        return False
    try:
        with hold(database):
            return False
    except LockTakenError:
        return True


def is_shared(database: Database) -> bool:
    """By workers, also such as are still starting."""
    if database.file:
        return False
    with database.engine.connect() as connection:
        return bool(connection.exec_driver_sql(_SHARERS).first())


@contextmanager
def _hold_file(path: Path) -> Iterator[IsHeld]:
    """An empty database in an exclusive transaction is a file lock on every operating system."""
    connection = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
    with closing(connection):
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise LockTakenError from None
            raise
        yield partial(_is_still_there, path, path.stat().st_ino)


def _is_still_there(path: Path, inode: int) -> bool:
    """Once the file is deleted, a second bot can lock a new one."""
    try:
        return path.stat().st_ino == inode
    except FileNotFoundError:
        return False


@contextmanager
def _hold_advisory(database: Database) -> Iterator[IsHeld]:
    with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        try:
            _lock(connection)
            yield partial(_answers, connection)
        finally:
            connection.invalidate()  # back in the pool, it would keep the lock


def _lock(connection: Connection) -> None:
    for name, value in {**_KEEPALIVE, "lock_timeout": int(_PATIENCE_SECONDS * 1000)}.items():
        connection.exec_driver_sql(f"SET {name} = {value}")
    try:
        connection.exec_driver_sql(f"SELECT pg_advisory_lock({_BOT_LOCK})")
    except DBAPIError as error:
        if getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise LockTakenError from None
        raise


def _answers(connection: Connection) -> bool:
    # A lost connection must not be made again: the new one would not hold the lock.
    if connection.invalidated:
        return False
    try:
        connection.exec_driver_sql("SELECT 1")
    except SQLAlchemyError:
        return False
    return True
