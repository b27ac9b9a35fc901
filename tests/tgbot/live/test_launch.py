"""Who has opened the page."""

from urllib.parse import quote

import pytest

from ladder import players
from tests.harness.live import connect, hello, refusal
from tests.ladder.test_privacy import everything_stored
from tgbot.live import limits
from tgbot.live.launch import verify
from tgbot.sandbox import Telegram
from tgbot.sandbox.launch import launch_data

# From aiogram's tests, so that the bot and the sandbox cannot be wrong in the same way.
SIGNED = (
    "auth_date=1650385342&user=%7B%22id%22%3A42%2C%22first_name%22%3A%22Test%22%7D&query_id=test"
    "&hash=46d2ea5e32911ec8d30999b56247654460c0d20949b6277af519e76271182803"
)


@pytest.fixture
async def stage(make_stage):
    return await make_stage(live=True)


def test_data_that_another_library_has_signed_is_read():
    launch = verify(SIGNED, "42:TEST")
    assert (launch.user.id, launch.user.full_name, launch.signed_at) == (42, "Test", 1650385342)
    assert verify(SIGNED, "42:OTHER") is None


@pytest.mark.parametrize(
    "data",
    [
        SIGNED.replace("%3A42", "%3A43"),
        SIGNED.replace("1650385342", "1950385342"),
        SIGNED.replace("&query_id=test", ""),
        SIGNED + "&user=" + quote('{"id":43,"first_name":"Test"}'),
        SIGNED + "&start_param=",
        SIGNED.partition("&hash")[0],
        SIGNED[:-1] + "é",
        SIGNED + "&x=\ud800",
        "",
        "&&=",
    ],
)
def test_any_change_to_the_data_voids_it(data):
    assert verify(data, "42:TEST") is None


async def test_a_hello_that_telegram_did_not_sign_gets_nothing_and_stores_nothing(stage):
    (anna,) = stage.people(1)
    of_another_bot = launch_data(Telegram(stage.clock.timestamp, "1:other"), anna)
    for launch in (of_another_bot, "", None, {"user": anna.id}):
        assert "from the bot" in await refusal(stage, anna, launch=launch)
    assert anna.name not in stage.read(everything_stored)


async def test_launch_data_lasts_a_day(stage):
    (anna,) = stage.people(1)
    launch = hello(stage, anna)["launch"]
    assert await refusal(stage, anna, launch=launch) is None
    await stage.restart(down_for=limits.LAUNCH_SECONDS - 5)
    assert await refusal(stage, anna, launch=launch) is None
    await stage.advance(10)
    assert "open for too long" in await refusal(stage, anna, launch=launch)


async def test_the_bot_writes_only_to_a_newcomer_who_has_allowed_it(stage):
    anna, bela = *stage.people(1), *stage.people(1, started=True)
    for user in (anna, bela):
        assert await refusal(stage, user) is None
    assert [stage.read(players.known, user.id).reachable for user in (anna, bela)] == [False, True]

    stage.telegram.allow_writing(anna)
    await stage.settle()
    assert stage.read(players.known, anna.id).reachable


async def test_forget_closes_the_sockets_and_an_old_page_does_not_bring_the_name_back(stage):
    (anna,) = stage.people(1)
    launch = hello(stage, anna)["launch"]
    async with connect(stage, anna, launch=launch) as page:
        await page.receive()
        await stage.advance(600)
        await stage.press(anna, await stage.say(anna, anna.private, "/forget"), "Forget me")
        farewell = await page.receive("refused")
        assert "erased" in farewell["text"]
        assert not farewell["retry"]
        assert await page.receive() is None
    assert await refusal(stage, anna, launch=launch)
    assert anna.name not in stage.read(everything_stored)


async def test_a_page_that_was_offline_during_forget_does_not_bring_the_name_back(stage):
    (anna,) = stage.people(1)
    launch = hello(stage, anna)["launch"]
    assert await refusal(stage, anna, launch=launch) is None
    assert await refusal(stage, anna, launch=launch, again=True) is None
    await stage.press(anna, await stage.say(anna, anna.private, "/forget"), "Forget me")
    assert "erased" in await refusal(stage, anna, launch=launch, again=True)
    assert anna.name not in stage.read(everything_stored)


async def test_a_refusal_is_in_the_users_language(stage):
    (anna,) = stage.people(1, language_code="hu")
    assert await refusal(stage, anna, start="guess") == "Ez a link nem vezet asztalhoz."


async def test_a_page_of_another_build_is_told_to_reload(stage):
    async with connect(stage, *stage.people(1), build="older") as page:
        assert [await page.receive(), await page.receive()] == [{"type": "reload"}, None]
