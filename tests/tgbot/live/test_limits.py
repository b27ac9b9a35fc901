"""What a socket may send and hold up. A visit that echoes stands in for the table."""

import asyncio
import json

import aiohttp
import pytest
from aiohttp import web

from tests import databases
from tests.harness.live import bare_socket, connect, refusal
from tests.harness.process import eventually
from tgbot.live import limits

pytestmark = pytest.mark.skipif(databases.IS_CLUSTER, reason="each worker keeps its own count")


class Echo:
    closed = 0

    def __init__(self, connection, *_):
        self.connection = connection

    async def open(self):
        self.connection.send({"type": "welcome"})

    async def receive(self, message):
        await asyncio.sleep(message.get("wait", 0))
        Echo.handled.append(message)
        for _ in range(message.get("times", 1)):
            self.connection.send(message | {"padding": "é" * message.get("letters", 0)})

    def close(self):
        Echo.closed += 1


@pytest.fixture
async def stage(make_stage, monkeypatch):
    monkeypatch.setattr("tgbot.live.sockets.Visit", Echo)
    Echo.closed, Echo.handled = 0, []
    return await make_stage(live=True)


@pytest.fixture
async def page(stage):
    async with connect(stage, *stage.people(1)) as page:
        await page.receive("welcome")
        yield page


async def test_messages_of_any_length_arrive_whole_and_in_order(page):
    lengths = [0, 30, 40, 50, 32_000, 33_000]
    for letters in lengths:
        await page.send({"type": "echo", "letters": letters, "wait": 0.02 * (not letters)})
    assert [len((await page.receive())["padding"]) for _ in lengths] == lengths


async def test_a_message_in_hand_is_finished_when_its_page_goes(page):
    await page.send({"type": "echo", "wait": 0.1})
    await page.socket.close()
    await eventually(lambda: Echo.closed)
    assert len(Echo.handled) == 1


async def test_a_message_past_the_limit_on_size_closes_the_socket(page):
    longest = json.dumps({"type": "echo"}).ljust(limits.MESSAGE_BYTES)
    await page.socket.send_str(longest)
    assert await page.receive("echo")
    await page.socket.send_str(longest + "  ")
    assert await page.receive() is None
    assert page.socket.close_code == 1009


@pytest.mark.parametrize("text", ["", "[1]", "{", "[" * 5000])
async def test_what_is_no_json_object_is_refused(page, text):
    await page.socket.send_str(text)
    assert "cannot read" in (await page.receive("refused"))["text"]


async def test_a_flood_is_refused_and_may_try_again(page):
    for _ in range(2 * limits.MESSAGE_BURST):
        await page.send({"type": "echo"})
    assert (await page.receive("refused"))["retry"]
    assert limits.MESSAGE_BURST - 1 <= len(Echo.handled) < 2 * limits.MESSAGE_BURST


async def test_so_is_a_flood_of_pings(page):
    for _ in range(2 * limits.MESSAGE_BURST):
        await page.socket.ping()
    assert (await page.receive("refused"))["retry"]


async def test_a_reader_that_stalls_is_dropped(page):
    await page.send({"type": "echo", "letters": 30_000, "times": 1000})
    await eventually(lambda: Echo.closed)


async def test_a_users_oldest_socket_gives_way_to_one_too_many(stage, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_PER_USER", 1)
    (anna,) = stage.people(1)
    async with connect(stage, anna) as oldest:
        await oldest.receive()
        assert await refusal(stage, anna) is None
        assert (await oldest.receive("refused"))["retry"] is False


async def test_a_user_cannot_reconnect_without_end(stage):
    (anna,) = stage.people(1)
    for _ in range(limits.HELLOS_PER_MINUTE):
        assert await refusal(stage, anna) is None
    assert "too much at once" in await refusal(stage, anna)
    await stage.advance(60)
    assert await refusal(stage, anna) is None


async def test_a_full_house_points_to_the_buttons(stage, page, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS", 1)
    assert "buttons in the chat still work" in await refusal(stage, *stage.people(1))


async def test_silent_sockets_neither_stay_nor_keep_a_player_out(stage, monkeypatch):
    monkeypatch.setattr(limits, "UNAUTHENTICATED_SOCKETS", 1)
    async with bare_socket(stage) as silent:
        assert await refusal(stage, *stage.people(1)) is None
        assert (await silent.receive("refused"))["retry"]
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.05)
    async with bare_socket(stage) as silent:
        assert await silent.receive() is None


async def test_a_stop_closes_the_sockets(stage, page):
    _, last = await asyncio.gather(stage.kill(), page.receive())
    assert (last, Echo.closed) == (None, 1)


async def test_a_page_that_leaves_during_its_handshake_is_no_error(live_stage, monkeypatch):
    async def prepare_too_late(response, request, prepare=web.WebSocketResponse.prepare):
        request.transport.abort()
        return await prepare(response, request)

    monkeypatch.setattr(web.WebSocketResponse, "prepare", prepare_too_late)
    with pytest.raises(aiohttp.ClientError):
        async with bare_socket(live_stage):
            pass
    assert not live_stage.errors.lines
