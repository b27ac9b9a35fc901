"""The counters that hand out ids. A deleted row's id may live on in a button, so it stays used."""

from typing import Any

from sqlalchemy import Connection, Table, event, func, select, text
from sqlmodel import Field

from ladder.storage.rows import Row

_PUBLIC = "public"


def public_serial() -> Any:
    """A `serial` named `id` that buttons or links carry, and that heeds `go_on_after`.

    On SQLite, `sqlite_autoincrement` does as much, but only for a table that is created with it.
    """
    return Field(default=None, primary_key=True, sa_column_kwargs={"info": {_PUBLIC: True}})


def is_public(table: Table) -> bool:
    serial = table.autoincrement_column
    return serial is not None and (
        _PUBLIC in serial.info or table.dialect_options["sqlite"]["autoincrement"]
    )


@event.listens_for(Row, "before_insert", propagate=True)
def _count_on(_mapper: object, connection: Connection, row: Any) -> None:
    """A table has a counter only after `go_on_after`. Without one, SQLite picks the id."""
    table = row.__table__
    serial = table.autoincrement_column
    is_ours = connection.dialect.name == "sqlite" and serial is not None and _PUBLIC in serial.info
    if is_ours and row.id is None:
        row.id = connection.exec_driver_sql(
            f"UPDATE sqlite_sequence SET seq = 1 + max(seq, (SELECT coalesce(max(id), 0) "
            f"FROM {table.name})) WHERE name = '{table.name}' RETURNING seq"
        ).scalar()


def last_id(connection: Connection, table: Table) -> int:
    """The highest id that the table has or is known to have had. 0 if it hands out none."""
    if (serial := table.autoincrement_column) is None:
        return 0
    if connection.dialect.name == "sqlite":
        counter = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    else:
        counter = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, :column))"
    counted = connection.scalar(text(counter), {"table": table.name, "column": serial.name})
    return max(counted or 0, connection.scalar(select(func.max(serial))) or 0)


def go_on_after(connection: Connection, table: Table, last: int) -> None:
    if (serial := table.autoincrement_column) is None or last < 1:
        return
    if connection.dialect.name != "sqlite":
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        connection.execute(select(func.setval(sequence, last)))
    elif is_public(table):  # the others go by their highest id
        values = {"table": table.name, "last": last}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)
