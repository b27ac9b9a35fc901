import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import BadRequest, Conflict


async def test_an_update_comes_again_until_it_is_confirmed(bot, telegram, anna, waiting_poll):
    poll = await waiting_poll()
    telegram.say(anna, anna.private, "hello")
    [update] = await poll
    assert await bot.get_updates() == (update,)
    assert telegram.updates.pending == 1
    assert await bot.get_updates(update.update_id + 1) == ()
    assert telegram.updates.pending == 0


async def test_a_hasty_repeat_of_an_offset_gets_one_update(bot, telegram, anna, clock, monkeypatch):
    monkeypatch.setattr("tgbot.sandbox.feed.monotonic", lambda: 0)
    for text in ("one", "two"):
        telegram.say(anna, anna.private, text)
    assert [len(await bot.get_updates()) for _ in range(2)] == [2, 1]
    clock.time += 0.5
    assert len(await bot.get_updates()) == 2


async def test_the_newer_poller_wins_even_over_a_dead_one(telegram, anna, waiting_poll):
    first = await waiting_poll()
    second = await waiting_poll()
    with pytest.raises(Conflict):
        await first
    second.cancel()
    third = await waiting_poll()
    telegram.say(anna, anna.private, "hello")
    assert len(await third) == 1


async def test_unwanted_kinds_are_not_queued(bot, telegram, anna, fetch):
    await bot.get_updates(allowed_updates=["message"])
    telegram.edit(telegram.say(anna, anna.private, "one"), "two")
    assert [update.effective_message.text for update in await fetch()] == ["one"]


async def test_a_press_waits_150_seconds_and_a_message_a_day(bot, telegram, anna, clock):
    telegram.send_data(anna, telegram.say(anna, anna.private, "x"), "data")
    waiting = []
    for seconds in (150, 1, 24 * 3600):
        clock.time += seconds
        waiting.append(len(await bot.get_updates()))
    assert waiting == [2, 1, 0]


async def test_a_confirmed_update_can_be_repeated_and_a_raw_one_pushed(
    bot, telegram, anna, fetch, clock
):
    press = telegram.send_data(anna, telegram.say(anna, anna.private, "x"), "data")
    *_, last = await fetch()
    telegram.updates.push({"novelty": 1})
    telegram.updates.repeat(press.update)
    clock.time += 1
    again, raw = await bot.get_updates(last.update_id + 1)
    assert (again, raw.api_kwargs) == (last, {"novelty": 1})
    assert await bot.get_updates(raw.update_id + 1) == ()


async def test_a_webhook_gets_each_update_until_it_accepts(bot, telegram, anna):
    received = []

    async def hook(request):
        text = (await request.json())["message"]["text"]
        received.append((text, request.headers["X-Telegram-Bot-Api-Secret-Token"]))
        return web.Response(status=500 if len(received) == 1 else 200)

    async with RawTestServer(hook) as receiver, asyncio.timeout(5):
        await bot.set_webhook(str(receiver.make_url("/")), secret_token="s")
        telegram.say(anna, anna.private, "one")
        telegram.say(anna, anna.private, "two")
        await telegram.updates.drained()
    assert received == [("one", "s"), ("one", "s"), ("two", "s")]
    assert "500" in (await bot.get_webhook_info()).last_error_message
    with pytest.raises(Conflict):
        await bot.get_updates()
    await bot.delete_webhook()
    assert await bot.get_updates() == ()


async def test_a_webhook_must_be_on_loopback(bot):
    for url in ("https://example.invalid/", "http://127.0.0.1@example.invalid/", "nonsense"):
        with pytest.raises(BadRequest, match="loopback"):
            await bot.set_webhook(url)
    assert (await bot.get_webhook_info()).url == ""
