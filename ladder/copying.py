"""A whole database, copied into an empty one of either kind.

The tables are made, filled and compared in one transaction. So whatever interrupts a copy leaves
the target as empty as it was, and the source is only read.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from alembic import command
from sqlalchemy import Connection, func, inspect, select

from ladder import migrations
from ladder.schema import METADATA
from ladder.storage import serials, transfer
from ladder.storage.database import Database

BeginStep = Callable[[str, int], transfer.Advance]
"""Is told a step's name and how many rows it has."""


class NotEmptyError(Exception):
    """The target has a table, whoever's it is."""


@dataclass(frozen=True)
class Copied:
    rows: dict[str, int]
    """By table."""
    left_out: list[str]
    """Tables that somebody else has put in the source."""


def require_empty(connection: Connection) -> None:
    if inspect(connection).get_table_names():
        raise NotEmptyError


def copy(source: Database, target: Database, begin: BeginStep) -> Copied:
    """The source must have the current schema, and no bot may run on either."""
    tables = [transfer.as_stored(table) for table in METADATA.sorted_tables]  # parents first
    with _snapshot(source) as old, target.migrating() as new:
        require_empty(new)
        command.upgrade(migrations.config(new), "head")
        left_out = set(inspect(old).get_table_names()) - set(inspect(new).get_table_names())
        rows = {
            t.name: old.execute(select(func.count()).select_from(t)).scalar_one() for t in tables
        }

        advance = begin("Copying", sum(rows.values()))
        for table in tables:
            transfer.copy_rows(old, new, table, advance)
            if rows[table.name] and not target.file:  # or PostgreSQL would plan for an empty one
                new.exec_driver_sql(f'ANALYZE "{table.name}"')
        for table in METADATA.sorted_tables:
            serials.go_on_after(new, table, serials.last_id(old, table))

        advance = begin("Verifying", sum(rows.values()))
        for table in tables:
            transfer.compare_rows(old, new, table, advance)
    return Copied(rows, sorted(left_out))


@contextmanager
def _snapshot(database: Database) -> Iterator[Connection]:
    """It does not see what a `makao ladder` command writes meanwhile."""
    with database.read() as session:
        connection = session.connection()
        if not database.file:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield connection
