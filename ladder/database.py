"""Connections and transactions. Writers take turns, so no two ever decide on the same old row."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from sqlite3 import Connection as SqliteConnection
from typing import TypeVar

from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.orm import sessionmaker
from sqlmodel import Session

from ladder.rows import Row

_WRITERS_LOCK = 0x4D414B41
_BUSY_MILLISECONDS = 30_000
R = TypeVar("R", bound=Row)


@dataclass
class Transaction:
    session: Session
    now: datetime
    changes: list[object] = field(default_factory=list)

    def changed(self, value: object) -> None:
        """Name a frozen value that screens should show once this transaction is committed."""
        self.changes.append(value)

    def insert(self, row: R) -> R:
        """Add a row and give it its id."""
        self.session.add(row)
        self.session.flush()
        return row


class Database:
    def __init__(self, url: str) -> None:
        self.engine = _engine(url)
        self._writing = sessionmaker(
            self.engine.execution_options(writes=True), class_=Session, expire_on_commit=False
        )
        self._reading = sessionmaker(self.engine, class_=Session, expire_on_commit=False)

    @contextmanager
    def write(self, clock: Callable[[], datetime]) -> Iterator[Transaction]:
        with self._writing.begin() as session:
            yield Transaction(session, clock())

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._reading() as session:
            yield session

    def close(self) -> None:
        self.engine.dispose()


def _engine(address: str) -> Engine:
    url = make_url(address)
    if url.drivername in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    # Parameters hold hands and seeds, which must not reach a log by way of an error.
    engine = create_engine(url, hide_parameters=True)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
    else:
        event.listen(engine, "begin", _begin_postgresql)
    return engine


def _configure_sqlite(connection: SqliteConnection, _record: object) -> None:
    connection.isolation_level = None  # the driver must leave BEGIN to us
    connection.execute(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _begin_sqlite(connection: Connection) -> None:
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


def _begin_postgresql(connection: Connection) -> None:
    if connection.get_execution_options().get("writes"):
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})")
