"""The time that somebody has for something, as one frozen value."""

from dataclasses import dataclass
from datetime import datetime, timedelta

TIME_TO_LOOK_AGAIN = timedelta(seconds=15)
_NO_TIME = timedelta(0)


@dataclass(frozen=True, slots=True)
class Countdown:
    """It runs, or it waits until its player has been shown what they need."""

    length: timedelta
    left: timedelta
    """At `since`."""
    since: datetime
    """When it began to run, or to wait."""
    is_running: bool

    @classmethod
    def waiting(cls, length: timedelta, now: datetime) -> "Countdown":
        return cls(length, length, now, is_running=False)

    @classmethod
    def running(cls, length: timedelta, now: datetime) -> "Countdown":
        return cls(length, length, now, is_running=True)

    @property
    def ends_at(self) -> datetime:
        """While it waits, this is the earliest that it could end."""
        return self.since + self.left

    def has_run_out(self, now: datetime) -> bool:
        return self.is_running and self.ends_at <= now

    def left_at(self, moment: datetime) -> timedelta:
        if not self.is_running or moment <= self.since:
            return self.left
        return max(self.ends_at - moment, _NO_TIME)

    def started(self, moment: datetime) -> "Countdown":
        """One that runs already is unchanged. It never starts before it began to wait."""
        if self.is_running:
            return self
        return Countdown(self.length, self.left, max(moment, self.since), is_running=True)

    def stopped(self, now: datetime) -> "Countdown":
        return Countdown(self.length, self.left_at(now), now, is_running=False)

    def given_back(self, lost_since: datetime, now: datetime) -> "Countdown":
        """Without charge for the time from `lost_since` on, and with a moment to look again.

        This is idempotent, so two workers may both make up for one outage.
        """
        left = max(self.left_at(lost_since), min(self.length, TIME_TO_LOOK_AGAIN))
        return Countdown(self.length, left, now, self.is_running)

    def __str__(self) -> str:
        state = "running" if self.is_running else "waiting"
        left, length = self.left.total_seconds(), self.length.total_seconds()
        return f"{left} of {length} {state} since {self.since.isoformat()}"

    @classmethod
    def parse(cls, text: str) -> "Countdown":
        left, _, length, state, _, since = text.split()
        return cls(
            timedelta(seconds=float(length)),
            timedelta(seconds=float(left)),
            datetime.fromisoformat(since),
            is_running=state == "running",
        )
