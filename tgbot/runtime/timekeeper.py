"""Gives lost time back, and then runs whatever has fallen due."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from math import inf

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from ladder import due, outages
from ladder.due import Deadlines
from ladder.matches.models import DEADLINES as MATCHES
from ladder.outages import Outage
from ladder.storage.database import DeadlineSet, Transaction
from ladder.unreadable import UnreadableError
from tgbot.runtime.alarm import SWEEP_SECONDS, Alarm
from tgbot.runtime.clock import Clock
from tgbot.runtime.outages import Loss, Outages, OutagesChanged
from tgbot.runtime.share import Share
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60
DueRow = tuple[Deadlines, int]


@dataclass(frozen=True)
class DeadlineMet:
    seconds_late: float


@dataclass(frozen=True)
class Tick:
    """Comes at least every few seconds in each worker, even while the database fails."""


class Timekeeper:
    """A match's deadlines are met by the worker that owns its id, and all others by the leader."""

    def __init__(
        self, store: Store, share: Share, lost: Outages, clock: Clock, alarm: Alarm, tasks: Tasks
    ) -> None:
        self._store = store
        self._share = share
        self._outages = lost
        self._clock = clock
        self._alarm = alarm
        self._tasks = tasks
        self._handlers: dict[Deadlines, Callable[[int], Awaitable[None]]] = {}
        self._running: dict[DueRow, bool] = {}
        """The rows being handled, and whether each has fallen due again meanwhile."""
        self._retry_at: dict[DueRow, float] = {}
        self._alarm_at: datetime | None = None
        self._is_started = self._is_ticking = self._has_rung = False
        self._last_beat = -inf
        store.events.on(DeadlineSet, self._note_deadline)
        store.events.on(OutagesChanged, lambda _: self.ring())
        store.events.on(outages.TimeGivenBack, lambda _: self._reset_alarm())

    def on_deadline(self, deadlines: Deadlines, handler: Callable[[int], Awaitable[None]]) -> None:
        """`handler` gets the id of each row that is due, and must move or clear its deadline."""
        self._handlers[deadlines] = handler

    def start(self) -> None:
        self._is_started = True
        self._alarm.start(self.ring)
        self.ring()

    def stop(self) -> None:
        self._is_started = False
        self._alarm.stop()

    def ring(self) -> None:
        """Look at the deadlines now. This is idempotent."""
        self._has_rung = True
        if self._is_started and not self._is_ticking:
            self._is_ticking = True
            self._tasks.spawn(self._tick())

    async def _tick(self) -> None:
        self._store.events.publish(Tick())
        try:
            while self._has_rung and self._is_started:
                self._has_rung = False
                await self._give_back_lost_time()
                await self._beat()
                await self._meet_deadlines()
        finally:
            self._is_ticking = False

    async def _give_back_lost_time(self) -> None:
        if losses := list(self._unpaid_losses()):

            def make_up(tx: Transaction) -> None:
                outages.make_up_for(tx, self._outages.merged(losses), leads=self._share.leads)
                self._note_alive(tx)

            await self._store.write(make_up)
            del self._outages.owed[: len(losses)]

    async def _beat(self) -> None:
        """The last heartbeat tells when a crash came. Any write also corrects a clock step."""
        is_due = self._clock.seconds() - self._last_beat >= SWEEP_SECONDS - 1
        if (is_due and self._leads_with_no_outage) or self._store.has_clock_stepped:
            await self._store.write(self._note_alive)
            self._last_beat = self._clock.seconds()

    async def _meet_deadlines(self) -> None:
        leads, outage = self._leads_with_no_outage, self._outages.ongoing
        kinds = [kind for kind in self._handlers if leads or kind is MATCHES]
        found, upcoming = await self._store.read(_survey, kinds, self._clock.now(), outage)
        has_outage_begun = outage is None and self._outages.ongoing is not None
        if self._unpaid_losses() or self._store.has_clock_stepped or has_outage_begun:
            self._has_rung = True
        elif self._is_started:
            self._set_alarm(upcoming)
            for (kind, row_id), deadline in found.items():
                if self._share.owns_match(row_id) if kind is MATCHES else self._share.leads:
                    self._begin((kind, row_id), deadline)

    def _begin(self, row: DueRow, deadline: datetime) -> None:
        if row in self._running:
            self._running[row] = True
        elif self._retry_at.get(row, -inf) <= self._clock.seconds():
            self._store.events.publish(DeadlineMet((self._clock.now() - deadline).total_seconds()))
            self._running[row] = False
            self._tasks.spawn(self._run(*row))

    async def _run(self, kind: Deadlines, row_id: int) -> None:
        try:
            await self._handlers[kind](row_id)
        except OperationalError:
            raise
        except Exception as error:
            self._retry_at[kind, row_id] = self._clock.seconds() + _RETRY_SECONDS
            if not isinstance(error, UnreadableError):
                log.exception("The deadline of %s %s could not be met", kind.ids, row_id)
        finally:
            is_due_again = self._running.pop((kind, row_id))
        if is_due_again:
            self.ring()

    @property
    def _leads_with_no_outage(self) -> bool:
        return self._share.leads and self._outages.ongoing is None

    def _unpaid_losses(self) -> list[Loss]:
        self._outages.note_delay(self._clock.seconds() - self._alarm.overslept())
        return self._outages.owed

    def _note_alive(self, tx: Transaction) -> None:
        if self._leads_with_no_outage:
            due.beat(tx)

    def _note_deadline(self, deadline: DeadlineSet) -> None:
        """One alarm stands for the earliest deadline of all; each tick sets it for the next."""
        if deadline.at <= self._clock.now():
            self.ring()
        elif self._is_started and (self._alarm_at is None or deadline.at < self._alarm_at):
            self._set_alarm(deadline.at)

    def _reset_alarm(self) -> None:
        """It may have been set before a step of the system clock."""
        self._set_alarm(None)
        self.ring()

    def _set_alarm(self, when: datetime | None) -> None:
        if when != self._alarm_at:
            self._alarm_at = when
            self._alarm.set(when, self.ring)


def _survey(
    session: Session, kinds: list[Deadlines], now: datetime, ongoing: Outage | None
) -> tuple[dict[DueRow, datetime], datetime | None]:
    """The rows that are due, apart from matches in an outage, and the next deadline."""
    due_ids, upcoming = due.survey(session, kinds, now)
    held = outages.matches_hit_by(session, ongoing) if ongoing and any(due_ids) else ()
    rows = ((kind, *row) for kind, ids in zip(kinds, due_ids, strict=True) for row in ids.items())
    return {(kind, row_id): at for kind, row_id, at in rows if row_id not in held}, upcoming
