"""The event loop's door to the database."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlmodel import Session

from ladder.storage.database import Database, Transaction
from tgbot.runtime.clock import Clock
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")


class Store:
    """Runs `ladder` functions one at a time on the database's thread."""

    def __init__(self, database: Database, clock: Clock, tasks: Tasks) -> None:
        self._database = database
        self._clock = clock
        self._tasks = tasks
        self._deferred: list[Callable[[Transaction], object]] = []
        self._is_writing_deferred = False
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database")
        self._background = asyncio.Lock()
        self._watchers: dict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def watch(self, kind: type[T], watcher: Callable[[T], object]) -> None:
        """Call `watcher` after each commit with every value of that kind that it changed."""
        self._watchers[kind].append(watcher)

    async def write(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def transact() -> tuple[T, list[object]]:
            with self._database.write(self._clock.now) as tx:
                return work(tx, *args, **kwargs), tx.changes

        result, changes = await asyncio.get_running_loop().run_in_executor(self._thread, transact)
        for change in changes:
            for watcher in self._watchers[type(change)]:
                try:
                    watcher(change)
                except Exception:
                    # The change is stored, so whoever made it must not hear that it failed.
                    log.exception("Could not show a changed %s", type(change).__name__)
        return result

    def write_later(
        self,
        work: Callable[Concatenate[Transaction, P], object],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Bookkeeping that nobody waits for. It shares commits, so as not to hold up moves."""
        self._deferred.append(lambda tx: work(tx, *args, **kwargs))
        if not self._is_writing_deferred:
            self._is_writing_deferred = True
            self._tasks.spawn(self._write_deferred())

    async def _write_deferred(self) -> None:
        try:
            while self._deferred:
                works, self._deferred = self._deferred, []
                await self.write(_all_of, works)
        finally:
            self._is_writing_deferred = False

    async def read(
        self, work: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def query() -> T:
            with self._database.read() as session:
                return work(session, *args, **kwargs)

        return await asyncio.get_running_loop().run_in_executor(self._thread, query)

    async def write_when_idle(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Such work queues one piece at a time, so a press waits behind one at most."""
        async with self._background:
            return await self.write(work, *args, **kwargs)

    async def read_when_idle(
        self, work: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        async with self._background:
            return await self.read(work, *args, **kwargs)

    async def close(self) -> None:
        await asyncio.to_thread(self._thread.shutdown)


def _all_of(tx: Transaction, works: list[Callable[[Transaction], object]]) -> None:
    for work in works:
        work(tx)
