"""Rows that hold countdowns. Deriving from `Timed` is all that a new kind of deadline needs."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from typing import Any, ClassVar

from sqlalchemy import Column, Dialect, String, Table, TypeDecorator, bindparam, inspect, select
from sqlalchemy import type_coerce as read_as
from sqlmodel import Field

from ladder.clocks.countdown import Countdown
from ladder.storage.database import DeadlineSet, Transaction
from ladder.storage.rows import Row


class _CountdownText(TypeDecorator[Countdown]):
    impl = String
    cache_ok = True

    def process_bind_param(self, value: Countdown | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Countdown | None:
        return None if value is None else Countdown.parse(value)


def countdown() -> Any:
    """A column for a `Countdown | None`."""
    return Field(default=None, sa_type=_CountdownText)


class Timed(Row):
    """Whenever the row is written, `wake_at` is derived from its countdowns."""

    LOOK_AGAIN: ClassVar[timedelta] = timedelta(minutes=1)
    """A row also wakes when one of its countdowns has waited this long to be started."""

    wake_at: datetime | None = Field(default=None, index=True)

    def falls_due(self) -> datetime | None:
        names = (column.key for column in _countdown_columns(type(self)))
        self.wake_at = self.first_wake(getattr(self, name) for name in names)
        return self.wake_at

    @classmethod
    def first_wake(cls, countdowns: Iterable[Countdown | None]) -> datetime | None:
        moments = (
            each.ends_at if each.is_running else each.since + cls.LOOK_AGAIN
            for each in countdowns
            if each
        )
        return min(moments, default=None)


def give_back(
    tx: Transaction, lost_since: datetime, only: Mapping[type[Timed], Collection[int]]
) -> None:
    """To every countdown of every table; of the tables in `only`, to the rows with those ids."""
    for model in tables():
        _give_back_in(tx, model, lost_since, only.get(model))


def _give_back_in(
    tx: Transaction, model: type[Timed], lost_since: datetime, ids: Collection[int] | None
) -> None:
    """Only the countdowns are read, so this is quick and no damaged row can stop it."""
    table, columns = _table_of(model), _countdown_columns(model)
    keys = list(table.primary_key)
    # With a plain IS NOT NULL, SQLite would pass over the index and read every row ever stored.
    is_open = table.c.wake_at > datetime.fromtimestamp(0, tx.now.tzinfo)
    stored = select(*keys, *(read_as(column, String) for column in columns)).where(is_open)
    changes: list[dict[str, Any]] = []
    for row in tx.session.execute(stored):
        key, texts = row[: len(keys)], row[len(keys) :]
        if any(texts) and (ids is None or key[0] in ids):
            with suppress(ValueError):  # it is reported as damaged when it is next loaded
                after = [t and Countdown.parse(t).given_back(lost_since, tx.now) for t in texts]
                changes.append(
                    {f"key_{column.key}": value for column, value in zip(keys, key, strict=True)}
                    | {column.key: value for column, value in zip(columns, after, strict=True)}
                    | {"wake_at": model.first_wake(after)}
                )
    if changes:
        by_key = (column == bindparam(f"key_{column.key}") for column in keys)
        tx.session.connection().execute(table.update().where(*by_key), changes)
        tx.changed(DeadlineSet(min(change["wake_at"] for change in changes)))


def tables(base: type[Timed] = Timed) -> Iterable[type[Timed]]:
    for model in base.__subclasses__():
        if model.__tablename__ in model.metadata.tables:
            yield model
        yield from tables(model)


def _table_of(model: type[Timed]) -> Table:
    table = inspect(model).local_table
    assert isinstance(table, Table)
    return table


@cache
def _countdown_columns(model: type[Timed]) -> list[Column[Any]]:
    return [each for each in _table_of(model).columns if isinstance(each.type, _CountdownText)]
