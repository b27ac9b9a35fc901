"""What one chat may be sent, and when."""

from collections import deque
from math import inf

WINDOW_SECONDS = 60.0
RUSH_SECONDS = 11
_BURST_CALLS = _BURST_SECONDS = 5
# Telegram's clock is not ours, so a call is kept in its window a little longer.
_MARGIN_SECONDS = 0.1
# A pace is a window's length divided by its limit, and each gap is the longest wait between two
# calls, in paces. This one is 3.9 s in a group, which allows a burst of five calls.
_MINUTE_GAP = 1.3
_BURST_GAP = 2.0
# A call of low priority goes only if it leaves the next one almost an even pace.
_SPARE_GAP = 1.07
# A rush borrows from the rest of its minute, whose calls then come up to 7.8 s apart.
_RUSH_GAP = 2.6


class _Window:
    """A sliding-window rate limit, which also keeps within a fixed window of the same size."""

    def __init__(self, limit: int, seconds: float, gap: float, unknown_until: float) -> None:
        self._limit = limit
        self._seconds = seconds + _MARGIN_SECONDS
        self._pace = seconds / limit
        self._gap = gap
        self._calls: deque[float] = deque(maxlen=limit)
        self._unknown_until = unknown_until
        self._calls_made = 0

    def free_at(self, after: int, gap: float | None = None) -> float:
        """When a call can follow `after` others, such that the rest can come `gap` paces apart."""
        step = gap * self._pace if gap else max(self._gap * self._pace, self._even_step())
        unused, ready = self._limit - len(self._calls) - after, -inf
        if unused * step < self._seconds:
            slots = enumerate(self._calls, unused)
            ready = max((at + self._seconds - step * n for n, at in slots if n >= 0), default=-inf)
        # The previous process kept the same rule, so one call per gap is safe after it.
        safe = self._unknown_until + self._gap * self._pace * (self._calls_made + after + 1)
        return max(ready, min(safe, self._unknown_until + self._seconds))

    def _even_step(self) -> float:
        """The gap at which the calls that are left last until older ones leave the window."""
        slots = enumerate(self._calls, self._limit - len(self._calls) + 1)
        return max(((at + self._seconds - self._calls[-1]) / n for n, at in slots), default=0)

    def is_full(self, now: float) -> bool:
        return len(self._calls) == self._limit and self._calls[0] > now - self._seconds

    def spend(self, at: float) -> None:
        while self._calls and self._calls[0] < at - self._seconds:
            self._calls.popleft()
        self._calls.append(at)
        self._calls_made += 1


class Budget:
    """Lets a quiet chat have a few calls at once, but never so many that it must then fall silent.

    `unknown_until` is the last moment at which another process may have made calls that are not
    entered here. It must not have rushed.
    """

    def __init__(self, calls_per_minute: int, unknown_until: float = -inf) -> None:
        burst = max(_BURST_CALLS, calls_per_minute * _BURST_SECONDS // 60)
        self._minute = _Window(calls_per_minute, WINDOW_SECONDS, _MINUTE_GAP, unknown_until)
        self._burst = _Window(burst, _BURST_SECONDS, _BURST_GAP, unknown_until)

    def free_at(self, *, is_spare: bool = False, is_rushed: bool = False, after: int = 0) -> float:
        gap = _SPARE_GAP if is_spare else _RUSH_GAP if is_rushed else None
        return max(self._minute.free_at(after, gap), self._burst.free_at(after))

    def is_spent(self, now: float) -> bool:
        """Whether Telegram would refuse one more."""
        return self._minute.is_full(now) or self._burst.is_full(now)

    def spend(self, ended: float) -> None:
        """A call is dated by its end, the latest moment at which Telegram can have counted it."""
        self._minute.spend(ended)
        self._burst.spend(ended)
