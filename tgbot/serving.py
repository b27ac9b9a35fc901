"""The life of the bot's process: open the database, run until told to stop, close."""

import asyncio
import signal
from collections.abc import Callable

from sqlalchemy.exc import SQLAlchemyError

from ladder import migrations
from ladder.database import Database
from tgbot.app import App
from tgbot.settings import Settings, SetupError


async def serve(settings: Settings, on_ready: Callable[[], object] = lambda: None) -> None:
    stopping = asyncio.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(each, stopping.set)
    database = open_database(settings)
    app = App(settings, database)
    try:
        await app.start()
        on_ready()
        await stopping.wait()
    finally:
        await app.stop()
        database.close()


def open_database(settings: Settings) -> Database:
    try:
        database = Database(settings.database_url)
        migrations.upgrade(database)
    except (SQLAlchemyError, ImportError, ValueError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise SetupError(f"MAKAO_DATABASE_URL cannot be used: {cause}") from None
    return database
