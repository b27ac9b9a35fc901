"""Connections and transactions. Writers take turns, so no two ever decide on the same old row."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from itertools import count
from pathlib import Path
from sqlite3 import Connection as SqliteConnection
from typing import TypeVar, cast

from sqlalchemy import URL, Connection, Engine, Pool, StaticPool, create_engine, event, make_url
from sqlalchemy.orm import sessionmaker
from sqlmodel import Session, text

from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row

_WRITERS_LOCK = 0x4D414B41
_LOCK_ALL = f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
_LOCK_SHARED = f"SELECT pg_advisory_xact_lock_shared({_WRITERS_LOCK})"
_AND_A_MATCH = f", pg_advisory_xact_lock({_WRITERS_LOCK}, %s::int)"
_BEGIN_WRITING, _BEGIN_READING = Prepared(text("BEGIN IMMEDIATE")), Prepared(text("BEGIN"))
_WRITE_MARKERS = {
    "sqlite": "SELECT total_changes()",
    "postgresql": "SELECT txid_current_if_assigned()",
}
_BUSY_MILLISECONDS = 30_000
LOG_BYTES_KEPT = 8 * 2**20
"""A write-ahead log that a long read has let grow is cut back to twice its usual size."""
# Without these, a server that vanishes without a word holds a call up for a quarter of an hour.
_POSTGRESQL_DEFAULTS = {
    "client_encoding": "utf8",
    "connect_timeout": "10",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "5",
    "tcp_user_timeout": "15000",
}
R = TypeVar("R", bound=Row)
MatchIds = frozenset[int]


@dataclass(frozen=True, slots=True)
class DeadlineSet:
    """Among a transaction's changes, so that nobody has to remember to set the alarm."""

    at: datetime


class Lock(Enum):
    """What a transaction keeps other writers from. On SQLite that is always everything."""

    EXCLUSIVE = auto()
    NONE = auto()


class NeedsExclusiveLockError(Exception):
    """A transaction that has locked only matches must roll back and take the exclusive lock.

    Two that each widened their lock in place would wait for one another.
    """


@dataclass
class Transaction:
    session: Session
    now: datetime
    is_exclusive: bool = True
    """If not, it has locked some matches at most, and others may be writing beside it."""
    changes: list[object] = field(default_factory=list)

    def changed(self, value: object) -> None:
        """Name a frozen value that screens should show once this transaction is committed."""
        self.changes.append(value)

    def insert(self, row: R) -> R:
        """Add a row and give it its id."""
        self.session.add(row)
        self.session.flush()
        return row

    def write_marker(self) -> object:
        """A value that, by the end of the transaction, has changed if any row was written."""
        self.session.flush()
        connection = self.session.connection()
        return connection.exec_driver_sql(_WRITE_MARKERS[connection.dialect.name]).scalar()


class Database:
    """Connects at first use. Connecting changes nothing in a database that exists."""

    def __init__(
        self, url: str | URL, *, read_only: bool = False, worker: str | None = None
    ) -> None:
        """A `worker` of a cluster gets one connection under that name, and never another."""
        address = make_url(url)
        self.file = _file_of(address)
        """Where a SQLite database lies."""
        self.has_uncertain_commit = False
        """A commit has failed, so there may be a stored change that nobody was told of."""
        self._is_sqlite = address.get_backend_name() == "sqlite"
        if self._is_sqlite:
            self.engine = _sqlite(address, self.file, read_only=read_only)
        else:
            self.engine = _postgresql(address, worker)
        self._reader = self.engine
        if not self._is_sqlite:
            self._reader = self.engine.execution_options(postgresql_readonly=True)

    @contextmanager
    def write(
        self, clock: Callable[[], datetime], lock: MatchIds | Lock = Lock.EXCLUSIVE
    ) -> Iterator[Transaction]:
        """`lock` may name the matches that it writes, if it writes nothing else.

        The connection owns the transaction, so that a move, which needs no ORM, pays for none.
        """
        with self.engine.connect() as connection, _writing(bind=connection) as session:
            transaction = connection.begin()
            self._lock(session, lock)
            tx = Transaction(session, clock(), is_exclusive=lock is Lock.EXCLUSIVE)
            session.info["changes"] = tx.changes
            yield tx
            session.flush()
            try:
                transaction.commit()
            except Exception:
                self.has_uncertain_commit = True
                raise

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._reader.connect() as connection, Session(connection) as session:
            connection.begin()
            if self._is_sqlite:
                _BEGIN_READING.run(session)
            yield session
            if not self._is_sqlite:
                connection.commit()  # psycopg drops its prepared statements at a rollback

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            self._lock(Session(connection), Lock.EXCLUSIVE)
            yield connection

    def let_readers_in(self) -> None:
        """Let others read a SQLite file while it is written. The file remembers this."""
        if self.file:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def empty_log(self) -> bool:
        """Fold SQLite's write-ahead log into the file. False if a reader still needs it."""
        with self.engine.connect() as connection:
            run = connection.exec_driver_sql
            run("PRAGMA busy_timeout = 0")  # every move would wait behind a long read
            try:
                return not run("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            finally:
                run(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")

    def close(self) -> None:
        self.engine.dispose()

    def _lock(self, session: Session, lock: MatchIds | Lock) -> None:
        connection = cast(Connection, session.bind)
        if self._is_sqlite:
            _BEGIN_WRITING.run(session)
        elif lock is Lock.EXCLUSIVE:
            connection.exec_driver_sql(_LOCK_ALL)
        elif lock is not Lock.NONE:
            in_order = tuple(sorted(lock))  # or two could each wait for the other's
            connection.exec_driver_sql(_LOCK_SHARED + _AND_A_MATCH * len(lock), in_order)


def open_file(file: Path, *, read_only: bool = False) -> Database:
    return Database(URL.create("sqlite", database=str(file)), read_only=read_only)


_writing = sessionmaker(class_=Session)


@event.listens_for(_writing, "before_flush")
def _announce_deadlines(session: Session, *_: object) -> None:
    if deadlines := [at for row in (*session.new, *session.dirty) if (at := row.falls_due())]:
        session.info["changes"].append(DeadlineSet(min(deadlines)))


def _file_of(url: URL) -> Path | None:
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return Path(url.database).expanduser().resolve()
    return None


def _sqlite(url: URL, file: Path | None, *, read_only: bool) -> Engine:
    url = url.set(drivername="sqlite", database=str(file) if file else None)
    # The last ordinary connection to close folds a leftover log into the file. A read-only one
    # does not, but where there is no log it leaves an empty one behind.
    if file and read_only and Path(f"{file}-wal").exists():
        url = url.set(database=file.as_uri(), query={"mode": "ro", "uri": "true"})
    engine = _engine(url)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _postgresql(url: URL, worker: str | None) -> Engine:
    name = {"application_name": worker or "makao"}
    query = {**_POSTGRESQL_DEFAULTS, **name, **url.query}
    url = url.set(drivername="postgresql+psycopg", query=query)
    if worker is None:
        return _engine(url)
    engine = _engine(url, poolclass=StaticPool)
    earlier = count()

    @event.listens_for(engine, "connect")
    def refuse_another(*_: object) -> None:
        if next(earlier):
            lost = "The session that held this worker's locks is lost"
            raise engine.dialect.loaded_dbapi.OperationalError(lost)

    return engine


def _engine(url: URL, poolclass: type[Pool] | None = None) -> Engine:
    # Parameters hold hands and seeds, which must not reach a log by way of an error.
    return create_engine(url, hide_parameters=True, poolclass=poolclass)


def _configure_sqlite(connection: SqliteConnection, _record: object) -> None:
    connection.isolation_level = None  # the driver must leave BEGIN to us
    connection.execute(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute(f"PRAGMA journal_size_limit = {LOG_BYTES_KEPT}")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # or an erased name lingers in a free page
