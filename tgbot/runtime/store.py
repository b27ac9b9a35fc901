"""Lets the event loop read and write the database without blocking."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from ladder import due
from ladder.outages import Outage, make_up_for
from ladder.storage.database import Database, Lock, MatchIds, NeedsExclusiveLockError, Transaction
from ladder.storage.steps import Steps
from ladder.unreadable import Unreadable, UnreadableError, skipped
from tgbot.runtime.batcher import Batcher, Write
from tgbot.runtime.clock import NOTICEABLE_SECONDS, Clock
from tgbot.runtime.events import Events
from tgbot.runtime.outages import Outages
from tgbot.runtime.share import Share
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
Wrapper = Callable[[Callable[[Transaction], Any], Transaction], Any]
_NOTICEABLE = timedelta(seconds=NOTICEABLE_SECONDS)
# A larger batch would keep other work waiting, and one refusal makes all of it run again.
_MOVES_IN_A_BATCH = 16
_BOOKKEEPING_IN_A_BATCH = 1000


class Store:
    """Runs `ladder` functions one at a time on the database's thread."""

    def __init__(
        self,
        database: Database,
        events: Events,
        share: Share,
        outages: Outages,
        clock: Clock,
        tasks: Tasks,
        before_commit: Callable[[Transaction], object] | None = None,
    ) -> None:
        self.events = events
        self._share = share
        self._outages = outages
        self._database = database
        self._clock = clock
        self._moves = Batcher(self._commit, tasks, _MOVES_IN_A_BATCH)
        self._bookkeeping = Batcher(self._commit, tasks, _BOOKKEEPING_IN_A_BATCH)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database")
        self.before_commit = before_commit
        """Tells the other workers of a transaction's changes. None outside a cluster."""
        self.unreadable: set[Unreadable] = set()
        self._clock_offset = self._read_clock()[1]
        self._loop = asyncio.get_running_loop()
        self._background = asyncio.Lock()
        self._wrappers: dict[asyncio.Task[object] | None, Wrapper] = {}

    @property
    def has_peers(self) -> bool:
        return self.before_commit is not None

    @property
    def worker(self) -> int:
        return self._share.worker

    @contextmanager
    def wrapping_writes(self, wrapper: Wrapper) -> Iterator[None]:
        """Run each write that this task waits for through `wrapper`, inside its transaction."""
        task = asyncio.current_task()
        self._wrappers[task] = wrapper
        try:
            yield
        finally:
            del self._wrappers[task]

    async def write(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Commit alone, under the exclusive lock. This is right for any work."""
        return await self._commit(Lock.EXCLUSIVE, lambda tx: work(tx, *args, **kwargs))

    async def write_match(
        self,
        work: Callable[Concatenate[Transaction, int, P], T],
        match_id: int,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Commit in a batch that locks only its matches. It may be rolled back and run again."""
        if asyncio.current_task() in self._wrappers:  # a batch runs in another task, unwrapped
            return await self.write(work, match_id, *args, **kwargs)
        result: asyncio.Future[T] = self._loop.create_future()
        lock = frozenset([match_id])
        self._moves.add(Write(lock, lambda tx: work(tx, match_id, *args, **kwargs), result))
        return await result

    async def write_unlocked(self, work: Callable[[Transaction], T]) -> T:
        """Commit alone and take no lock, for rows that no other worker writes."""
        return await self._commit(Lock.NONE, work)

    def write_later(
        self,
        work: Callable[Concatenate[Transaction, P], object],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Queue bookkeeping that nobody waits for. It is batched, and may be run again."""
        self._bookkeeping.add(Write(Lock.EXCLUSIVE, lambda tx: work(tx, *args, **kwargs)))

    def write_unlocked_later(
        self,
        work: Callable[Concatenate[Transaction, P], object],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        self._bookkeeping.add(Write(Lock.NONE, lambda tx: work(tx, *args, **kwargs)))

    async def flush(self) -> None:
        """Wait until the bookkeeping that is queued by now has been committed."""
        done = self._loop.create_future()
        self._bookkeeping.add(Write(Lock.NONE, lambda _: None, done))
        await done

    async def _commit(self, lock: MatchIds | Lock, work: Callable[[Transaction], T]) -> T:
        if wrapper := self._wrappers.get(asyncio.current_task()):
            work = partial(wrapper, work)
        result, changes = await self._on_thread(partial(self._transact, lock, work))
        self.events.publish(*changes)
        return result

    def set_aside(self, row: Unreadable) -> None:
        if row not in self.unreadable:
            self.unreadable.add(row)
            log.error("%s. It is set aside.", row)
        self.events.publish(row)

    def _transact(
        self, lock: MatchIds | Lock, work: Callable[[Transaction], T]
    ) -> tuple[T, list[object]]:
        self._notice_clock_step()
        try:
            with self._database.write(self._clock.now, lock) as tx:
                return self._finish(tx, work(tx)), tx.changes
        except NeedsExclusiveLockError:
            return self._transact(Lock.EXCLUSIVE, work)

    def _finish(self, tx: Transaction, result: T) -> T:
        if self.before_commit:
            tx.session.flush()  # which adds the deadlines to the changes
            self.before_commit(tx)
        return self._noting_skipped(result, tx.session)

    def _noting_skipped(self, result: T, session: Session) -> T:
        for row in skipped(session):
            self._loop.call_soon_threadsafe(self.set_aside, row)
        return result

    async def read(
        self, work: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def query() -> T:
            with self._database.read() as session:
                return self._noting_skipped(work(session, *args, **kwargs), session)

        return await self._on_thread(query)

    async def write_when_idle(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Background work is queued one piece at a time, so a press waits behind one at most."""
        async with self._background:
            return await self.write(work, *args, **kwargs)

    async def read_when_idle(
        self, work: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        async with self._background:
            return await self.read(work, *args, **kwargs)

    async def run_when_idle(self, steps: Steps[T]) -> T:
        """Long work, with room for everybody's moves between any two of its steps."""
        result = None
        while True:
            try:
                step = steps.send(result)
            except StopIteration as end:
                outcome: T = end.value
                return outcome
            if step.writes:
                result = await self.write_when_idle(step.in_transaction)
            else:
                result = await self.read_when_idle(step.work)

    async def empty_log(self) -> bool:
        return await self._on_thread(self._database.empty_log)

    async def close(self) -> None:
        await asyncio.to_thread(self._thread.shutdown)

    @property
    def has_clock_stepped(self) -> bool:
        return abs(self._read_clock()[1] - self._clock_offset) >= _NOTICEABLE

    async def _on_thread(self, call: Callable[[], T]) -> T:
        asked, has_failed = self._clock.seconds(), False
        try:
            return await self._loop.run_in_executor(self._thread, call)
        except UnreadableError as error:
            self.set_aside(error.row)
            raise
        except OperationalError:
            has_failed = True
            raise
        finally:
            (self._outages.note_failure if has_failed else self._outages.note_delay)(asked)

    def _notice_clock_step(self) -> None:
        now, offset = self._read_clock()
        if abs(step := offset - self._clock_offset) >= _NOTICEABLE:
            with self._database.write(lambda: now) as tx:
                self._follow_clock_step(tx, step)
                self._finish(tx, None)
            log.warning("The system clock has stepped by %+.0f s", step.total_seconds())
            self._loop.call_soon_threadsafe(self.events.publish, *tx.changes)
        self._clock_offset = offset

    def _follow_clock_step(self, tx: Transaction, step: timedelta) -> None:
        """A step forward may be a machine that has slept, so it is made up for like an outage.

        Making up for a step back is not idempotent, so the leader alone does that.
        """
        leads, owed = self._share.leads, self._outages.merged(self._outages.owed)
        if leads or step > timedelta(0):
            make_up_for(tx, Outage(step + owed.lost), leads=leads)
        if leads:
            due.beat(tx)

    def _read_clock(self) -> tuple[datetime, datetime]:
        """The system time, and its offset from the monotonic clock, which only a step changes."""
        now = self._clock.now()
        return now, now - timedelta(seconds=self._clock.seconds())
