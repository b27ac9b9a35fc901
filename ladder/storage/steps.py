"""Long work as a generator of short transactions, so that a command or the bot can run it."""

from collections.abc import Callable, Generator
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from sqlmodel import Session

from ladder.storage.database import Database, Transaction

T = TypeVar("T")


class Step(NamedTuple):
    work: Callable[[Session], Any]
    writes: bool

    def in_transaction(self, tx: Transaction) -> Any:
        return self.work(tx.session)


Steps = Generator[Step, Any, T]
"""Is sent the result of each step that it yields."""


def read(work: Callable[..., T], *args: object) -> Steps[T]:
    result: T = yield Step(lambda session: work(session, *args), writes=False)
    return result


def write(work: Callable[..., T], *args: object) -> Steps[T]:
    result: T = yield Step(lambda session: work(session, *args), writes=True)
    return result


def run(database: Database, steps: Steps[T]) -> T:
    result = None
    while True:
        try:
            step = steps.send(result)
        except StopIteration as end:
            outcome: T = end.value
            return outcome
        if step.writes:
            with database.write(lambda: datetime.now(UTC)) as tx:
                result = step.in_transaction(tx)
        else:
            with database.read() as session:
                result = step.work(session)
