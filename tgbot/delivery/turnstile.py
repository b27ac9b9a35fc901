"""The one allowance that all chats share, for messages that no press caused."""

import heapq
from collections.abc import Callable, Hashable
from itertools import count
from math import inf

from tgbot.runtime.clock import Clock


class Turnstile:
    """A rate limiter that admits callers at even intervals, by priority and then by arrival."""

    def __init__(self, per_second: float, clock: Clock) -> None:
        self.per_second = per_second
        self._clock = clock
        self._next = -inf
        self._serials = count()
        self._queue: list[tuple[int, int, Hashable]] = []
        self._waiting: dict[Hashable, tuple[int, Callable[[], bool]]] = {}
        self._is_turning = False

    def try_to_pass(self) -> bool:
        if self._waiting or self._clock.seconds() < self._next - 1e-6:
            return False
        self._next = self._clock.seconds() + 1 / self.per_second
        return True

    def queue(self, who: Hashable, priority: int, admit: Callable[[], bool]) -> None:
        """`admit` is called when their turn comes, and says whether they still need it."""
        if who not in self._waiting or priority < self._waiting[who][0]:
            self._waiting[who] = priority, admit
            heapq.heappush(self._queue, (priority, next(self._serials), who))
            self._turn_later()

    def count_waiting(self, up_to: int) -> int:
        return sum(priority <= up_to for priority, _ in self._waiting.values())

    def _turn_later(self) -> None:
        if self._waiting and not self._is_turning:
            self._is_turning = True
            self._clock.call_later(max(0, self._next - self._clock.seconds()), self._turn)

    def _turn(self) -> None:
        self._is_turning = False
        while self._queue:
            priority, _, who = heapq.heappop(self._queue)
            is_current = who in self._waiting and self._waiting[who][0] == priority
            if is_current and self._waiting.pop(who)[1]():
                self._next = self._clock.seconds() + 1 / self.per_second
                break
        self._turn_later()
