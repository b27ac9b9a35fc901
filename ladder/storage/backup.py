"""A copy of a SQLite database as it was at one moment, while others go on writing."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import mkstemp

from ladder.storage.database import Database


def copy(database: Database, target: Path) -> None:
    """The target appears whole or not at all. Only its owner may read it: it holds the hands."""
    descriptor, name = mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".partial")
    os.close(descriptor)
    partial = Path(name)
    try:
        with database.engine.connect() as source, closing(sqlite3.connect(partial)) as duplicate:
            original = source.connection.driver_connection
            assert isinstance(original, sqlite3.Connection)
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
