"""Statements that run on the driver's own cursor, for the few that every move or game needs.

SQLAlchemy still writes their SQL and converts their values. Its set-up for each execution, which
costs several times as much as such a statement does, is left out.
"""

from collections import namedtuple
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import ClauseElement, Dialect, Select
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler
from sqlmodel import Session

Convert = Callable[[Any], Any]


class Prepared:
    """A select gives plain columns, never ORM rows. It may not use `in_` with a list."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def run(self, session: Session, /, **values: object) -> list[Any]:
        """For an insert or an update, `values` also name the columns to write."""
        session.flush()  # or it would miss what this transaction has changed through the ORM
        connection = session.connection()
        dialect = connection.dialect
        key = dialect.name, *values
        if (compiled := self._compiled.get(key)) is None:
            compiled = self._compiled[key] = _Compiled(self._statement, dialect, [*values])
        driver_error = dialect.loaded_dbapi.Error
        try:
            return compiled.run(connection.connection.cursor(), values)
        except driver_error as error:
            raise DBAPIError.instance(compiled.sql, None, error, driver_error) from error

    def scalar(self, session: Session, /, **values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(session, **values)
        return rows[0][0] if rows else None


class _Compiled:
    def __init__(self, statement: ClauseElement, dialect: Dialect, keys: list[str]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=keys)
        assert isinstance(compiled, SQLCompiler)
        self.sql = compiled.string
        self._dialect = dialect
        self._order = compiled.positiontup
        self._constants = {k: v for k, v in (compiled.params or {}).items() if v is not None}
        self._writers = [
            (name, convert)
            for bind, name in compiled.bind_names.items()
            if (convert := bind.type.dialect_impl(dialect).bind_processor(dialect))
        ]
        self._columns = statement.selected_columns if isinstance(statement, Select) else ()
        names = [column.key or "" for column in self._columns]
        self._row: Any = namedtuple("Row", names, rename=True)  # type: ignore[misc]
        self._readers: list[tuple[int, Convert]] | None = None

    def run(self, cursor: DBAPICursor, values: dict[str, object]) -> list[Any]:
        values = self._constants | values
        values |= {name: convert(values[name]) for name, convert in self._writers}
        parameters = values if self._order is None else [values[name] for name in self._order]
        execute(cursor, self.sql, parameters)
        if not self._columns:
            return []
        if self._readers is None:
            self._readers = self._readers_for(cursor.description or ())
        rows = [[*row] for row in cursor.fetchall()]
        for row in rows:
            for at, convert in self._readers:
                row[at] = convert(row[at])
        return [*map(self._row._make, rows)]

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
