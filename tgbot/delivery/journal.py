"""Passes the groups' spent allowances on from one process to the next.

Calls are stored in batches, and a group never has more than two that are not stored yet. So the
next owner adds two to what it reads, as far as the budget would have allowed them. A private chat
regains its allowance within seconds, so its calls are not stored, and neither is anybody's id.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import inf

from ladder.shards import Shards, shard_of
from ladder.spending import Spending
from tgbot.delivery.budget import RUSH_SECONDS, WINDOW_SECONDS, Budget
from tgbot.runtime.clock import Clock
from tgbot.runtime.events import Events

_MOST_UNSTORED = 2
# A new owner must draw each table's board and a hand again before play can go on.
_RUSH_AFTER_TAKEOVER_SECONDS = 4
_ROUNDING = 0.001


@dataclass
class _Past:
    """Of one shard, in `Clock.seconds`."""

    calls: dict[int, list[tuple[float, bool]]] = field(default_factory=lambda: defaultdict(list))
    rushes: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    takeovers: list[float] = field(default_factory=list)
    falls: list[float] = field(default_factory=list)
    """The takeovers from an owner that had not stored its last calls."""
    is_released: bool = False

    def rush_before(self, chat_id: int, moment: float) -> float:
        """When the last rush that began before then ended."""
        ends = [at + RUSH_SECONDS for at in self.rushes.get(chat_id, ()) if at <= moment]
        ends += [at + _RUSH_AFTER_TAKEOVER_SECONDS for at in self.takeovers if at < moment]
        return max(ends, default=-inf)


class Journal:
    """It publishes each `Spending` that is to be stored."""

    def __init__(self, events: Events, clock: Clock) -> None:
        self._events = events
        self._clock = clock
        self._calls: list[tuple[int, float, bool]] = []
        self._unstored = Counter[int]()
        self._pasts: dict[int, _Past] = {}

    def before_call(self, chat_id: int) -> None:
        if self._unstored[chat_id] >= _MOST_UNSTORED:
            self._publish()

    def note_call(self, chat_id: int, *, is_public: bool, is_counted: bool) -> None:
        self._calls.append((chat_id, self._clock.now().timestamp(), is_public))
        self._unstored[chat_id] += is_counted

    def note_rush(self, chat_id: int) -> None:
        self._publish(rushed=(chat_id,))

    def note_release(self, shards: Shards) -> None:
        self._publish(released=shards)

    def inherit(self, shards: Shards, entries: list[Spending]) -> None:
        now, offset = self._clock.seconds(), self._offset()
        pasts = defaultdict[int, _Past](_Past)
        for entry in entries:
            at = min(entry.at - offset, now)
            for chat_id, called, is_public in entry.calls:
                calls = pasts[shard_of(chat_id)].calls[chat_id]
                calls.append((min(called - offset, now), is_public))
            for chat_id in entry.rushed:
                pasts[shard_of(chat_id)].rushes[chat_id].append(at)
            for past in (pasts[shard] for shard in entry.taken):
                past.takeovers.append(at)
                past.falls += [] if past.is_released else [at]
                past.is_released = False
            for shard in entry.released:
                pasts[shard].is_released = True
        self._pasts |= {shard: pasts[shard] for shard in shards}

    def taken_over_at(self, chat_id: int) -> float:
        past = self._pasts.get(shard_of(chat_id))
        return past.takeovers[-1] if past else -inf

    def rushes_until(self, chat_id: int) -> float:
        return self.taken_over_at(chat_id) + _RUSH_AFTER_TAKEOVER_SECONDS

    def charge(self, budget: Budget, chat_id: int, *, public_only: bool) -> float:
        """Enter the earlier owners' calls in a group's new budget. Returns the last one's time."""
        past = self._pasts.get(shard_of(chat_id))
        calls = past.calls.get(chat_id, []) if past else []
        times = sorted(at for at, is_public in calls if is_public or not public_only)
        for at in times:
            budget.spend(at)
        return max(times, default=-inf)

    def add_unstored(self, blank: Budget, chat_id: int, *, public_only: bool) -> None:
        """Count the calls that fallen owners may have made last. They are stored with our own."""
        past, forgotten = self._pasts.get(shard_of(chat_id)), self._clock.seconds() - WINDOW_SECONDS
        if past is None or max(past.falls, default=-inf) < forgotten - 1:
            return
        last_stored = self.charge(blank, chat_id, public_only=public_only)
        for at in (at for at in past.falls if at > last_stored + _ROUNDING):
            # A stored call from after a rush shows that those of the rush are stored too.
            is_rushed = past.rush_before(chat_id, at) > last_stored
            free = [blank.free_at(is_rushed=is_rushed, after=n) for n in range(_MOST_UNSTORED)]
            for _ in range(sum(free_at <= at for free_at in free)):
                blank.spend(at)
                past.calls[chat_id].append((at, True))
                self._calls.append((chat_id, at + self._offset(), True))

    def _offset(self) -> float:
        """From `Clock.seconds` to Unix time."""
        return self._clock.now().timestamp() - self._clock.seconds()

    def _publish(self, rushed: tuple[int, ...] = (), released: Shards = frozenset()) -> None:
        calls, self._calls = self._calls, []
        self._unstored.clear()
        now = self._clock.now().timestamp()
        self._events.publish(Spending(now, calls, list(rushed), released=sorted(released)))
