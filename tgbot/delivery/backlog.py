"""Tells updates that are stuck at Telegram from those that are merely on their way."""

from collections import deque

_TRAFFIC_SECONDS = 30
_SECONDS_IN_FLIGHT = 0.5
_GRACE_SECONDS = 5
# Telegram drops a press after this long, so waiting longer would save nobody's move.
_LONGEST_WAIT_SECONDS = 150


class Backlog:
    def __init__(self) -> None:
        self._arrivals: deque[tuple[float, int]] = deque()
        self._excess_since: float | None = None
        self._overtaken_since: float | None = None
        self._written_off = 0

    @property
    def is_suspect(self) -> bool:
        return self._excess_since is not None

    def is_stuck(self, now: float, waiting: int, arrived: int, *, has_failed: bool) -> bool:
        """`arrived` counts since the last call. With `has_failed`, Telegram has reported why."""
        excess = max(0.0, waiting - self._in_flight(now, arrived))
        since = self._overtaken_since
        is_hopeless = since is not None and now - since >= _LONGEST_WAIT_SECONDS
        # An update that has been stuck too long is ignored, as are those queued behind it.
        if is_hopeless or (self._written_off and arrived) or excess <= self._written_off:
            self._written_off = waiting if excess else 0
            self._excess_since = self._overtaken_since = None
            return False
        if self._excess_since is None:
            self._excess_since = now
        elif arrived and since is None:
            self._overtaken_since = now
        return has_failed or now - self._excess_since >= _GRACE_SECONDS

    def _in_flight(self, now: float, arrived: int) -> float:
        self._arrivals.append((now, arrived))
        while self._arrivals[0][0] <= now - _TRAFFIC_SECONDS:
            self._arrivals.popleft()
        return sum(count for _, count in self._arrivals) / _TRAFFIC_SECONDS * _SECONDS_IN_FLIGHT
