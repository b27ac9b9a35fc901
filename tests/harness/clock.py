"""Time that passes only when a test says so."""

import heapq
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count

from tgbot.runtime.clock import Clock

START = datetime(2027, 3, 1, 18, 0, tzinfo=UTC)


@dataclass(order=True)
class ManualTimer:
    when: float
    serial: int
    callback: object = field(compare=False)

    def cancel(self):
        self.callback = None


class ManualClock(Clock):
    def __init__(self, start=START):
        self._start = start
        self._elapsed = self._system_error = 0.0
        self._timers = []
        self._serials = count()

    def now(self):
        return self._start + timedelta(seconds=self._elapsed + self._system_error)

    def step_system_clock(self, seconds):
        """The bot's machine is set to another time. Timers and Telegram's own clock go on."""
        self._system_error += seconds

    def skip(self, seconds):
        """The process stands still, so its timers fire late."""
        self._elapsed += seconds

    def seconds(self):
        return self._elapsed

    def timestamp(self):
        return self._start.timestamp() + self._elapsed

    def call_later(self, seconds, callback):
        timer = ManualTimer(self._elapsed + max(seconds, 0), next(self._serials), callback)
        heapq.heappush(self._timers, timer)
        return timer

    def step(self, limit):
        """Move on to the next timers and fire them; False, at `limit`, if there are none before."""
        timers = self._timers
        while timers and timers[0].callback is None:
            heapq.heappop(timers)
        if not timers or timers[0].when > limit:
            self._elapsed = max(self._elapsed, limit)
            return False
        self._elapsed = max(self._elapsed, timers[0].when)
        while timers and timers[0].when <= self._elapsed:
            if callback := heapq.heappop(timers).callback:
                callback()
        return True

    def drop_timers(self):
        self._timers.clear()


class ManualAlarm:
    def __init__(self, clock):
        self._clock = clock
        self.timer = None
        self.stood_still = 0

    def start(self, ring):
        """It rings only when it is set: a test has no sweeps."""

    def set(self, when, ring):
        if self.timer:
            self.timer.cancel()
        seconds = when and (when - self._clock.now()).total_seconds() + 1e-6
        self.timer = when and self._clock.call_later(seconds, ring)

    def overslept(self):
        seconds, self.stood_still = self.stood_still, 0
        return seconds

    def stop(self):
        self.set(None, None)
