import asyncio
import socket

import aiohttp
import pytest

from tests.harness.play import deal, match_of, mover, panel_of, tap_once
from tests.harness.process import eventually
from tgbot.delivery.webhook import CHECK_SECONDS
from tgbot.runtime.settings import SetupError
from tgbot.sandbox import ApiError
from tgbot.sandbox.feed import SECRET_HEADER

SECRET = "correct-horse"


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def hook(port):
    return f"http://127.0.0.1:{port}/telegram"


@pytest.fixture
async def stage(make_stage, port, hook):
    return await make_stage(webhook_url=hook, webhook_secret=SECRET, webhook_listen=str(port))


async def post(hook, body, secret=SECRET):
    headers = {SECRET_HEADER: secret} if secret else {}
    async with aiohttp.request("POST", hook, data=body, headers=headers) as response:
        return response.status


async def check_until(stage, *, cut_off):
    """Let time pass in small steps: the bot's question to Telegram takes real time."""
    for _ in range(1000):
        if stage.app.services.outages.is_cut_off == cut_off:
            return
        stage.clock.step(stage.clock.seconds() + CHECK_SECONDS / 10)
        await asyncio.sleep(0.005)
    raise AssertionError("the bot did not notice")


async def test_a_game_is_played_through_the_webhook_and_goes_on_after_a_restart(stage):
    users = stage.people(2)
    group = stage.group(users)
    await deal(stage, users, group)
    dealt = match_of(stage, users[0]).turn
    await stage.kill()
    stage.telegram.say(users[0], users[0].private, "/help")
    await stage.start()
    for _ in range(3):
        await tap_once(stage, users, group)
    assert match_of(stage, users[0]).turn > dealt
    assert stage.last(users[0], users[0].private)
    assert not {"getUpdates", "deleteWebhook"} & {call.method for call in stage.telegram.calls}


async def test_only_a_post_with_the_secret_is_heard(stage, hook):
    [anna] = stage.people(1, started=True)
    chat = f'{{"id": {anna.id}, "type": "private"}}'
    sender = f'{{"id": {anna.id}, "is_bot": false, "first_name": "Anna"}}'
    message = f'{{"message_id": 1, "date": 1, "text": "Hi", "chat": {chat}, "from": {sender}}}'
    update = f'{{"update_id": 77, "message": {message}}}'
    for secret in (None, SECRET[:-1], "lópatkó"):
        assert await post(hook, update, secret) == 403
    await stage.settle()
    assert not stage.seen(anna, anna.private)
    assert [await post(hook, body) for body in ("{", b"\xff", "[]", "{}")] == [400, 400, 200, 200]
    assert [await post(hook, update) for _ in range(2)] == [200, 200]
    await stage.settle()
    assert len(stage.seen(anna, anna.private)) == 1


@pytest.mark.parametrize("trouble", ["Telegram is down", "Telegram cannot reach the bot"])
async def test_nobody_times_out_while_updates_do_not_get_through(stage, trouble):
    users = stage.people(2)
    await deal(stage, users, stage.group(users))
    turn = match_of(stage, users[0]).turn
    if trouble == "Telegram is down":
        stage.telegram.faults.outage = True
    else:
        await stage.app.receiver.close()
        stage.telegram.say(users[0], users[0].private, "/help")
    await check_until(stage, cut_off=True)
    await eventually(lambda: stage.app.receiver.is_pausing)
    await stage.advance(100)
    if trouble == "Telegram is down":
        stage.telegram.faults.outage = False
    else:
        await stage.app.receiver.open()
    await check_until(stage, cut_off=False)
    await stage.settle()
    match = match_of(stage, users[0])
    assert match.turn == turn
    assert (match.deadline - stage.clock.now()).total_seconds() > 55


async def let_pass(stage, seconds):
    """Like `advance`, which would wait for the updates that are stuck."""
    for _ in range(seconds):
        limit = stage.clock.seconds() + 1
        while stage.clock.step(limit):  # noqa: ASYNC110
            await asyncio.sleep(0.004)
        await asyncio.sleep(0.004)  # calls take real time, also in a second without a timer
        for app in stage.apps:
            await app.services.tasks.idle()


async def chat_for(stage, user, seconds):
    for _ in range(seconds // 2):
        stage.telegram.say(user, user.private, "/help")
        await let_pass(stage, 2)


async def deal_for_a_tap(stage):
    """Returns the player to move, and a function that has them draw."""
    users = stage.people(2)
    group = stage.group(users)
    await deal(stage, users, group)
    user = mover(stage, users, group)
    return user, lambda: stage.telegram.press(user, panel_of(stage, user, group), "Draw")


def timeouts(stage, user):
    return sum(seat.timeouts for seat in match_of(stage, user).seats)


async def test_after_an_outage_a_tap_does_not_wait_for_telegrams_slow_retry(stage):
    stage.telegram.quirks.webhook_backs_off = True
    user, draw = await deal_for_a_tap(stage)
    [stranger] = stage.people(1, started=True)
    for app in stage.apps:
        await app.receiver.close()
    draw()
    await let_pass(stage, 80)
    for app in stage.apps:
        await app.receiver.open()
    fresh = draw()
    await chat_for(stage, stranger, 16)
    await eventually(lambda: fresh.answered_at is not None)
    assert timeouts(stage, user) == 0


async def test_a_player_whose_posts_hang_while_others_arrive_does_not_time_out(stage):
    user, draw = await deal_for_a_tap(stage)
    [stranger] = stage.people(1, started=True)
    stage.telegram.faults.hanging_posts.add(user.id)
    turn = match_of(stage, user).turn
    draw()
    await chat_for(stage, stranger, 80)
    assert timeouts(stage, user) == 0
    stage.telegram.faults.hanging_posts.clear()
    await eventually(lambda: match_of(stage, user).turn > turn)
    await check_until(stage, cut_off=False)
    assert timeouts(stage, user) == 0


async def test_a_webhook_that_another_program_deleted_is_set_again(stage, hook):
    await stage.app.bot.delete_webhook()
    await check_until(stage, cut_off=True)
    await check_until(stage, cut_off=False)
    assert (await stage.app.bot.get_webhook_info()).url == hook


async def test_an_address_that_telegram_refuses_stops_the_start(stage):
    await stage.kill()
    stage.telegram.faults.fail_next("setWebhook", error=ApiError(400, "Bad Request: bad webhook"))
    with pytest.raises(SetupError, match="MAKAO_WEBHOOK_URL"):
        await stage.start()
