"""The life of the bot's process: take the database, run until told to stop, close."""

import asyncio
import logging
import sys
from collections.abc import Callable

from ladder.storage.database import Database
from ladder.storage.lock import IsHeld
from tgbot.app import App
from tgbot.live import limits
from tgbot.process.garbage import Collector
from tgbot.process.monitoring import Monitor
from tgbot.process.stopping import StopSignal
from tgbot.process.storage import explained, own_database
from tgbot.runtime.settings import Settings

log = logging.getLogger(__name__)

_WATCH_SECONDS = 0.5
_OPEN_FILES = 2 * limits.SOCKETS


async def serve(
    settings: Settings, stop: StopSignal, on_ready: Callable[[], object] = lambda: None
) -> bool:
    """False if the bot gave up, and should be started again."""
    if stop.has_come:
        return True
    with own_database(settings) as (database, is_held):
        if settings.public_url:
            _allow_many_sockets()
        app = App(settings, database)
        running = asyncio.create_task(_run(app, database, is_held, on_ready))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        for task in (running, stopping):
            task.cancel()
        await asyncio.wait([running, stopping])
        if running.cancelled():
            await app.stop()
            log.info("Stopped")
            return True
        # Another bot may have the database by now, so nothing more is written.
        await app.stop(drain_seconds=0)
        reason = running.result()  # or the error that stopped the start
        log.critical("%s. Exiting, to be started again.", reason)
        return False


async def _run(
    app: App, database: Database, is_held: IsHeld, on_ready: Callable[[], object]
) -> str:
    """Returns only if the bot cannot go on, and says why."""
    async with Monitor(app) as monitor:
        with explained():
            await app.start()
        collector = Collector()
        monitor.announce()
        on_ready()
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            collector.collect()
            if not await _ask_to_the_end(is_held):
                return "The lock on the database is lost"
            if database.has_uncertain_commit:
                # A start draws every screen from what is stored, whichever way it went.
                return "A commit failed, and may or may not have been stored"
            if app.member and app.member.trouble:
                return app.member.trouble
            if not app.is_receiving:
                return "Updates are no longer being received"


def _allow_many_sockets() -> None:
    """Each socket is an open file, and the usual soft limit on those is 1,024 or less."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def _ask_to_the_end(is_held: IsHeld) -> bool:
    """A stop must wait for the answer: it closes the connection that the thread is using."""
    answer = asyncio.ensure_future(asyncio.to_thread(is_held))
    try:
        return await asyncio.shield(answer)
    finally:
        await asyncio.wait([answer])
