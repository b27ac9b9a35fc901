"""Has a SQLite database backed up every day, on a thread of its own, so that no move waits."""

import asyncio
import logging
from datetime import datetime, timedelta
from threading import Event

from ladder.backups import daily, kept
from ladder.storage.backup import READ_ERRORS
from ladder.storage.database import Database
from ladder.storage.errors import reason
from ladder.troubles import Cause, Trouble, TroubleOver
from tgbot.runtime.clock import Clock
from tgbot.runtime.events import Events
from tgbot.runtime.settings import Settings
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

_AFTER_THE_START_SECONDS = 5
# The wait after a failure, and the longest of any: the system clock may be set meanwhile.
_LOOK_AGAIN_AFTER = timedelta(hours=1)


class Backups:
    def __init__(
        self, database: Database, settings: Settings, events: Events, clock: Clock, tasks: Tasks
    ) -> None:
        assert database.file
        self._database = database
        self._file = database.file
        self._is_on = settings.backups
        self._events = events
        self._clock = clock
        self._tasks = tasks
        self._stop = Event()

    def start(self) -> None:
        kept.clear_leftovers(self._file)
        if self._is_on or kept.copies(self._file):
            self._look_in(_AFTER_THE_START_SECONDS)

    def stop(self) -> None:
        """A backup under way is given up, and made after the next start."""
        self._stop.set()

    def _look_in(self, seconds: float) -> None:
        self._clock.call_later(seconds, lambda: self._tasks.spawn(self._look()))

    async def _look(self) -> None:
        now = self._clock.now()
        again_at = now + _LOOK_AGAIN_AFTER
        try:
            again_at = min(again_at, await asyncio.to_thread(self._back_up_and_expire, now))
        except (daily.BackupError, OSError, *READ_ERRORS) as error:
            if not self._stop.is_set():
                why = reason(error)
                log.error("The backup has failed, and the older ones are kept: %s", why)
                self._events.publish(Trouble(Cause.BACKUP, why[:1].upper() + why[1:]))
        else:
            self._events.publish(TroubleOver(Cause.BACKUP))
        finally:
            if not self._stop.is_set():
                self._look_in((again_at - self._clock.now()).total_seconds())

    def _back_up_and_expire(self, now: datetime) -> datetime:
        """Returns when there is more to do."""
        due = now + daily.INTERVAL
        if self._is_on:
            due = daily.make_if_due(self._database, now, self._stop)
        return min(due, daily.expire(self._file, now) or due)
