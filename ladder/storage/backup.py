"""A copy of a SQLite database as it was at one moment, while others go on writing."""

import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event

from sqlalchemy.exc import DBAPIError

from ladder.storage import files
from ladder.storage.database import Database

READ_ERRORS = (sqlite3.Error, DBAPIError, ValueError, TypeError)
"""What reading a damaged file can raise: garbled text also trips the decoding of a value."""
# How much is done between two looks at whether to stop, and between two flushes.
_PAGES_IN_A_STEP, _INSTRUCTIONS_IN_A_STEP = 500, 1_000_000


def copy(
    database: Database, target: Path, *, verified: bool = False, stop: Event | None = None
) -> None:
    """The target appears whole or not at all. Only its owner may read it: it holds the hands.

    Raises `sqlite3.DatabaseError` if it is `verified` and found damaged, or once `stop` is set.
    """
    is_stopped = (stop or Event()).is_set

    def go_on(*_: int) -> None:
        if is_stopped():
            raise sqlite3.OperationalError("interrupted")
        files.sync(partial)  # in one flush at the end, it would hold up the bot's commits

    with files.written_whole(target) as partial:
        with database.engine.connect() as source, closing(sqlite3.connect(partial)) as duplicate:
            # Outside a read transaction, each write by somebody else would start the copy again.
            source.exec_driver_sql("BEGIN")
            source.exec_driver_sql("SELECT count(*) FROM sqlite_master").all()
            original = source.connection.driver_connection
            assert isinstance(original, sqlite3.Connection)
            original.backup(duplicate, pages=_PAGES_IN_A_STEP, progress=go_on)
            duplicate.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
        if verified:
            with closing(sqlite3.connect(partial)) as written:
                written.set_progress_handler(is_stopped, _INSTRUCTIONS_IN_A_STEP)
                [verdict] = written.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(f"the database is damaged ({verdict.splitlines()[-1]})")
