"""A game in hand blocks nobody."""

import pytest

from tests.harness import play
from tests.harness.company import mentions, seated_with, sit_aside, tap, win_a_game


@pytest.fixture
async def club(stage):
    """Anna and Béla play. Cili, Dani, Emil and Flóra have never opened the private chat."""
    users = stage.people(6)
    group = stage.group(users, admins=users[-1:])
    await play.deal(stage, users[:2], group)
    return *users, group


async def test_those_who_wait_are_seated_and_mentioned_below_the_result(stage, club):
    anna, bela, cili, dani, emil, flora, group = club
    calls = len(stage.telegram.calls)
    for user in (dani, cili, dani, emil, flora):
        press = await tap(stage, user, group, "Deal me in next")
    assert "Waiting so far: 4" in press.text
    assert not [
        call
        for call in list(stage.telegram.calls)[calls:]
        if call.method.startswith(("send", "edit"))
    ]
    assert "no longer waits" in (await stage.say(emil, group, "/leave")).text
    stage.telegram.leave(flora, group)
    await stage.restart()

    await win_a_game(stage, [anna, bela], group)

    result, lobby = stage.seen(emil, group)[-2:]
    assert "Anna wins" in result.text
    assert lobby.text.endswith("1. Dani · host\n2. Cili")
    assert [mentions(lobby, user) for user in (cili, dani, anna)] == [True, True, False]
    await stage.press(dani, lobby, "Start")
    await play.open_hand(stage, cili, group)
    assert play.panel_of(stage, cili, group)


async def test_whoever_has_found_another_table_waits_no_longer(stage, club):
    anna, bela, cili, dani, *_, group = club
    await tap(stage, cili, group, "Deal me in next")
    await sit_aside(stage, [cili, dani], group)

    await win_a_game(stage, [anna, bela], group)

    assert not stage.find(cili, group, "Join")


async def test_another_table_is_played_in_private_and_rated_in_the_group(stage, club):
    anna, _, cili, dani, *_, group = club
    sign = await sit_aside(stage, [cili, dani], group)
    assert "Cili – Dani" in sign.text
    edits = sign.edits
    for _ in range(4):
        await play.tap_once(stage, [cili, dani])
    assert sign.edits == edits
    await stage.restart()

    await win_a_game(stage, [cili, dani])

    assert sign.deleted
    for chat in (group, dani.private):
        assert "🥇 Cili · 1520 (+20)" in stage.last(dani, chat).text
    assert "Cili" in (await stage.say(anna, group, "/top")).text
    assert seated_with(stage, anna) == ["Anna", "Béla"]


async def test_nobody_is_seated_where_their_cards_could_not_reach_them(stage, club):
    *_, cili, dani, _, _, group = club
    offer = await stage.say(cili, group, "/play polish")
    link = (await stage.press(cili, offer, "Another table")).url
    assert not seated_with(stage, cili)
    await stage.follow(cili, link)
    lobby = stage.find(dani, group, "Join")
    assert lobby.text.startswith("🃏 Makaó · Polish")

    link = (await stage.press(dani, lobby, "Join")).url
    assert seated_with(stage, cili) == ["Cili"]
    (stranger,) = stage.people(1)
    assert "Only members" in (await stage.follow(stranger, link)).text
    await stage.follow(dani, link)
    await tap(stage, cili, cili.private, "Start")

    assert play.panel_of(stage, dani)


async def test_everyone_who_asks_meets_in_one_lobby_and_the_offer_goes_with_the_game(stage, club):
    anna, bela, cili, dani, emil, _, group = club
    first = await stage.say(cili, group, "/play")
    offer = await stage.say(dani, group, "/play")
    assert first.deleted
    for user in (cili, dani, cili):
        await tap(stage, user, group, "Another table")

    assert (await stage.say(emil, group, "/play")).text.endswith("1. Cili · host\n2. Dani")
    await stage.restart()
    await win_a_game(stage, [anna, bela], group)
    assert offer.deleted


async def test_commands_find_the_senders_table_and_ask_where_that_is_unclear(stage, club):
    anna, _, cili, dani, emil, admin, group = club
    await sit_aside(stage, [cili, dani], group)
    await stage.restart()

    assert "no seat" in (await stage.say(emil, group, "/leave")).text
    assert "several tables" in (await stage.say(admin, group, "/stop")).text
    await stage.say(admin, group, "/table")
    sign, board = stage.seen(admin, group)[-2:]
    assert ("Cili – Dani" in sign.text, "On the pile" in board.text) == (True, True)
    await stage.press(admin, await stage.say(admin, group, "/stop", reply_to=sign), "Stop the game")
    assert "stopped" in stage.last(dani, dani.private).text

    await sit_aside(stage, [cili, dani], group)
    await stage.press(dani, await stage.say(dani, group, "/leave"), "Resign")
    assert "Dani · resigned" in stage.last(emil, group).text

    sign = await sit_aside(stage, [cili, anna], group)
    assert "several tables" in (await stage.say(anna, group, "/leave")).text
    await stage.press(anna, await stage.say(anna, group, "/leave", reply_to=sign), "Resign")
    assert seated_with(stage, anna) == ["Anna", "Béla"]


async def test_a_rematch_calls_the_same_players_by_name_until_they_sit(stage, club):
    anna, bela, *_, group = club
    await win_a_game(stage, [anna, bela], group)
    await tap(stage, anna, group, "Rematch")
    await stage.restart()

    lobby = stage.find(bela, group, "Join")
    assert "Rematch! Béla: tap Join" in lobby.text
    assert mentions(lobby, bela)
    await stage.press(bela, await stage.say(bela, bela.private, "/forget"), "Forget me")
    assert "Béla" not in lobby.text


async def test_a_rematch_seats_nobody_in_the_lobby_of_others(stage, club):
    anna, bela, cili, *_, group = club
    await win_a_game(stage, [anna, bela], group)
    await stage.say(cili, group, "/play polish")

    assert "already a table" in (await tap(stage, anna, group, "Rematch")).text
    assert not seated_with(stage, anna)
    await tap(stage, anna, group, "Another table")
    await tap(stage, bela, group, "Rematch")

    assert (seated_with(stage, bela), seated_with(stage, cili)) == (["Anna", "Béla"], ["Cili"])
    match = play.match_of(stage, bela)
    assert (match.rules.name, match.is_aside, match.rated) == ("hungarian", True, True)


async def test_the_rematch_of_another_table_is_asked_for_in_private_and_stays_aside(stage, club):
    *_, cili, dani, _, _, group = club
    await sit_aside(stage, [cili, dani], group)
    await win_a_game(stage, [cili, dani])

    for user in (dani, cili):
        await tap(stage, user, user.private, "Rematch")
    await tap(stage, dani, dani.private, "Start")

    assert play.match_of(stage, cili).is_aside
    assert play.panel_of(stage, cili)
