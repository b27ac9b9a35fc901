"""Runs whatever has fallen due, but only while players can reach the bot."""

from collections.abc import Callable
from datetime import datetime
from math import inf

from ladder import due
from ladder.database import Transaction
from ladder.due import Deadlines
from tgbot.alarm import SWEEP_SECONDS, Alarm
from tgbot.clock import Clock
from tgbot.club import Club
from tgbot.routing.routes import Routes
from tgbot.tasks import Tasks

_NOTICEABLE_OUTAGE_SECONDS = 3.0


class Timekeeper:
    def __init__(
        self, routes: Routes, club: Club, clock: Clock, alarm: Alarm, tasks: Tasks
    ) -> None:
        self._routes = routes
        self._club = club
        self._clock = clock
        self._alarm = alarm
        self._tasks = tasks
        self._running: dict[tuple[Deadlines, int], bool] = {}
        """The rows being handled, and whether each has fallen due again meanwhile."""
        self._alarm_at: datetime | None = None
        self._ticking = self._rung = False
        self._last_beat = -inf
        self._cut_off_since: float | None = None
        self._owes_time = True
        self.on_due: Callable[[float], object] = lambda seconds_late: None

    @property
    def is_cut_off(self) -> bool:
        return self._cut_off_since is not None

    def lose_contact(self) -> None:
        """Updates do not get through, so no deadline may pass."""
        if self._cut_off_since is None:
            self._cut_off_since = self._clock.seconds()

    def regain_contact(self) -> None:
        if self._cut_off_since is not None:
            outage = self._clock.seconds() - self._cut_off_since
            self._owes_time |= outage >= _NOTICEABLE_OUTAGE_SECONDS
            self._cut_off_since = None
            self.ring()

    def start(self) -> None:
        self._alarm.start(self.ring)
        self.ring()

    def stop(self) -> None:
        self._alarm.stop()

    def expect(self, deadline: datetime) -> None:
        """One alarm stands for the earliest deadline of all; each tick sets it for the next."""
        if self._alarm_at is None or deadline < self._alarm_at:
            self._set_alarm(deadline)

    def ring(self) -> None:
        """Look at the deadlines now. Harmless however often."""
        self._rung = True
        if not self._ticking:
            self._ticking = True
            self._tasks.spawn(self._tick_while_rung())

    async def make_up_lost_time(self) -> None:
        if self._owes_time:
            await self._club.write(self._resume)
            self._owes_time = False
            self._last_beat = self._clock.seconds()

    async def _tick_while_rung(self) -> None:
        try:
            while self._rung and not self.is_cut_off:
                self._rung = False
                await self._tick()
        finally:
            self._ticking = False

    async def _tick(self) -> None:
        await self.make_up_lost_time()
        if self._clock.seconds() - self._last_beat >= SWEEP_SECONDS - 1:
            self._last_beat = self._clock.seconds()
            await self._club.write(due.beat)
        kinds = list(self._routes.duties)
        due_ids, upcoming = await self._club.read(due.survey, kinds, self._clock.now())
        self._set_alarm(upcoming)
        for kind, row_ids in zip(kinds, due_ids, strict=True):
            for row_id, deadline in row_ids.items():
                if (kind, row_id) in self._running:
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
            await self._routes.duties[kind](row_id)
        finally:
            is_due_again = self._running.pop((kind, row_id))
        if is_due_again:
            self.ring()

    def _resume(self, tx: Transaction) -> None:
        lost = due.beat(tx)
        for resume in self._routes.on_resume:
            resume(tx, lost)
