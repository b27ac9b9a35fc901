"""The buttons that lead to the live table."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.harness.live import refusal, start_parameter
from tests.harness.play import deal, match_of, open_table, panel_of
from tests.harness.stage import has_button
from tests.tgbot.tournaments.evening import resign
from tgbot.runtime.settings import Settings

OPEN = "Open the table"


@pytest.fixture
async def stage(make_stage):
    return await make_stage(live=True)


async def opens(stage, user, message):
    """The start parameter of the page that the button opens, once that has been let in."""
    button = message.button(OPEN)
    url = urlsplit(stage.telegram.open_app(user, button.web_app or button.url))
    (start,) = parse_qs(url.query)["tgWebAppStartParam"]
    (launch,) = parse_qs(url.fragment)["tgWebAppData"]
    assert await refusal(stage, user, launch=launch, start=start) is None
    return start


async def test_a_lobby_a_board_a_private_panel_and_an_ending_open_their_match(stage):
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    lobby = await open_table(stage, users, group)
    match = start_parameter(stage, match_of(stage, anna).id)
    assert await opens(stage, bela, lobby) == match
    await stage.press(anna, lobby, "Start")
    board = stage.find(anna, group, "My hand")
    assert await opens(stage, bela, board) == match
    await stage.follow(bela, board.button("Play in private").url)
    assert await opens(stage, bela, panel_of(stage, bela)) == match
    await resign(stage, bela)
    for chat in (group, bela.private):
        assert await opens(stage, bela, stage.find(bela, chat, "Record")) == match


async def test_the_button_shares_a_row_with_a_lone_one(stage):
    (anna,) = stage.people(1)
    await stage.say(anna, anna.private, "/play")
    assert [button.label for button in panel_of(stage, anna).rows[-1]] == ["Skip the lesson", OPEN]


async def test_without_the_registration_the_way_leads_through_the_private_chat(stage):
    stage.telegram.main_web_app = None
    await stage.restart()
    anna, bela = users = stage.people(2)
    lobby = await open_table(stage, [anna], stage.group(users))
    link = lobby.button(OPEN).url
    pointer = await stage.follow(bela, link)
    assert await opens(stage, bela, pointer) == start_parameter(stage, match_of(stage, anna).id)
    assert "no table" in (await stage.follow(bela, link[:-1])).text

    await stage.restart(public_url=None)
    assert "switched off" in (await stage.follow(bela, link)).text
    assert not has_button(stage.find(anna, lobby.chat, "Join"), OPEN)


async def test_the_menu_button_comes_and_goes_with_the_setting(stage):
    assert stage.telegram.menu_button["web_app"] == {"url": stage.public_url}
    await stage.restart(public_url=None)
    assert stage.telegram.menu_button == {"type": "commands"}


async def test_a_bot_that_never_had_a_live_table_says_nothing_of_it(make_stage):
    stage = await make_stage()
    users = stage.people(2)
    await deal(stage, users, stage.group(users), private=True)
    assert not [call for call in stage.telegram.calls if "Menu" in call.method or OPEN in str(call)]


def test_telegram_itself_is_never_sent_a_button_to_plain_http():
    assert not Settings(public_url="http://127.0.0.1:8080").offers_live_table
    assert Settings(public_url="https://example.org").offers_live_table
