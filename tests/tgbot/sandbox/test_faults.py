import asyncio

import pytest
from telegram.error import Forbidden, NetworkError, RetryAfter

from tgbot.sandbox import ApiError

pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


async def test_an_injected_429_holds_one_chat_and_is_not_the_bots_fault(
    bot, telegram, group, anna, clock
):
    telegram.faults.flood(group, 300)
    clock.time += 100
    with pytest.raises(RetryAfter, match="in 200 seconds"):
        await bot.send_message(group.id, "x")
    await bot.send_message(anna.id, "x")
    clock.time += 200
    await bot.send_message(group.id, "x")
    log = [(call.chat_id, call.status) for call in telegram.calls]
    assert log == [(group.id, 429), (anna.id, 200), (group.id, 200)]
    assert telegram.floods_caused == 0


async def test_an_outage_ends_a_waiting_poll_and_loses_nothing(bot, telegram, anna, waiting_poll):
    poll = await waiting_poll()
    telegram.faults.outage = True
    telegram.say(anna, anna.private, "hello")
    for call in (poll, asyncio.create_task(bot.get_me())):
        with pytest.raises(NetworkError, match="Bad Gateway"):
            await call
    telegram.faults.outage = False
    assert [update.message.text for update in await bot.get_updates()] == ["hello"]


async def test_only_the_next_matching_calls_fail(bot, telegram, group, anna):
    telegram.faults.fail_next("sendMessage", chat=group, times=2, error=ApiError(403, "No"))
    await bot.get_chat(group.id)
    await bot.send_message(anna.id, "x")
    for _ in range(2):
        with pytest.raises(Forbidden):
            await bot.send_message(group.id, "failed")
    await bot.send_message(group.id, "sent")
    assert [version.text for version in group.shown] == ["sent"]


async def test_a_dropped_call_was_delivered(bot, telegram, group):
    telegram.faults.drop_next("sendMessage")
    with pytest.raises(NetworkError):
        await bot.send_message(group.id, "once")
    await bot.send_message(group.id, "twice")
    assert [version.text for version in group.shown] == ["once", "twice"]


async def test_random_faults_follow_their_seed(bot, telegram, anna, clock):
    async def outcome():
        clock.time += 5
        try:
            await bot.send_message(anna.id, "x")
        except (NetworkError, RetryAfter):
            return telegram.calls[-1].status
        return "answered"

    runs = []
    for _ in range(2):
        telegram.faults.randomize(seed=3, floods=0.25, bad_gateways=0.3, drops=0.5)
        runs.append([await outcome() for _ in range(12)])
    assert runs[0] == runs[1]
    assert set(runs[0]) == {"answered", 200, 429, 502}


async def test_updates_repeat_at_random(telegram, anna, fetch):
    telegram.faults.randomize(seed=1, repeats=0.5)
    for _ in range(10):
        telegram.say(anna, anna.private, "x")
    ids = [update.update_id for update in await fetch()]
    assert len(set(ids)) == 10 < len(ids) < 20
    assert telegram.updates.pending == 0
