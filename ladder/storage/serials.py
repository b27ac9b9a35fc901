"""The counters that hand out ids. A deleted row's id may live on in a button, so it stays used."""

from sqlalchemy import Connection, Table, func, select, text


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
    elif table.dialect_options["sqlite"]["autoincrement"]:  # the others go by their highest id
        values = {"table": table.name, "last": last}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)
