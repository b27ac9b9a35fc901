from datetime import timedelta

import pytest

from ladder import groups, players
from ladder.calls import wishes
from tests.harness import play
from tests.harness.clock import START
from tests.harness.company import seated_with, sit_aside, tap, win_a_game

HOUR = 3600


def calls_to(stage, user):
    return [m for m in stage.seen(user, user.private) if "A lobby has opened" in m.text]


async def subscribed(stage, count=2):
    """Everyone but the first has asked to be called, on a lobby that is closed again."""
    host, *others = users = stage.people(count)
    group = stage.group(users)
    await stage.say(host, group, "/play")
    for user in others:
        await tap(stage, user, group, "Call me")
    await stage.say(host, group, "/stop")
    return *users, group


async def open_and_close(stage, host, group):
    await stage.say(host, group, "/play")
    await stage.say(host, group, "/stop")


async def test_a_newcomer_asks_is_called_after_a_restart_and_plays_from_the_call(stage):
    anna, bela, group = await subscribed(stage)
    assert "only from 08:00 to 22:00 (UTC)" in stage.last(bela, bela.private).text
    assert not calls_to(stage, bela)
    await stage.restart()

    await stage.say(anna, group, "/play polish")
    (call,) = calls_to(stage, bela)
    assert "Card night · Polish" in call.text
    assert (await stage.press(bela, call, "Join")).text == "You have a seat."
    await tap(stage, anna, group, "Start")

    assert seated_with(stage, bela) == ["Anna", "Béla"]
    assert play.panel_of(stage, bela)


async def test_calls_are_an_hour_apart_even_through_a_stop_and_a_restart(stage):
    anna, bela, group = await subscribed(stage)
    await stage.say(anna, group, "/play")
    await tap(stage, bela, bela.private, "Stop calling me")
    assert "at most once an hour" in (await tap(stage, bela, group, "Call me")).text
    await stage.say(anna, group, "/stop")

    await stage.restart(down_for=HOUR - 60)
    await open_and_close(stage, anna, group)
    assert not calls_to(stage, bela)  # the first now says that calls are stopped
    await stage.restart(down_for=60)
    await open_and_close(stage, anna, group)
    assert len(calls_to(stage, bela)) == 1

    await tap(stage, bela, bela.private, "Stop calling me")
    await stage.restart(down_for=HOUR)
    await open_and_close(stage, anna, group)
    assert not calls_to(stage, bela)


@pytest.mark.parametrize(
    ("zone", "hours_later", "calls"),
    [
        ("Europe/Budapest", 2.9, 1),
        ("Europe/Budapest", 3, 0),
        ("Asia/Tokyo", 4.9, 0),
        ("Asia/Tokyo", 5, 1),
    ],
)
async def test_nobody_is_called_at_night_in_the_groups_zone(make_stage, zone, hours_later, calls):
    stage = await make_stage(start=START + timedelta(hours=hours_later))
    anna, bela, group = await subscribed(stage)
    await stage.write(groups.update, stage.read(groups.info_at, group.id).id, time_zone=zone)

    await stage.say(anna, group, "/play")

    assert len(calls_to(stage, bela)) == calls


@pytest.mark.parametrize("hidden", [False, True])
async def test_nobody_who_has_left_or_sits_in_the_group_is_called(stage, hidden):
    anna, bela, cili, dani, emil, group = await subscribed(stage, 5)
    if hidden:
        stage.telegram.hide_members(group)
    await stage.kill()
    stage.telegram.leave(cili, group)
    await stage.start()

    await play.deal(stage, [bela, dani], group)
    assert [len(calls_to(stage, user)) for user in (bela, cili, dani, emil)] == [0, 0, 1, 1]
    await stage.restart(down_for=HOUR)
    await sit_aside(stage, [anna, emil], group)

    assert [len(calls_to(stage, user)) for user in (bela, cili, dani, emil)] == [0, 0, 1, 2]


async def test_a_lobby_that_opened_just_before_a_kill_still_calls(stage):
    anna, bela, group = await subscribed(stage)
    stage.app.services.timekeeper.stop()
    await stage.say(anna, group, "/play")
    assert not calls_to(stage, bela)

    await stage.restart()
    await stage.restart()

    assert len(calls_to(stage, bela)) == 1


async def test_a_result_offers_calls_but_not_to_outsiders_or_the_forgotten(stage):
    anna, bela, cili = stage.people(3)
    group, (stranger,) = stage.group([anna, bela, cili]), stage.people(1)
    await play.deal(stage, [anna, bela], group)
    await win_a_game(stage, [anna, bela], group)
    link = (await tap(stage, cili, group, "Call me")).url
    for url in (link, link + "9" * 12, link + "x"):
        assert "Only members" in (await stage.follow(stranger, url)).text
    player = stage.read(players.known, cili.id)
    assert stage.read(lambda session: session.get(wishes.CallWish, (1, player.id)))

    await stage.press(cili, await stage.say(cili, cili.private, "/forget"), "Forget me")
    await stage.say(anna, group, "/play")

    assert not stage.read(lambda session: session.get(wishes.CallWish, (1, player.id)))
    assert not calls_to(stage, cili) + calls_to(stage, stranger)


async def test_a_call_read_after_the_deal_offers_the_next_game_and_another_table(stage):
    anna, bela, cili, dani, group = await subscribed(stage, 4)
    await play.deal(stage, [anna, bela], group)
    await stage.restart()

    for user, way_in in ((cili, "Deal me in next"), (dani, "Another table")):
        await tap(stage, user, user.private, "Join")
        assert "Card night · Hungarian\nA game has begun" in stage.last(user, user.private).text
        await tap(stage, user, user.private, way_in)
    await win_a_game(stage, [anna, bela], group)

    assert (seated_with(stage, cili), play.match_of(stage, cili).is_aside) == (["Cili"], False)
    assert (seated_with(stage, dani), play.match_of(stage, dani).is_aside) == (["Dani"], True)


async def test_a_call_to_a_closed_lobby_offers_the_one_that_came_within_the_hour(stage):
    anna, bela, group = await subscribed(stage)
    await open_and_close(stage, anna, group)
    (call,) = calls_to(stage, bela)
    assert "over" in (await stage.press(bela, call, "Join")).text
    await stage.say(anna, group, "/play polish")

    await stage.press(bela, call, "Join")
    assert "Polish\nYou are too late for that lobby" in stage.last(bela, bela.private).text
    assert not seated_with(stage, bela)
    await tap(stage, bela, bela.private, "Join")

    assert seated_with(stage, bela) == ["Anna", "Béla"]


async def test_a_call_to_a_closed_lobby_offers_to_open_a_new_one(stage):
    anna, bela, group = await subscribed(stage)
    await open_and_close(stage, anna, group)
    (call,) = calls_to(stage, bela)

    await stage.press(bela, call, "Join")
    await tap(stage, bela, bela.private, "Open a new lobby")

    assert "1. Béla · host" in stage.find(anna, group, "Join").text
    assert (await stage.press(bela, call, "Join")).text == "You have a seat."


async def test_an_old_call_shows_nothing_to_someone_who_has_left_the_group(stage):
    anna, bela, group = await subscribed(stage)
    await open_and_close(stage, anna, group)
    (call,) = calls_to(stage, bela)
    stage.telegram.leave(bela, group)
    await stage.say(anna, group, "/play")

    assert "Only members" in (await stage.press(bela, call, "Join")).text
    assert stage.last(bela, bela.private) is call
