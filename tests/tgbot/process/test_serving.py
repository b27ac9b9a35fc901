import asyncio
import os
import signal
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from ladder.storage import lock
from ladder.storage.database import Database
from tests import databases
from tests.harness.process import eventually
from tgbot.process.serving import serve
from tgbot.process.stopping import StopSignal
from tgbot.runtime.settings import Settings
from tgbot.sandbox import Server, Telegram


@pytest.fixture
def stop():
    handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    with StopSignal() as stop:
        yield stop
    for each, handler in handlers.items():
        signal.signal(each, handler)


@asynccontextmanager
async def serving(database_url, stop, telegram=None, latency=0):
    telegram, ready = telegram or Telegram(time.time), asyncio.Event()
    async with Server(telegram, latency=latency) as server, asyncio.timeout(30):
        own = {"token": telegram.token, "api_url": server.url, "database_url": database_url}
        settings = Settings(_env_file=None, metrics_listen="off", **own)
        bot = asyncio.create_task(serve(settings, stop, ready.set))
        await eventually(lambda: ready.is_set() or bot.done())
        yield telegram, bot


async def test_sigterm_lets_the_update_in_hand_finish_and_frees_the_lock(database_url, stop):
    async with serving(database_url, stop, latency=0.05) as (telegram, bot):
        anna = telegram.add_user("Anna")
        group = telegram.add_group("Ours", [anna], admins=[anna])
        telegram.say(anna, group, "/settings")
        # It has asked whether Anna is an admin, and the answer is still on its way.
        await eventually(lambda: any(call.method == "getChatMember" for call in telegram.calls))
        os.kill(os.getpid(), signal.SIGTERM)
        assert await bot is True
    assert any(message.sender is telegram.bot for message in group.messages.values())
    with closing(Database(database_url)) as database:
        assert not lock.is_taken(database)


async def test_a_signal_before_the_start_means_that_nothing_is_opened(tmp_path, stop):
    os.kill(os.getpid(), signal.SIGTERM)
    async with serving(f"sqlite:///{tmp_path}/makao.db", stop) as (telegram, bot):
        assert await bot is True
    assert not telegram.calls
    assert not list(tmp_path.iterdir())


def take_the_lock_away(database_url):
    if databases.POSTGRES_URL:  # as a restart of the server does
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        databases.execute(
            database_url, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}"
        )
    else:
        Path(f"{Database(database_url).file}.lock").unlink()


async def test_a_bot_that_loses_its_lock_exits_to_be_started_again(database_url, stop, caplog):
    async with serving(database_url, stop) as (_, bot):
        take_the_lock_away(database_url)
        assert await bot is False
    assert "The lock on the database is lost" in caplog.text


async def test_a_commit_that_is_stored_but_not_confirmed_is_shown_after_the_restart(
    database_url, stop, caplog
):
    def lose_the_answer(connection):
        if wrote_a_match:
            wrote_a_match.clear()
            connection.connection.commit()
            raise connection.dialect.loaded_dbapi.OperationalError("the connection is lost")

    def watch(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT INTO matches"):
            wrote_a_match.append(statement)

    wrote_a_match = []
    async with serving(database_url, stop) as (telegram, bot):
        anna = telegram.add_user("Anna")
        group = telegram.add_group("Ours", [anna])
        event.listen(Engine, "before_cursor_execute", watch)
        event.listen(Engine, "commit", lose_the_answer)
        try:
            telegram.say(anna, group, "/play")
            assert await bot is False
        finally:
            event.remove(Engine, "before_cursor_execute", watch)
            event.remove(Engine, "commit", lose_the_answer)
    assert "A commit failed" in caplog.text
    assert not any(message.buttons for message in group.messages.values())

    async with serving(database_url, stop, telegram) as (_, bot):
        await eventually(lambda: any(message.buttons for message in group.messages.values()))
        os.kill(os.getpid(), signal.SIGTERM)
        assert await bot is True
