"""Runs whatever has fallen due, but only while players can reach the bot."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import inf

from sqlalchemy.exc import OperationalError

from ladder import due
from ladder.due import Deadlines
from ladder.storage.database import DeadlineSet, Transaction
from ladder.unreadable import UnreadableError
from tgbot.runtime.alarm import SWEEP_SECONDS, Alarm
from tgbot.runtime.clock import NOTICEABLE_SECONDS, Clock
from tgbot.runtime.prompts import DueRow, Prompts
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

_REST_SECONDS = 60


@dataclass(frozen=True)
class Resumed:
    """Lost time has been made up for, so whoever has to act is asked again."""


class Timekeeper:
    def __init__(self, store: Store, clock: Clock, alarm: Alarm, tasks: Tasks) -> None:
        self._store = store
        self._clock = clock
        self._alarm = alarm
        self._tasks = tasks
        self._running: dict[DueRow, bool] = {}
        """The rows being handled, and whether each has fallen due again meanwhile."""
        self._alarm_at: datetime | None = None
        self._ticking = self._rung = False
        self._last_beat = -inf
        self._cut_off_since: float | None = None
        self._owes_since: float | None = None
        self._made_up_at = -inf
        self._must_ask_again = False
        self.on_due: Callable[[float], object] = lambda seconds_late: None
        self._handlers: dict[Deadlines, Callable[[int], Awaitable[None]]] = {}
        self.on_resume: list[Callable[[Transaction, timedelta], None]] = []
        """Makes up for the time lost to downtime or an outage, before anything falls due."""
        self.after_resume: list[Callable[[], Awaitable[None]]] = []
        """Asks again whoever has to act. A start does that by itself."""
        self.prompts = Prompts(clock)
        self.prompts.on_arrival.append(self._take_up)
        self._put_off: set[DueRow] = set()
        self._resting: dict[DueRow, float] = {}
        """Rows whose handler has failed, and when to try them again."""
        self._is_started = False
        store.watch(DeadlineSet, self._expect)
        store.watch(Resumed, self._note_resumed)
        store.on_stall, store.on_clock_step = self._owe, self._resume

    def on_deadline(self, deadlines: Deadlines, handler: Callable[[int], Awaitable[None]]) -> None:
        """`handler` gets the id of each row that is due, and must move or clear its deadline."""
        self._handlers[deadlines] = handler

    @property
    def is_cut_off(self) -> bool:
        return self._cut_off_since is not None

    def lose_contact(self) -> None:
        """Updates do not get through, so no deadline may pass."""
        if self._cut_off_since is None:
            self._cut_off_since = self._clock.seconds()

    def regain_contact(self) -> None:
        if self._cut_off_since is not None:
            since, self._cut_off_since = self._cut_off_since, None
            self.note_delay(since)
            self.ring()

    def note_delay(self, since: float) -> None:
        """From those `Clock.seconds` until now, a player's answer could not be taken."""
        if self._clock.seconds() - max(since, self._made_up_at) >= NOTICEABLE_SECONDS:
            self._owe(since)

    def start(self) -> None:
        self._is_started = True
        self._alarm.start(self.ring)
        self.ring()

    def stop(self) -> None:
        self._is_started = False
        self._alarm.stop()

    def ring(self) -> None:
        """Look at the deadlines now. Harmless however often."""
        self._rung = True
        if not self._ticking:
            self._ticking = True
            self._tasks.spawn(self._tick_while_rung())

    async def make_up_lost_time(self) -> timedelta | None:
        """Returns how much that was; None if the bot has never run before."""
        lost = await self._store.write(self._make_up)
        self._owes_since = None
        self._last_beat = self._made_up_at = self._clock.seconds()
        return lost

    def _owe(self, since: float) -> None:
        since = max(since, self._made_up_at)
        self._owes_since = since if self._owes_since is None else min(since, self._owes_since)

    def _note_resumed(self, _: "Resumed") -> None:
        if self._is_started:
            self._must_ask_again = True
            self.ring()

    def _take_up(self, row: DueRow) -> None:
        if row in self._put_off:
            self.ring()

    def _expect(self, deadline: DeadlineSet) -> None:
        """One alarm stands for the earliest deadline of all; each tick sets it for the next."""
        if not self._is_started:
            return
        if deadline.at <= self._clock.now():
            self.ring()
        elif self._alarm_at is None or deadline.at < self._alarm_at:
            self._set_alarm(deadline.at)

    async def _tick_while_rung(self) -> None:
        try:
            while self._rung and not self.is_cut_off:
                self._rung = False
                await self._tick()
        finally:
            self._ticking = False

    async def _tick(self) -> None:
        if self._is_owing():
            await self.make_up_lost_time()
        is_beat_due = self._clock.seconds() - self._last_beat >= SWEEP_SECONDS - 1
        if is_beat_due or self._store.has_clock_stepped:
            await self._store.write(due.beat)
            self._last_beat = self._clock.seconds()
        if self._must_ask_again:
            for ask_again in self.after_resume:
                await ask_again()
            self._must_ask_again = False
            self._set_alarm(None)  # it may have been set by the old time
        kinds = list(self._handlers)
        due_ids, upcoming = await self._store.read(due.survey, kinds, self._clock.now())
        if self._is_owing() or self._store.has_clock_stepped or self.is_cut_off:
            self._rung = True
            return
        self._set_alarm(upcoming)
        self._put_off.clear()
        for kind, row_ids in zip(kinds, due_ids, strict=True):
            for row_id, deadline in row_ids.items():
                if self._resting.get((kind, row_id), -inf) > self._clock.seconds():
                    continue
                if self.prompts.are_on_their_way((kind, row_id)):
                    self._put_off.add((kind, row_id))
                elif (kind, row_id) in self._running:
                    self._running[kind, row_id] = True
                else:
                    self.on_due((self._clock.now() - deadline).total_seconds())
                    self._running[kind, row_id] = False
                    self._tasks.spawn(self._run(kind, row_id))

    def _set_alarm(self, when: datetime | None) -> None:
        if when != self._alarm_at:
            self._alarm_at = when
            self._alarm.set(when)

    async def _run(self, kind: Deadlines, row_id: int) -> None:
        try:
            await self._handlers[kind](row_id)
        except OperationalError:
            raise
        except Exception as error:
            self._resting[kind, row_id] = self._clock.seconds() + _REST_SECONDS
            if not isinstance(error, UnreadableError):
                log.exception("The deadline of %s %s could not be met", kind.ids, row_id)
        finally:
            is_due_again = self._running.pop((kind, row_id))
        if self.prompts.are_on_their_way((kind, row_id)):
            self._put_off.add((kind, row_id))
        elif is_due_again:
            self.ring()

    def _is_owing(self) -> bool:
        self.note_delay(self._clock.seconds() - self._alarm.overslept())
        return self._owes_since is not None

    def _make_up(self, tx: Transaction) -> timedelta | None:
        silence = due.beat(tx)
        delay = 0 if self._owes_since is None else self._clock.seconds() - self._owes_since
        lost = silence or timedelta(0)
        self._resume(tx, max(lost, timedelta(seconds=delay)) if delay else lost)
        return silence

    def _resume(self, tx: Transaction, lost: timedelta) -> None:
        """`lost` is negative where the system clock was set back."""
        due.beat(tx)
        for resume in self.on_resume:
            resume(tx, lost)
        tx.changed(Resumed())
