"""A challenge link leads to the same kind of table as an invitation in any chat."""

import re

import pytest

from ladder.invitations import links
from tests.harness import play
from tests.harness.company import seated_with, tap, win_a_game


async def link_of(stage, user, words=""):
    message = await stage.say(user, user.private, f"/challenge {words}".strip())
    return re.search(r"https://\S+", message.text)[0]


async def accept(stage, user, url):
    return await stage.press(user, await stage.follow(user, url), "Accept")


def calls(stage, user):
    return [each for each in stage.seen(user, user.private) if "has accepted" in each.text]


async def test_a_link_seats_a_newcomer_with_its_maker_for_an_unrated_game_and_a_rematch(stage):
    anna, bela = users = stage.people(2)
    url = await link_of(stage, anna)
    await stage.restart()
    invitation = await stage.follow(bela, url)
    await tap(stage, anna, anna.private, "Best of 3")
    assert "just changed" in (await stage.press(bela, invitation, "Accept")).text
    assert invitation.text == "⚔️ Anna challenges you!\nHungarian · Best of 3 · Unrated"
    await stage.press(bela, invitation, "Accept")
    assert "Unrated · Best of 3" in stage.last(anna, anna.private).text
    await tap(stage, anna, anna.private, "Start")

    for _ in range(2):
        await win_a_game(stage, users)
    assert "2 wins" in stage.last(anna, anna.private).text
    assert "1520" not in stage.last(anna, anna.private).text
    for user in users:
        await tap(stage, user, user.private, "Rematch")

    assert seated_with(stage, bela) == ["Anna", "Béla"]
    assert play.match_of(stage, bela).best_of == 3


async def test_the_maker_of_an_older_link_is_called_once_and_not_seated_unasked(stage):
    anna, bela, cili = stage.people(3)
    url = await link_of(stage, anna, "polish")
    await stage.restart(down_for=links.MAKER_PRESENT_FOR.total_seconds())
    for friend in (bela, bela, cili):
        await accept(stage, friend, url)
    (call,) = calls(stage, anna)
    assert "Béla" in call.text
    assert not seated_with(stage, anna)

    await stage.restart()
    await stage.press(anna, call, "Join")

    assert seated_with(stage, anna) == ["Anna", "Béla", "Cili"]
    assert play.match_of(stage, bela).rules.name == "polish"


async def test_whoever_keeps_accepting_and_leaving_calls_the_maker_once(stage):
    anna, bela = stage.people(2)
    url = await link_of(stage, anna)
    await stage.advance(links.MAKER_PRESENT_FOR.total_seconds())
    for _ in range(3):
        await accept(stage, bela, url)
        await tap(stage, bela, bela.private, "Leave")
    assert len(calls(stage, anna)) == 1


async def test_a_link_opens_another_lobby_while_its_first_table_plays(stage):
    anna, bela, cili = stage.people(3)
    url = await link_of(stage, anna)
    await accept(stage, bela, url)
    await tap(stage, anna, anna.private, "Start")
    assert (await accept(stage, bela, url)).text == "Your match has begun."
    await accept(stage, cili, url)
    assert (seated_with(stage, cili), len(calls(stage, anna))) == (["Cili"], 1)


@pytest.mark.parametrize("way", ["cancelled", "forgotten", "expired"])
async def test_a_link_stops_working(stage, way):
    anna, bela = stage.people(2)
    url = await link_of(stage, anna)
    assert "Your challenge link" in (await stage.follow(anna, url)).text
    await stage.restart(down_for=600)
    await accept(stage, bela, url)
    waiting = stage.find(bela, bela.private, "Leave")

    if way == "cancelled":
        await tap(stage, anna, anna.private, "Cancel the link")
    elif way == "forgotten":
        await stage.press(anna, await stage.say(anna, anna.private, "/forget"), "Forget me")
        assert "Anna" not in waiting.text
    else:
        await stage.restart(down_for=links.LASTS.total_seconds())
        await stage.advance(15 * 60)

    assert not waiting.buttons
    assert "no longer works" in (await stage.follow(bela, url)).text


def calls_back(stage, user):
    return [each for each in stage.seen(user, user.private) if "your table again" in each.text]


async def test_a_pest_who_came_and_went_does_not_silence_the_next_friend(stage):
    anna, pest, cili = stage.people(3)
    url = await link_of(stage, anna)
    await stage.advance(links.MAKER_PRESENT_FOR.total_seconds())
    for user in (pest, cili, pest, cili):
        await accept(stage, user, url)
        await tap(stage, user, user.private, "Leave")
    assert [call.text.split()[1] for call in calls(stage, anna)] == ["Béla", "Cili"]


async def test_a_maker_who_has_begun_a_timed_game_is_called_and_not_seated(stage):
    anna, bela, cili = stage.people(3, started=True)
    url = await link_of(stage, anna)
    await play.deal(stage, [anna, cili], stage.group([anna, cili]))
    await accept(stage, bela, url)
    assert (seated_with(stage, bela), len(calls(stage, anna))) == (["Béla"], 1)


async def test_a_friend_who_waited_in_vain_is_called_when_the_maker_comes_next_morning(stage):
    anna, bela = stage.people(2)
    url = await link_of(stage, anna)
    await stage.advance(links.MAKER_PRESENT_FOR.total_seconds())
    await accept(stage, bela, url)
    await stage.advance(15 * 60 + 1)
    await stage.restart(down_for=8 * 3600)
    await tap(stage, anna, anna.private, "Join")
    (call,) = calls_back(stage, bela)
    await stage.press(bela, call, "Join")
    assert seated_with(stage, bela) == ["Anna", "Béla"]


async def test_a_rematch_calls_once_though_the_link_was_used_since_and_not_after_an_hour(stage):
    anna, bela, cili = stage.people(3)
    url = await link_of(stage, anna)
    await accept(stage, bela, url)
    await tap(stage, anna, anna.private, "Start")
    await win_a_game(stage, [anna, bela])
    ending = stage.find(bela, bela.private, "Rematch")
    await accept(stage, cili, url)
    await tap(stage, cili, cili.private, "Leave")
    for _ in range(3):
        await stage.press(bela, ending, "Rematch")
        await tap(stage, bela, bela.private, "Leave")
    assert len(calls_back(stage, anna)) == 1

    await stage.restart(down_for=3601)
    assert "within an hour" in (await stage.press(bela, ending, "Rematch")).text
    assert not seated_with(stage, bela)
