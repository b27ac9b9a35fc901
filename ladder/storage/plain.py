"""Rows without the ORM, whose bookkeeping would be half the cost of a move."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, Generic, TypeVar, cast

from sqlalchemy import bindparam, inspect, update
from sqlmodel import Session

from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row

R = TypeVar("R", bound=Row)


class _Values(SimpleNamespace):
    __slots__ = ("as_stored",)
    as_stored: dict[str, Any]


class PlainRows(Generic[R]):
    """Makes objects with the columns and the named methods of a model whose key is `id`."""

    def __init__(self, model: type[R], *methods: str) -> None:
        self._model = model
        self.columns = list(inspect(model).columns)
        self._names = [column.key for column in self.columns]
        self._key = self._names.index("id")
        self._kind = type(model.__name__, (_Values,), {m: getattr(model, m) for m in methods})
        is_the_row = inspect(model).columns.id == bindparam("row_id")
        self._update = Prepared(update(model).where(is_the_row))

    def make(self, values: Sequence[Any]) -> R | None:
        """None where an outer join has found no row."""
        if values[self._key] is None:
            return None
        stored = dict(zip(self._names, values, strict=True))
        row = self._kind(**stored)
        row.as_stored = stored
        return cast(R, row)

    def save(self, session: Session, row: R) -> None:
        """Write the columns that have changed, if any have."""
        stored = cast(_Values, row).as_stored
        if vars(row) == stored:
            return
        changed = {name: new for name, new in vars(row).items() if new != stored[name]}
        self._update.run(session, row_id=stored["id"], **changed)
        stored |= changed
        held = session.identity_map
        if held and (copy := held.get(session.identity_key(self._model, stored["id"]))):
            session.expire(copy)  # the ORM must read its own copy again
