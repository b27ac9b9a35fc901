"""Runs whatever has fallen due, but only while players can reach the bot."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import inf

from sqlalchemy.exc import OperationalError

from ladder import due
from ladder.clocks import timed
from ladder.due import Deadlines
from ladder.matches import lost_time
from ladder.matches.lost_time import Resumed
from ladder.shards import Shards
from ladder.storage.database import DeadlineSet, Transaction
from ladder.unreadable import UnreadableError
from tgbot.runtime.alarm import SWEEP_SECONDS, Alarm
from tgbot.runtime.clock import Clock
from tgbot.runtime.outage import Outage
from tgbot.runtime.prompts import DueRow, Prompts
from tgbot.runtime.share import Share
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

_REST_SECONDS = 60
_NO_CONTACT = "updates do not get through"


@dataclass(frozen=True)
class _Duty:
    handler: Callable[[int], Awaitable[None]]
    is_ours: Callable[[int], bool] | None


class Timekeeper:
    def __init__(
        self, store: Store, share: Share, clock: Clock, alarm: Alarm, tasks: Tasks
    ) -> None:
        self._store = store
        self._share = share
        self._clock = clock
        self._alarm = alarm
        self._tasks = tasks
        self.at_tables = Outage(clock)
        """Of the tables in our own chats."""
        self.anywhere = Outage(clock)
        """Of the leader's deadlines, whose players may be in any worker's chats."""
        self._running: dict[DueRow, bool] = {}
        """The rows being handled, and whether each has fallen due again meanwhile."""
        self._alarm_at: datetime | None = None
        self._ticking = self._rung = False
        self._gaining: Shards | None = None
        self._last_beat = -inf
        self._to_ask_again: list[Shards] = []
        self.lacks_contact = False
        self.on_contact: Callable[[], object] = lambda: None
        """It is lost, or regained."""
        self.on_due: Callable[[float], object] = lambda seconds_late: None
        self._duties: dict[Deadlines, _Duty] = {}
        self.on_resume: list[Callable[[Transaction, timedelta], None]] = []
        """Gives the leader's deadlines the time lost to an outage, before anything falls due."""
        self.after_resume: list[Callable[[Shards], Awaitable[None]]] = []
        """Asks again whoever has to move in those chats. A takeover does that by itself."""
        self.prompts = Prompts(clock)
        self.prompts.on_arrival.append(self._take_up)
        self._put_off: set[DueRow] = set()
        self._resting: dict[DueRow, float] = {}
        """Rows whose handler has failed, and when to try them again."""
        self._is_started = False
        store.watch(DeadlineSet, self._expect)
        store.watch(Resumed, self._note_resumed)
        store.on_stall, store.on_clock_step = self._owe, self._follow_clock_step

    def on_deadline(
        self,
        deadlines: Deadlines,
        handler: Callable[[int], Awaitable[None]],
        is_ours: Callable[[int], bool] | None = None,
    ) -> None:
        """`handler` gets the id of each row that is due, and must move or clear its deadline.

        The rows are the leader's, unless `is_ours` shares them out.
        """
        self._duties[deadlines] = _Duty(handler, is_ours)

    @property
    def is_cut_off(self) -> bool:
        return self.at_tables.is_going_on

    def lose_contact(self) -> None:
        """Updates do not get through, so no deadline may pass."""
        for outage in (self.at_tables, self.anywhere):
            outage.begin(_NO_CONTACT, self._clock.seconds())
        self.lacks_contact = True
        self.on_contact()

    def regain_contact(self) -> None:
        if self.lacks_contact:
            for outage in (self.at_tables, self.anywhere):
                outage.end(_NO_CONTACT)
            self.lacks_contact = False
            self.on_contact()
            self.ring()

    def note_delay(self, since: float) -> None:
        """From those `Clock.seconds` until now, a player's answer could not be taken."""
        for outage in (self.at_tables, self.anywhere):
            outage.note_delay(since)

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

    async def take_over(
        self, shards: Shards, lost: timedelta, lost_anywhere: timedelta | None
    ) -> None:
        """Add to our share. The lead comes with `lost_anywhere`."""
        self._gaining = shards
        self._share.shards |= shards
        self._share.leads |= lost_anywhere is not None
        await self._store.write(self._resume, shards, lost, lost_anywhere)
        if lost_anywhere is not None:
            self.anywhere.note_repaid()
            self._last_beat = self._clock.seconds()
        if shards == self._share.shards:
            self.at_tables.note_repaid()
        self._gaining = None
        self.ring()

    def _owe(self, since: float) -> None:
        for outage in (self.at_tables, self.anywhere):
            outage.owe(since)

    def _note_resumed(self, resumed: Resumed) -> None:
        if self._is_started and resumed.shards != self._gaining:
            self._to_ask_again.append(resumed.shards)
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

    @property
    def _is_halted(self) -> bool:
        return self.is_cut_off or self._gaining is not None or not self._is_started

    @property
    def _leads_now(self) -> bool:
        return self._share.leads and not self.anywhere.is_going_on

    async def _tick_while_rung(self) -> None:
        try:
            while self._rung and not self._is_halted:
                self._rung = False
                await self._put_time_right()
                await self._take_up_what_is_due()
        finally:
            self._ticking = False

    async def _put_time_right(self) -> None:
        if self._is_owing():
            await self._repay()
        is_beat_due = self._clock.seconds() - self._last_beat >= SWEEP_SECONDS - 1
        if (is_beat_due and self._leads_now) or self._store.has_clock_stepped:
            await self._store.write(self._beat)
            self._last_beat = self._clock.seconds()
        while self._to_ask_again:
            for ask_again in self.after_resume:
                await ask_again(self._to_ask_again[0])
            del self._to_ask_again[0]
            self._set_alarm(None)  # it may have been set by the old time

    async def _take_up_what_is_due(self) -> None:
        led = self._leads_now
        kinds = [kind for kind, duty in self._duties.items() if duty.is_ours or led]
        due_ids, upcoming = await self._store.read(due.survey, kinds, self._clock.now())
        is_outdated = self._is_owing() or self._store.has_clock_stepped or self._to_ask_again
        if is_outdated or self._is_halted or led != self._leads_now:
            self._rung = True
            return
        self._set_alarm(upcoming)
        self._put_off.clear()
        for kind, row_ids in zip(kinds, due_ids, strict=True):
            is_ours = self._duties[kind].is_ours
            for row_id, deadline in row_ids.items():
                if is_ours is None or is_ours(row_id):
                    self._begin((kind, row_id), deadline)

    def _begin(self, row: DueRow, deadline: datetime) -> None:
        if self._resting.get(row, -inf) > self._clock.seconds():
            return
        if self.prompts.are_on_their_way(row):
            self._put_off.add(row)
        elif row in self._running:
            self._running[row] = True
        else:
            self.on_due((self._clock.now() - deadline).total_seconds())
            self._running[row] = False
            self._tasks.spawn(self._run(*row))

    def _set_alarm(self, when: datetime | None) -> None:
        if when != self._alarm_at:
            self._alarm_at = when
            self._alarm.set(when)

    async def _run(self, kind: Deadlines, row_id: int) -> None:
        try:
            await self._duties[kind].handler(row_id)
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
        return self.at_tables.is_owed or (self._leads_now and self.anywhere.is_owed)

    async def _repay(self) -> None:
        at_tables, anywhere = self.at_tables, self.anywhere
        shards = self._share.shards if at_tables.is_owed else frozenset()
        leads = self._leads_now and anywhere.is_owed
        await self._store.write(
            lambda tx: self._resume(tx, shards, at_tables.owed, anywhere.owed if leads else None)
        )
        if shards or not self._share.shards:
            at_tables.note_repaid()
        if leads:
            anywhere.note_repaid()

    def _beat(self, tx: Transaction) -> None:
        if self._leads_now:
            due.beat(tx)

    def _follow_clock_step(self, tx: Transaction, step: timedelta) -> None:
        self._resume(tx, self._share.shards, step, step if self._share.leads else None)

    def _resume(
        self, tx: Transaction, shards: Shards, lost: timedelta, lost_anywhere: timedelta | None
    ) -> None:
        """Both are negative where the system clock was set back."""
        if shards:
            lost_time.resume(tx, lost, shards)
        if lost_anywhere is not None:
            due.beat(tx)
            timed.give_back(tx, tx.now - lost_anywhere, {})
            for resume in self.on_resume:
                resume(tx, lost_anywhere)
