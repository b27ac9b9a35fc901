"""A stage with several workers on PostgreSQL, all in this process."""

import asyncio
from datetime import timedelta
from itertools import count
from unittest.mock import patch

from ladder import shards
from ladder.storage.database import Database
from tests.harness.clock import START, ManualAlarm
from tests.harness.stage import Stage
from tgbot.app import App

_PATIENCE_SECONDS = 30
# For so long after a chat has changed hands, its messages are spaced.
_SPACING_SECONDS = 61
_HALF = shards.COUNT // 2


def _neighbours_apart(chat_id):
    """With two workers, people who are made one after the other belong to different ones.

    A group that is made after an even number of people is not the leader's.
    """
    number = int(chat_id) + (int(chat_id) < 0)
    return number % 2 * _HALF + number // 2 % _HALF


class ClusterStage(Stage):
    """`app` and `alarm` are the leader's."""

    def __init__(self, database_url, *, workers=2, start=START, **details):
        early = start - timedelta(seconds=_SPACING_SECONDS)
        super().__init__(database_url, cluster=True, start=early, **details)
        self._count = workers
        self._serials = count(1)
        self._databases, self._alarms = {}, {}
        self._sharding = patch("ladder.shards.crc32", _neighbours_apart)

    async def __aenter__(self):
        self._sharding.start()
        await super().__aenter__()
        await self.advance(_SPACING_SECONDS)
        return self

    async def __aexit__(self, *details):
        try:
            await super().__aexit__(*details)
        finally:
            self._sharding.stop()

    @property
    def apps(self):
        return list(self._databases)

    def owner(self, chat):
        return next(app for app in self.apps if app.services.share.has(chat.id))

    async def start(self, **settings):
        self._settings |= settings
        for _ in range(self._count):
            await self.add_worker()
        await self.settle()

    @property
    def alarm(self):
        return self._alarms[self.app]

    @property
    def alarms(self):
        return [self._alarms[app] for app in self.apps]

    async def add_worker(self):
        settings = self._all_settings()
        database = Database(settings.database_url, worker=f"worker {next(self._serials)}")
        alarm = ManualAlarm(self.clock)
        app = App(settings, database, self.clock, alarm)
        self._alarms[app] = alarm
        self._databases[app] = database
        await app.start()
        await self.shared_out()
        return app

    async def remove_worker(self, app, *, gracefully):
        database = self._databases.pop(app)
        await app.stop(drain_seconds=0.1 if gracefully else 0)
        database.close()

    async def shared_out(self):
        """Wait until the workers that are there have even shares and a leader."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while True:
                for app in self.apps:
                    await app.member.call_roll()
                await self._tasks_done()
                sizes = [len(app.services.share.shards) for app in self.apps]
                self.app = next((app for app in self.apps if app.services.share.leads), None)
                if self.app and sum(sizes) == shards.COUNT and max(sizes) - min(sizes) <= 1:
                    return

    async def kill(self):
        for app in self.apps:  # or the last would take over from the first
            await app.member.close()
        for app in self.apps:
            await self.remove_worker(app, gracefully=False)
        self.app = None
        self.clock.drop_timers()

    async def _tasks_done(self):
        """Until a round in which no worker has committed anything for the others."""
        while True:
            await super()._tasks_done()
            before = [app.announcer.sent for app in self.apps]
            if before == self._heard:
                return
            await asyncio.gather(*(app.member.relay.catch_up() for app in self.apps))
            self._heard = before
            troubles = [app.member.trouble for app in self.apps]
            assert not any(troubles), troubles

    _heard = None
