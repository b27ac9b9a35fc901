"""A row that cannot be read is left as it is, and harms only what it belongs to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar

from sqlmodel import Session

from ladder.refusal import RefusedError

K = TypeVar("K")
T = TypeVar("T")
_SKIPPED = "skipped rows"


class Damage(Enum):
    MATCH = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Unreadable:
    table: str
    id: int
    cause: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"Row {self.id} of {self.table} cannot be read: {self.cause}"


class UnreadableError(RefusedError):
    def __init__(self, row: Unreadable) -> None:
        super().__init__(Damage.MATCH if row.table == "matches" else Damage.OTHER)
        self.row = row


@contextmanager
def reading(table: str, row_id: int) -> Iterator[None]:
    """Around the code that makes sense of a row's columns."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        raise UnreadableError(Unreadable(table, row_id, cause)) from None


def each_readable(session: Session, read: Callable[[Session, K], T], keys: Iterable[K]) -> list[T]:
    """What can be read of them. `skipped` names the rest."""
    found = []
    for key in keys:
        try:
            found.append(read(session, key))
        except UnreadableError as error:
            session.info.setdefault(_SKIPPED, []).append(error.row)
    return found


def skipped(session: Session) -> list[Unreadable]:
    return list(session.info.get(_SKIPPED, ()))
