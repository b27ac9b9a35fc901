"""One table's rows, moved from one database to another and compared, a batch at a time."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from itertools import islice, zip_longest
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    DateTime,
    Enum,
    MetaData,
    Select,
    String,
    Table,
    TypeDecorator,
    column,
    select,
)
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlalchemy.types import NullType, TypeEngine

BATCH = 1000
Values = Sequence[Any]
Advance = Callable[[int], None]


class RowError(Exception):
    """A row that cannot be carried over as it is. Only its key is shown: it may hold a hand."""

    def __init__(self, table: Table, key: Values, cause: object) -> None:
        pairs = zip(table.primary_key, key, strict=True)
        named = ", ".join(f"{each.name} {value}" for each, value in pairs)
        first_line = str(cause).partition("\n")[0]
        super().__init__(f"The row of {table.name} with {named} cannot be copied: {first_line}")


def as_stored(table: Table) -> Table:
    """The table without our own column types, so that text which they would refuse is kept."""
    columns = (Column(c.name, _stored_type(c.type), primary_key=c.primary_key) for c in table.c)
    return Table(table.name, MetaData(), *columns)


def copy_rows(source: Connection, target: Connection, table: Table, advance: Advance) -> None:
    with closing(_rows(source, table)) as rows:
        while batch := list(islice(rows, BATCH)):
            _write(target, table, batch)
            advance(len(batch))


def compare_rows(source: Connection, target: Connection, table: Table, advance: Advance) -> None:
    with closing(_rows(source, table)) as originals, closing(_rows(target, table)) as copies:
        pairs = zip_longest(originals, copies)
        while batch := list(islice(pairs, BATCH)):
            for original, copy in batch:
                if original != copy:
                    key = _key(table, original or copy)
                    raise RowError(table, key, "it reads differently in the copy")
            advance(len(batch))


def _stored_type(kind: TypeEngine[Any]) -> TypeEngine[Any]:
    # Times keep their decorator: it knows that SQLite's are in UTC.
    if isinstance(kind, TypeDecorator) and not isinstance(kind.impl_instance, DateTime):
        return kind.impl_instance
    return String() if isinstance(kind, Enum) else kind


def _in_order(connection: Connection, table: Table) -> Select[*tuple[Any, ...]]:
    """The same order in every database: text goes by its bytes, not by a language's rules."""
    by_bytes = "BINARY" if connection.dialect.name == "sqlite" else "C"
    keys = (c.collate(by_bytes) if isinstance(c.type, String) else c for c in table.primary_key)
    return select(table).order_by(*keys)


def _rows(connection: Connection, table: Table) -> Generator[Values, None, None]:
    query, done = _in_order(connection, table), 0
    with connection.execute(query.execution_options(yield_per=BATCH)) as result:
        try:
            for row in result:
                yield tuple(row)
                done += 1
        except (ValueError, TypeError, OverflowError) as error:  # SQLite takes any text for a time
            untyped = (column(each.name, NullType()) for each in table.primary_key)
            keys = query.with_only_columns(*untyped).select_from(table)
            key = connection.execute(keys.offset(done).limit(1)).one()
            raise RowError(table, key, error) from None


def _write(target: Connection, table: Table, rows: list[Values]) -> None:
    # Not as a `with`: on a full disk the rollback would fail too, and hide the first error.
    savepoint = target.begin_nested()
    try:
        _insert(target, table, rows)
    except (DataError, IntegrityError) as error:
        savepoint.rollback()
        if len(rows) == 1:
            raise RowError(table, _key(table, rows[0]), error.orig) from None
        for row in rows:  # to find the one that was refused
            _write(target, table, [row])
    else:
        savepoint.commit()


def _insert(target: Connection, table: Table, rows: list[Values]) -> None:
    if target.dialect.name == "sqlite":
        names = table.c.keys()
        target.execute(table.insert(), [dict(zip(names, row, strict=True)) for row in rows])
        return
    # PostgreSQL's COPY is several times as fast as INSERT, and only the driver offers it.
    quote, driver = target.dialect.identifier_preparer.quote, target.dialect.loaded_dbapi
    statement = f"COPY {quote(table.name)} ({', '.join(map(quote, table.c.keys()))}) FROM STDIN"
    try:
        with closing(target.connection.cursor()) as cursor, cursor.copy(statement) as stream:
            for row in rows:
                stream.write_row(row)
    except driver.Error as error:
        raise DBAPIError.instance(statement, None, error, driver.Error) from None


def _key(table: Table, row: Values) -> Values:
    return [value for each, value in zip(table.c, row, strict=True) if each.primary_key]
