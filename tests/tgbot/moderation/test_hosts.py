from contextlib import AsyncExitStack

import pytest

from ladder import players
from tests.harness import play
from tests.harness.table_socket import TableSocket
from tests.tgbot.moderation.admins import kick
from tests.tgbot.tournaments.evening import concede, enter, tap, texts
from tgbot.live.audience import Audience
from tgbot.live.refusals import TurnedAwayError


def seated(stage, user):
    return [seat.person.name for seat in play.match_of(stage, user).seats]


@pytest.fixture
async def stage(make_stage):
    return await make_stage(live=True)


@pytest.fixture
async def table(stage):
    """Béla hosts Cili and Dani. Anna is the admin, and Emil has no seat."""
    users = stage.people(5, started=True)
    group = stage.group(users)
    return *users, group, await play.open_table(stage, users[1:4], group)


async def test_a_host_unseats_a_guest_who_cannot_return_but_is_offered_another_table(stage, table):
    anna, bela, cili, dani, _, group, lobby = table
    assert "Only the host" in (await stage.press(cili, lobby, "Who may sit")).text
    await stage.press(bela, lobby, "Who may sit")
    assert "Only the host" in (await stage.press(cili, lobby, "✕ Dani")).text

    await stage.press(bela, lobby, "✕ Dani")
    told = stage.last(anna, group)
    await stage.restart()

    assert (told.text, told.is_silent) == ("🛡 Béla took Dani out of the lobby.", True)
    assert "You were taken out" in (await tap(stage, dani, group, "Join")).text
    await stage.say(dani, group, "/play")
    await enter(stage, dani, group, "Another table")
    assert (seated(stage, bela), seated(stage, dani)) == (["Béla", "Cili"], ["Dani"])


async def test_a_closed_lobby_takes_no_newcomer_until_it_is_opened(stage, table):
    _, bela, _, _, emil, group, lobby = table
    await tap(stage, bela, group, "Who may sit", "Close to newcomers", "Done")
    await stage.restart()

    assert "🔒 Closed to newcomers" in lobby.text
    assert "closed to newcomers" in (await stage.press(emil, lobby, "Join")).text
    offer = await stage.say(emil, group, "/play")
    assert [button.label for button in offer.buttons] == ["Another table"]
    await tap(stage, bela, group, "Who may sit", "Open to newcomers")
    await tap(stage, emil, group, "Sit there")
    assert seated(stage, bela) == ["Béla", "Cili", "Dani", "Emil"]


async def test_the_command_serves_the_host_and_an_admin_and_nobody_else(stage, table):
    anna, bela, cili, dani, _, group, _ = table
    assert "Only an admin can do that" in (await kick(stage, cili, group, dani)).text

    await kick(stage, bela, group, dani)
    await kick(stage, anna, group, bela)

    assert seated(stage, cili) == ["Cili"]
    assert "Anna took Béla out of the lobby." in texts(stage, cili, group)


async def test_what_was_meant_for_the_lobby_takes_nobody_out_after_the_deal(stage, table):
    anna, bela, _, dani, _, group, lobby = table
    question = await kick(stage, anna, group, dani, disguise="anonymous admin")
    await stage.press(bela, lobby, "Who may sit")
    unseat = lobby.button("✕ Dani")
    await stage.press(bela, lobby, "Start")

    assert (await stage.press(bela, lobby, unseat)).text == "The cards are dealt."
    assert (await stage.press(anna, question, "Take out")).text == "The cards are dealt."
    assert "Only an admin can do that" in (await kick(stage, bela, group, dani)).text
    assert not any(seat.departure for seat in play.match_of(stage, bela).seats)


async def test_the_live_table_has_the_same_buttons_and_refusals(stage, table):
    _, bela, _, dani, emil, _, _ = table
    match_id = play.match_of(stage, bela).id
    async with AsyncExitStack() as stack:
        host, guest, newcomer = [
            await TableSocket.open(stack, stage, user, match_id) for user in (bela, dani, emil)
        ]
        join = newcomer.view["panel"]["buttons"][0]["send"]["data"]

        for label in ("Who may sit", "✕ Dani", "Close to newcomers"):
            await host.press(label)

        assert (await guest.labels(), await newcomer.labels()) == ([], [])
        assert "You were taken out" in str(guest.view["panel"])
        assert "You were taken out" in (await guest.ask("press", data=join))["text"]
        assert "closed to newcomers" in (await newcomer.ask("press", data=join))["text"]
    assert seated(stage, bela) == ["Béla", "Cili"]


async def test_a_kicked_player_sends_the_table_no_more_reactions(stage, table):
    anna, bela, _, dani, _, group, lobby = table
    await stage.press(bela, lobby, "Start")
    async with AsyncExitStack() as stack:
        pest = await TableSocket.open(stack, stage, dani, play.match_of(stage, dani).id)

        await kick(stage, anna, group, dani, "Take out of the game")

        assert "no seat" in (await pest.ask("react", reaction=0))["text"]


async def test_an_ex_member_finishes_a_tournament_but_sees_nothing_else_of_the_group(stage):
    anna, *others = users = stage.people(4, started=True)
    group = stage.group(users)
    await stage.say(anna, group, "/tournament now swiss")
    for user in users:
        await enter(stage, user, group, "Ready")
    await stage.advance(181)
    annas = play.match_of(stage, anna).id
    pest = next(each for each in others if play.match_of(stage, each).id != annas)

    stage.telegram.ban(pest, group, by=anna)
    await stage.settle()
    await concede(stage, anna)

    assert play.panel_of(stage, pest)
    assert "Anna" not in (await stage.say(pest, pest.private, "/top group")).text
    person = stage.read(players.known, pest.id)
    with pytest.raises(TurnedAwayError):
        await Audience(stage.app.services).admit(pest.id, person, annas)
