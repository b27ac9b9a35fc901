from collections import Counter

from tgbot.runtime.clock import Clock


class RateLimit:
    """A limit for each user in fixed windows of a minute, which all users share."""

    def __init__(self, per_minute: int, clock: Clock) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._counts: Counter[int] = Counter()

    def excess(self, user_id: int) -> int:
        """Count one more, and return by how many that is too many."""
        if not self._counts:
            self._clock.call_later(60, self._counts.clear)
        self._counts[user_id] += 1
        return max(0, self._counts[user_id] - self._per_minute)
