"""Group commit: writes that queue up together share a commit, which costs more than a move."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy.exc import OperationalError

from ladder.storage.database import Lock, MatchIds, Transaction
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)
Work = Callable[[Transaction], Any]


@dataclass(frozen=True)
class Write:
    lock: MatchIds | Lock
    work: Work
    result: asyncio.Future[Any] | None = None
    """None if nobody waits for it. A failure is then logged."""


class _BatchRefusedError(Exception):
    """The write at this index was refused or needs a wider lock, so the batch is rolled back."""

    def __init__(self, index: int) -> None:
        self.index = index


class Batcher:
    """Commits writes in the order they came. It never waits for a batch to fill."""

    def __init__(
        self, commit: Callable[[MatchIds | Lock, Work], Awaitable[Any]], tasks: Tasks, most: int
    ) -> None:
        self._commit = commit
        self._tasks = tasks
        self._most = most
        self._queue: list[Write] = []
        self._is_draining = False

    def add(self, write: Write) -> None:
        self._queue.append(write)
        if not self._is_draining:
            self._is_draining = True
            self._tasks.spawn(self._drain())

    async def _drain(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue[: self._most], self._queue[self._most :]
                await self._commit_batch(batch)
        finally:
            self._is_draining = False

    async def _commit_batch(self, batch: list[Write]) -> None:
        try:
            results = await self._commit(_lock_for(batch), partial(_run_all, batch))
        except _BatchRefusedError as refused:
            at = refused.index
            for part in filter(None, (batch[:at], [batch[at]], batch[at + 1 :])):
                await self._commit_batch(part)
        except Exception as error:
            if any(write.result is None for write in batch):
                log.exception("Background work failed")
            for write in batch:
                if write.result and not write.result.cancelled():
                    write.result.set_exception(error)
        else:
            for write, result in zip(batch, results, strict=True):
                if write.result and not write.result.cancelled():
                    write.result.set_result(result)


def _lock_for(batch: list[Write]) -> MatchIds | Lock:
    locks = [write.lock for write in batch]
    if Lock.EXCLUSIVE in locks:
        return Lock.EXCLUSIVE
    return MatchIds().union(*(ids for ids in locks if not isinstance(ids, Lock))) or Lock.NONE


def _run_all(batch: list[Write], tx: Transaction) -> list[Any]:
    results = []
    try:
        for write in batch:
            results.append(write.work(tx))
    except Exception as error:
        if len(batch) == 1 or isinstance(error, OperationalError):
            raise
        raise _BatchRefusedError(len(results)) from error
    return results
