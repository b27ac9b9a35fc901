"""APScheduler only wakes the bot. The rows in the database decide what is due."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Protocol

from apscheduler.job import Job
from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.asyncio import AsyncIOScheduler

SWEEP_SECONDS = 5


class Alarm(Protocol):
    def start(self, ring: Callable[[], None]) -> None: ...

    def set(self, when: datetime | None) -> None:
        """Ring then, and not at the time set before."""

    def stop(self) -> None: ...


class SchedulerAlarm:
    """Also rings every few seconds, so that a lost job costs no more than that."""

    def __init__(self) -> None:
        # Without this setting a job that is a second late is dropped.
        defaults = {"misfire_grace_time": None, "coalesce": True}
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults=defaults)
        self._job: Job | None = None
        self._ring: Callable[[], None] = lambda: None

    def start(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._scheduler.add_job(self._wake, "interval", seconds=SWEEP_SECONDS)
        self._scheduler.start()

    def set(self, when: datetime | None) -> None:
        if self._job:
            with suppress(JobLookupError):
                self._job.remove()
        # A new id each time: a job added under the id of one that still runs is skipped.
        self._job = when and self._scheduler.add_job(self._wake, "date", run_date=when)

    def stop(self) -> None:
        if self._scheduler.running:
            self._scheduler.shutdown(wait=False)

    async def _wake(self) -> None:
        # A coroutine, so that the scheduler runs it on the event loop and not in a thread.
        self._ring()
