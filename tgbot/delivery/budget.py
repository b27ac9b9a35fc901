from collections import deque

WINDOW_SECONDS = 60.0
# Telegram's clock is not ours, so a call is kept in the window a little longer.
_MARGIN_SECONDS = 0.1


class Budget:
    """One chat's allowance: a small bucket that refills steadily, inside a sliding window."""

    def __init__(self, calls_per_minute: int, burst: int, now: float) -> None:
        self._interval = WINDOW_SECONDS / calls_per_minute
        self._burst = burst
        self._full_at = now
        self._window: deque[float] = deque(maxlen=calls_per_minute)

    def free_at(self, *, leaving: int) -> float:
        """When a call can be made that leaves that many in the bucket."""
        bucket = self._full_at - (self._burst - 1 - leaving) * self._interval
        if len(self._window) == self._window.maxlen:
            return max(bucket, self._window[0] + WINDOW_SECONDS + _MARGIN_SECONDS)
        return bucket

    def spend(self, started: float, ended: float) -> None:
        self._full_at = max(self._full_at, started) + self._interval
        # Telegram counted the call at some moment in between; the later one is safe.
        while self._window and self._window[0] < started - 2 * WINDOW_SECONDS:
            self._window.popleft()
        self._window.append(ended)


class Turnstile:
    """Hands out evenly spaced moments, first come first served."""

    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second
        self._next = float("-inf")

    def reserve(self, now: float) -> float:
        slot = max(self._next, now)
        self._next = slot + self._interval
        return slot
