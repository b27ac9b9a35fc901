"""APScheduler only wakes the bot. The rows in the database decide what is due."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from time import monotonic
from typing import Protocol

from apscheduler.job import Job
from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.asyncio import AsyncIOScheduler

SWEEP_SECONDS = 5
_PULSE_SECONDS = 1


class Alarm(Protocol):
    def start(self, ring: Callable[[], None]) -> None: ...

    def set(self, when: datetime | None, ring: Callable[[], None]) -> None:
        """Ring then, and not at the time set before."""

    def overslept(self) -> float:
        """The longest stall of the process since the last call, in seconds."""

    def stop(self) -> None: ...


class SchedulerAlarm:
    """Also rings every few seconds, so that a lost job costs no more than that."""

    def __init__(self) -> None:
        # Without this setting a job that is a second late is dropped.
        defaults = {"misfire_grace_time": None, "coalesce": True}
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults=defaults)
        self._job: Job | None = None
        self._pulse: asyncio.TimerHandle | None = None
        self._awake_at = self._swept_at = monotonic()
        self._longest_sleep = 0.0

    def start(self, ring: Callable[[], None]) -> None:
        self._scheduler.start()
        self._awake_at = monotonic()
        self._beat(ring)

    def set(self, when: datetime | None, ring: Callable[[], None]) -> None:
        if self._job:
            with suppress(JobLookupError):
                self._job.remove()
        # A new id each time: a job added under the id of one that still runs is skipped.
        self._job = when and self._scheduler.add_job(_on_the_loop, "date", [ring], run_date=when)

    def overslept(self) -> float:
        self._note_awake()
        seconds, self._longest_sleep = self._longest_sleep, 0
        return seconds

    def stop(self) -> None:
        # The scheduler's `running` cannot tell: it stays true until the loop's next turn.
        if self._pulse and not self._pulse.cancelled():
            self._pulse.cancel()
            self._scheduler.shutdown(wait=False)

    def _beat(self, ring: Callable[[], None]) -> None:
        """This runs on the loop's timer, since the scheduler's clock may be set back."""
        self._note_awake()
        self._pulse = asyncio.get_running_loop().call_later(_PULSE_SECONDS, self._beat, ring)
        if self._awake_at - self._swept_at >= SWEEP_SECONDS:
            self._swept_at = self._awake_at
            ring()

    def _note_awake(self) -> None:
        before, self._awake_at = self._awake_at, monotonic()
        self._longest_sleep = max(self._longest_sleep, self._awake_at - before - _PULSE_SECONDS)


async def _on_the_loop(ring: Callable[[], None]) -> None:
    """The scheduler runs a coroutine on the event loop, but a plain function in a thread."""
    ring()
