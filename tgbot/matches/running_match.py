"""One match as it was last committed. A front end needs `subscribe`, `submit` and `was_shown`."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from core.drafts import Draft
from ladder import timeouts
from ladder.endings import MatchEnded
from ladder.matches.models import Refusal, Status
from ladder.matches.timing import Shown
from ladder.matches.views import MatchUpdate, MatchView
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.unreadable import UnreadableError
from tgbot.matches.attendance import Attendance, AttentionChanged
from tgbot.matches.projections import Holding, Projection, without_addresses
from tgbot.matches.search_pool import SearchPool
from tgbot.runtime.clock import Clock, Timer
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
P = ParamSpec("P")
Listener = Callable[[Projection], object]

LATE_START = timedelta(seconds=5)
"""From this wait on, the earliest end of a turn is too far from its real one to be shown."""
# Most turns are over sooner, and so cost no second commit. A crash gives this much time away.
_START_STORED_AFTER = timedelta(seconds=10)


class Submission(Protocol[T_co]):
    """Something that a player does; `submissions.py` has them all."""

    async def carry_out(self, running: "RunningMatch", player_id: int, seat: int) -> T_co: ...


@dataclass(eq=False)
class Subscription:
    player_id: int | None
    listener: Listener | None
    """None once it has ended, so that its front end is freed without a garbage collection."""
    with_addresses: bool
    last: Projection | None = None


class RunningMatch:
    def __init__(
        self, update: MatchUpdate, store: Store, clock: Clock, tasks: Tasks, search_pool: SearchPool
    ) -> None:
        self.store, self.clock, self.search_pool = store, clock, search_pool
        self._tasks = tasks
        self.update = update
        """It holds every hand, so it stays inside this package."""
        self.match = update.match
        self.shown: Shown | None = None
        """The start of this turn, until it is stored."""
        self.unconfirmed: Shown | None = None
        """A start by a page that has not been heard from since, and so may have missed it."""
        self.drafts: dict[int, Draft] = {}
        self.may_catch_from: dict[int, float] = {}
        self.subscriptions: list[Subscription] = []
        self.attendance = Attendance(clock, self._note_attention)
        self._ending: MatchEnded | None = None
        self._before_start: MatchView | None = None
        self._public: tuple[MatchView, MatchView] | None = None
        """A view, and the same without addresses, which all pages share."""
        self._storing_start: Timer | None = None

    def subscribe(
        self, player_id: int | None, listener: Listener, *, with_addresses: bool = False
    ) -> Subscription:
        """Gives the present view, and then each change. Whoever has no seat gets the public one.

        Only the chat asks for the Telegram ids that address its messages.
        """
        subscription = Subscription(player_id, listener, with_addresses)
        self.subscriptions.append(subscription)
        self._tell(subscription, is_broadcast=self.update.is_broadcast)
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        subscription.listener = None
        self.subscriptions = [each for each in self.subscriptions if each is not subscription]

    async def submit(self, player_id: int, submission: Submission[T]) -> T:
        """It is stored when this returns. Refusals are `IllegalMove` and `RefusedError`."""
        match, seat = self.match, self.match.seat_of(player_id)
        if match.is_over:
            raise RefusedError(Refusal.MATCH_OVER)
        if seat is None:
            raise RefusedError(Refusal.NOT_SEATED)
        if match.status is Status.LOBBY:
            raise RefusedError(Refusal.NOT_DEALT)
        if not match.is_playing(seat):
            raise RefusedError(Refusal.ALREADY_OUT)
        return await submission.carry_out(self, player_id, seat.number)

    def was_shown(self, prompt: int, *, in_chat: bool = False) -> None:
        """The player to move has all that they need, so their clock starts. The first call counts.

        A computer's turn starts when anybody has been shown it.
        """
        match, mover, now = self.match, self.match.mover, self.clock.now()
        clock = match.clock
        if prompt != match.prompt or match.adjourned_until or not mover or not clock:
            return
        if clock.is_running:
            return
        self.shown = Shown(prompt, now, in_chat)
        self.unconfirmed = None if in_chat else self.shown
        # Pages at other workers show the clock too, and hear of its start only once it is stored.
        is_urgent = mover.level or now - clock.since >= LATE_START
        is_urgent = is_urgent or self.update.is_followed_anywhere
        if is_urgent:
            self._store_start()
        else:
            delay = min(_START_STORED_AFTER, clock.left / 2)
            self._storing_start = self.clock.call_later(delay.total_seconds(), self._store_start)
        self._before_start, self.match = match, self._with_start(match)
        if self._public and self._public[0] is match:
            self._public = self.match, self._with_start(self._public[1])
        self.publish()

    def was_lost(self) -> None:
        """The chat cannot serve the player to move. A clock that it started waits again."""
        match, shown = self.match, self.shown
        if self._runs_for_a_person and (shown.in_chat if shown else self.update.needs_chat):
            self._write(timeouts.stop_clock, match.prompt, shown)

    @property
    def do_all_attend(self) -> bool:
        playing = [seat for seat in self.match.seats if self.match.is_playing(seat)]
        return all(seat.person and seat.person.id in self.attendance for seat in playing)

    def projection(self, seat: int | None, *, is_broadcast: bool = False) -> Projection:
        update, holding = self.update, None
        if seat is not None and update.hands:
            draft = self.drafts.get(seat, Draft())
            holding = Holding(
                update.hands[seat], draft, seat in update.announced, update.coached.get(seat)
            )
        return Projection(self.match, holding, self._ending, is_broadcast)

    def take(self, update: MatchUpdate) -> None:
        """A newer state. The last one of a dealt match is told together with its ending."""
        before, match = self.match, update.match
        if update.version < self.update.version:
            return
        if turn_moves(update) != turn_moves(self.update):
            self.drafts.clear()
        if match.prompt != before.prompt or match.clock is None or match.clock.is_running:
            self._forget_start()
        elif match.clock != self.update.match.clock:  # by an outage, which may have lost that write
            self._store_start()
        self.update, self.match = update, self._with_start(match)
        is_same_prompt = match.prompt == before.prompt and match.mover is not None
        is_start = is_same_prompt and before.clock and not before.clock.is_running
        is_start = is_start and replace(match, clock=before.clock, cap=before.cap) == before
        self._before_start = before if is_start else None
        if not match.is_over:
            self.publish(is_broadcast=update.is_broadcast)

    def end(self, ending: MatchEnded) -> None:
        self._forget_start()
        self.match, self._ending = ending.match, ending
        self.publish(is_broadcast=self.update.is_broadcast)
        for subscription in self.subscriptions:
            self.unsubscribe(subscription)

    def publish(self, *, is_broadcast: bool = False) -> None:
        """To the public first, and then to the seats in the order of play."""
        people = (seat.person for seat in self.match.in_order_of_play())
        places: dict[int | None, int] = {each.id: n for n, each in enumerate(people) if each}
        for subscription in sorted(self.subscriptions, key=lambda s: places.get(s.player_id, -1)):
            self._tell(subscription, is_broadcast=is_broadcast)

    def _forget_start(self) -> None:
        if self._storing_start:
            self._storing_start.cancel()
        self.shown = self._storing_start = None

    def _tell(self, subscription: Subscription, *, is_broadcast: bool) -> None:
        last = subscription.last
        projection = self.projection(self._seat_of(subscription), is_broadcast=is_broadcast)
        if projection == last or subscription.listener is None:
            return
        subscription.last = projection
        if last and last.match is self._before_start and last.holding == projection.holding:
            projection = replace(projection, is_clock_start=True)
        try:
            subscription.listener(
                projection if subscription.with_addresses else self._made_public(projection)
            )
        except Exception:  # one front end's fault must not keep the change from the others
            log.exception("A front end could not show match %s", self.match.id)

    def _made_public(self, projection: Projection) -> Projection:
        if self._public is None or self._public[0] is not projection.match:
            self._public = projection.match, without_addresses(projection.match)
        match, ending = self._public[1], projection.ending
        return replace(projection, match=match, ending=ending and replace(ending, match=match))

    def _seat_of(self, subscription: Subscription) -> int | None:
        seat = self.match.seat_of(subscription.player_id) if subscription.player_id else None
        return seat.number if seat else None

    def _with_start(self, match: MatchView) -> MatchView:
        if self.shown is None or match.clock is None:
            return match
        at = min(self.shown.at, self.clock.now())
        return replace(
            match, clock=match.clock.started(at), cap=match.cap and match.cap.started(at)
        )

    def _store_start(self) -> None:
        if self.shown:
            self._write(timeouts.start_clock, self.shown)

    @property
    def _runs_for_a_person(self) -> bool:
        mover, clock = self.match.mover, self.match.clock
        return bool(mover and not mover.level and clock and clock.is_running)

    def _note_attention(self, player_id: int) -> None:
        """Looking away stops no clock, or anyone could stall. The turn now depends on the chat.

        Only a turn that was sent down a dead connection begins again.
        """
        mover, prompt, start = self.match.mover, self.match.prompt, self.unconfirmed
        is_mover = mover and mover.person and mover.person.id == player_id
        if is_mover and self._runs_for_a_person and player_id not in self.attendance:
            if start and start.prompt == prompt:
                self._write(timeouts.show_again, start)
            else:
                self.shown = self.shown and replace(self.shown, in_chat=True)
                self._write(timeouts.depend_on_chat, prompt)
        self.store.events.publish(AttentionChanged(self.match.id, player_id))

    def _write(
        self,
        work: Callable[Concatenate[Transaction, int, P], None],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        async def write() -> None:
            with suppress(UnreadableError):  # the store has reported it, and set the row aside
                await self.store.write_match(work, self.match.id, *args, **kwargs)

        self._tasks.spawn(write())


def turn_moves(update: MatchUpdate) -> int:
    return update.match.turn + any(hand.drawn for hand in update.hands)
