"""Statements that run on the driver's own cursor, for the few that every move or game needs.

SQLAlchemy still writes their SQL and converts their values. Its set-up for each execution, which
costs several times as much as such a statement does, is left out.
"""

from collections import namedtuple
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, cast

from sqlalchemy import ClauseElement, ColumnDefault, Connection, Dialect, SelectBase
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler
from sqlmodel import Session

Convert = Callable[[Any], Any]
Values = dict[str, Any]
Shape = tuple[tuple[str, int | None], ...]
"""The name of each value, and its length if it is a list."""


class Prepared:
    """A select gives plain columns, never ORM rows. The value for an `in_` must be a `list`."""

    def __init__(self, statement: ClauseElement | Callable[[str], ClauseElement]) -> None:
        """A statement that differs between databases is a function of the dialect's name."""

        @lru_cache(maxsize=64)
        def compiled(dialect: Dialect, shape: Shape) -> _Compiled:
            own = statement if isinstance(statement, ClauseElement) else statement(dialect.name)
            return _Compiled(own, dialect, shape)

        self._compiled = compiled

    def run(self, session: Session, /, **values: object) -> list[Any]:
        """For an insert or an update, `values` also name the columns to write."""
        return self.run_many(session, [values])

    def run_many(self, session: Session, rows: Sequence[Values]) -> list[Any]:
        """A write for each of `rows`, which all have the same keys."""
        if not rows:
            return []
        if session.in_transaction():  # else the ORM has not been used, and has nothing to flush
            session.flush()
        connection = cast(Connection, session.bind)
        dialect = connection.dialect
        shape = [(key, len(each) if type(each) is list else None) for key, each in rows[0].items()]
        compiled = self._compiled(dialect, tuple(shape))
        driver_error = dialect.loaded_dbapi.Error
        try:
            return compiled.run(connection.connection.cursor(), rows)
        except driver_error as error:
            raise DBAPIError.instance(compiled.sql, None, error, driver_error) from error

    def scalar(self, session: Session, /, **values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run_many(session, [values])
        return rows[0][0] if rows else None


class _Compiled:
    def __init__(self, statement: ClauseElement, dialect: Dialect, shape: Shape) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=[key for key, _ in shape])
        assert isinstance(compiled, SQLCompiler)
        blanks = {key: None if length is None else [None] * length for key, length in shape}
        expanded = compiled.construct_expanded_state(blanks)
        self.sql = expanded.statement
        self._dialect = dialect
        self._order = expanded.positiontup
        self._constants = dict(expanded.parameters) | {
            column.key: cast(ColumnDefault, column.default).arg
            for column in compiled.insert_prefetch
        }
        items = expanded.parameter_expansion
        self._lists = [(key, items[key]) for key, length in shape if length is not None]
        self._writers = [
            (each, convert)
            for bind, name in compiled.bind_names.items()
            if (convert := bind.type.dialect_impl(dialect).bind_processor(dialect))
            for each in items.get(name, [name])
        ]
        self._columns = statement.selected_columns if isinstance(statement, SelectBase) else ()
        names = [column.key or "" for column in self._columns]
        self._row: Any = namedtuple("Row", names, rename=True)  # type: ignore[misc]
        self._readers: list[tuple[int, Convert]] | None = None

    def run(self, cursor: DBAPICursor, given: Sequence[Values]) -> list[Any]:
        if len(given) > 1:
            cursor.executemany(self.sql, [*map(self._parameters, given)])
            return []
        execute(cursor, self.sql, self._parameters(given[0]))
        if not self._columns:
            return []
        if self._readers is None:
            self._readers = self._readers_for(cursor.description or ())
        rows = [[*row] for row in cursor.fetchall()]
        for row in rows:
            for at, convert in self._readers:
                row[at] = convert(row[at])
        return [*map(self._row._make, rows)]

    def _parameters(self, given: Values) -> Any:
        values = self._constants | given
        for key, names in self._lists:
            values.update(zip(names, values.pop(key), strict=True))
        for name, convert in self._writers:
            values[name] = convert(values[name])
        return values if self._order is None else [values[name] for name in self._order]

    def _readers_for(self, description: Sequence[Any]) -> list[tuple[int, Convert]]:
        """Each remembers its last few values, since a join repeats them in every row."""
        dialect = self._dialect
        return [
            (at, lru_cache(maxsize=4)(convert))
            for at, (column, found) in enumerate(zip(self._columns, description, strict=True))
            if (convert := column.type.dialect_impl(dialect).result_processor(dialect, found[1]))
        ]


def execute(cursor: DBAPICursor, sql: str, parameters: Any) -> None:
    """The tests watch query plans here, as they do at SQLAlchemy's `before_cursor_execute`."""
    cursor.execute(sql, parameters)
