"""Moves that arrive together share one commit, which costs more than a move does."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from sqlalchemy.exc import OperationalError

from ladder.storage.database import MatchIds, Transaction
from tgbot.runtime.tasks import Tasks

T = TypeVar("T")
Work = Callable[[Transaction], T]
# More would keep other work waiting, and all be done again for the sake of one.
_MOST_AT_A_TIME = 16


@dataclass(frozen=True)
class _Write:
    match_id: int
    work: Work[Any]
    result: asyncio.Future[Any] = field(default_factory=asyncio.Future)


class _NotTogetherError(Exception):
    """The write at that index was refused, or ends its match. All are rolled back."""

    def __init__(self, index: int) -> None:
        self.index = index


class SharedCommits:
    def __init__(
        self, transact: Callable[[MatchIds, Work[Any]], Awaitable[Any]], tasks: Tasks
    ) -> None:
        self._transact = transact
        self._tasks = tasks
        self._gathering: list[_Write] = []

    async def write(self, match_id: int, work: Work[T]) -> T:
        """It waits for no company beyond this turn of the event loop."""
        if len(self._gathering) in (0, _MOST_AT_A_TIME):
            self._gathering = []
            self._tasks.spawn(self._commit(self._gathering))
        self._gathering.append(write := _Write(match_id, work))
        result: T = await write.result
        return result

    async def _commit(self, writes: list[_Write]) -> None:
        if writes is self._gathering:
            self._gathering = []
        match_ids = frozenset(each.match_id for each in writes)
        try:
            results = await self._transact(match_ids, partial(_do_all, writes))
        except _NotTogetherError as odd:
            parts = writes[: odd.index], [writes[odd.index]], writes[odd.index + 1 :]
            await asyncio.gather(*(self._commit(part) for part in parts if part))
        except Exception as error:
            for each in writes:
                if not each.result.cancelled():
                    each.result.set_exception(error)
        else:
            for each, result in zip(writes, results, strict=True):
                if not each.result.cancelled():
                    each.result.set_result(result)


def _do_all(writes: list[_Write], tx: Transaction) -> list[Any]:
    results = []
    try:
        for each in writes:
            results.append(each.work(tx))
    except Exception as error:
        if len(writes) == 1 or isinstance(error, OperationalError):
            raise
        raise _NotTogetherError(len(results)) from error
    return results
