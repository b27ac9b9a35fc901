import asyncio
from dataclasses import dataclass

import aiohttp
import pytest
from telegram import Bot
from telegram.request import HTTPXRequest

from tgbot.sandbox import Server, Telegram


@dataclass
class Clock:
    time: float = 1_800_000_000

    async def sleep(self, seconds):
        self.time += seconds


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def telegram(clock):
    telegram = Telegram(lambda: clock.time)
    telegram.sleep = clock.sleep
    return telegram


@pytest.fixture
def anna(telegram):
    return telegram.add_user("Anna", username="anna", started=True)


@pytest.fixture
def bela(telegram):
    return telegram.add_user("Béla", language_code="hu")


@pytest.fixture
def group(telegram, anna, bela):
    return telegram.add_group("Club", [bela], admins=[anna])


@pytest.fixture
async def server(telegram):
    async with Server(telegram) as running:
        yield running


@pytest.fixture
async def bot(telegram, server):
    # Loading certificates would cost more than the test.
    request = HTTPXRequest(httpx_kwargs={"verify": False, "trust_env": False})
    yield Bot(telegram.token, f"{server.url}/bot", request=request, get_updates_request=request)
    await request.shutdown()


@pytest.fixture
async def http(server):
    async with aiohttp.ClientSession(server.url) as session:
        yield session


@pytest.fixture
def fetch(bot):
    """Fetch and confirm whatever waits."""

    async def updates():
        batch = await bot.get_updates()
        if batch:
            await bot.get_updates(batch[-1].update_id + 1)
        return batch

    return updates


@pytest.fixture
def waiting_poll(bot, telegram):
    """Start a long poll, and return its task once the server holds it."""

    async def start():
        # The server reads allowed_updates in the same step in which it starts to wait.
        telegram.updates.allowed = []
        poll = asyncio.create_task(bot.get_updates(timeout=5, allowed_updates=["message"]))
        async with asyncio.timeout(5):
            while not telegram.updates.allowed:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        return poll

    return start
