from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from ladder import groups, players
from ladder.moderation import barring
from tests.harness import play
from tests.harness.stage import has_button
from tests.ladder.test_privacy import everything_stored
from tests.tgbot.calls.test_calls import calls_to, subscribed
from tests.tgbot.moderation.admins import kick
from tests.tgbot.puzzle.test_puzzle import solve
from tests.tgbot.tournaments.evening import concede, enter, organise, tap, texts
from tgbot.delivery.buttons import encode
from tgbot.matches.search_pool import Worker
from tgbot.moderation.member_actions import ImposeBar, ShowMember

DAY = 24 * 3600
BARRED = "You are barred from this group’s tables"


async def game_won_by(stage, winner, loser, group):
    await play.deal(stage, [winner, loser], group, private=True)
    await concede(stage, loser)


async def can_open_a_lobby(stage, user, group):
    await stage.say(user, group, "/play")
    has_opened = play.match_of(stage, user) is not None
    await stage.say(user, group, "/leave")
    return has_opened


async def test_every_way_to_a_table_of_the_group_is_closed_and_no_other(stage):
    anna, bela, cili = users = stage.people(3, started=True)
    group = stage.group(users)
    await game_won_by(stage, anna, bela, group)
    result = stage.find(anna, group, "Rematch")

    told = await kick(stage, anna, group, bela, "Bar for good")
    await stage.restart()

    assert told.text == "🛡 Anna barred Béla from this group’s tables and lists for good."
    assert BARRED in (await stage.say(bela, group, "/play")).text
    assert BARRED in (await stage.press(bela, result, "Rematch")).text
    assert BARRED in (await stage.say(bela, group, "/challenge Cili", mention=[cili])).text
    assert "is barred" in (await stage.say(cili, group, "/challenge Béla", mention=[bela])).text
    assert BARRED in (await stage.say(bela, group, "/tournament now")).text
    await stage.press(anna, result, "Rematch")
    assert "Béla" not in stage.find(cili, group, "Join").text
    assert BARRED in (await tap(stage, bela, group, "Join")).text
    await tap(stage, anna, group, "Add computer", "Start")
    await stage.say(cili, group, "/play")
    for label in ("Deal me in", "Another table"):
        assert BARRED in (await tap(stage, bela, group, label)).text
    assert play.match_of(stage, bela) is None
    assert await can_open_a_lobby(stage, bela, stage.group(users, "Elsewhere"))


async def test_a_bar_takes_the_seat_and_the_offers_that_they_have(stage):
    anna, bela, cili, dani = users = stage.people(4, started=True)
    group = stage.group(users)
    await play.deal(stage, [anna, bela], group, private=True)
    await stage.say(cili, group, "/play")
    await tap(stage, cili, group, "Deal me in")
    await enter(stage, dani, group, "Another table")

    await kick(stage, anna, group, dani, "Bar…", "Bar: a day")
    for member in (cili, bela):
        await kick(stage, anna, group, member, "Bar: a day")
    assert "An admin took you out." in texts(stage, bela)
    assert "Anna took Béla" not in texts(stage, anna, group)
    await concede(stage, anna)

    assert not any(play.match_of(stage, user) for user in users)


@pytest.mark.parametrize(("label", "days"), [("Bar: a day", 1), ("Bar: a month", 30)])
async def test_a_bar_ends_by_itself_even_while_the_bot_is_down(stage, label, days):
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await game_won_by(stage, bela, anna, group)
    await kick(stage, anna, group, bela, label)

    await stage.restart(down_for=days * DAY - 120)
    assert not await can_open_a_lobby(stage, bela, group)
    assert "Béla" not in (await stage.say(anna, group, "/top")).text
    await stage.restart(down_for=180)
    await stage.advance(5)

    assert await can_open_a_lobby(stage, bela, group)
    assert "Béla" in (await stage.say(anna, group, "/top")).text


async def test_admins_see_bars_and_acts_and_lifting_a_bar_restores_the_lists(stage):
    anna, bela, cili = users = stage.people(3, started=True)
    group = stage.group(users, admins=[anna, cili])
    await game_won_by(stage, bela, anna, group)

    async def is_listed():
        lists = [await stage.say(anna, group, each) for each in ("/top", "/top season")]
        return ["Béla" in each.text for each in lists]

    await kick(stage, anna, group, bela, "Bar for good")
    assert await is_listed() == [False, False]
    await stage.restart()
    settings = await stage.say(cili, group, "/settings")
    assert "Only a group’s admins" in (await stage.press(bela, settings, "Bars and")).text
    await stage.press(cili, settings, "Bars and")
    record = stage.last(cili, group)
    assert "Béla · Barred for good" in record.text
    await tap(stage, cili, group, "Béla", "Lift the bar")

    assert await is_listed() == [True, True]
    await stage.press(cili, record, "Admins’ acts")
    assert record.text.index("Cili lifted the bar on Béla.") < record.text.index("Anna barred Béla")


async def test_a_long_record_has_pages(stage):
    anna, *others = users = stage.people(10)
    group = stage.group(users)
    for member in others:
        await kick(stage, anna, group, member, "Bar for good")
    await stage.press(anna, await stage.say(anna, group, "/kick"), "Bars and")
    record = stage.last(anna, group)

    for following in ("Admins’ acts", "Barred members"):
        assert ("Juli" in record.text, "Béla" in record.text) == (True, False)
        await stage.press(anna, record, "▶")
        assert ("Béla" in record.text, has_button(record, "▶")) == (True, False)
        await stage.press(anna, record, following)


@pytest.mark.parametrize("how", ["bar", "removal"])
async def test_keeping_the_leader_out_neither_takes_their_title_nor_lets_the_admin_pass(
    make_stage, how
):
    stage = await make_stage(start=datetime(2027, 3, 31, 20, tzinfo=UTC))
    anna, bela, cili = users = stage.people(3, started=True)
    group = stage.group(users)
    for winner in (bela, bela, anna):
        await game_won_by(stage, winner, cili, group)

    if how == "bar":
        assert "whoever barred them earns no season" in (await kick(stage, anna, group, bela)).text
        await tap(stage, anna, group, "Bar: a month")
        assert "Anna earns none while" in stage.last(anna, group).text
    else:
        stage.telegram.ban(bela, group, by=anna)
        await stage.settle()
    await stage.restart()
    for _ in range(2):
        await game_won_by(stage, anna, cili, group)
    assert "Anna: no season points while" in stage.find(anna, group, "Rematch").text
    await stage.restart(down_for=DAY)

    assert "🥇 Béla" in stage.last(anna, group).text
    assert "Béla · March 2027" in (await stage.say(anna, group, "/champions")).text


@pytest.mark.parametrize(("wins", "lifted"), [(2, False), (1, True)])
async def test_an_admin_earns_points_if_far_ahead_or_once_the_bar_is_lifted(stage, wins, lifted):
    anna, bela, cili = users = stage.people(3, started=True)
    group = stage.group(users)
    for winner in [bela, *[anna] * wins]:
        await game_won_by(stage, winner, cili, group)

    question = await kick(stage, anna, group, bela)
    assert ("earns no season points" in question.text) == lifted
    await stage.press(anna, question, "Bar for good")
    if lifted:
        await kick(stage, anna, group, bela, "Lift the bar")
    await game_won_by(stage, anna, cili, group)

    assert "Season: Anna +2" in stage.find(anna, group, "Rematch").text


async def test_a_barred_regular_is_left_out_of_tournaments_until_the_bar_ends(stage):
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await organise(stage, anna, group, "daily 20:00")
    await enter(stage, bela, group, "Every time")

    await kick(stage, anna, group, bela, "Bar for good")
    await stage.restart()

    assert "An admin has barred you" in texts(stage, bela)
    assert BARRED in (await tap(stage, bela, group, "Sign up")).text
    await stage.advance(DAY)
    assert "Béla" not in stage.find(anna, group, "Sign up").text
    await kick(stage, anna, group, bela, "Lift the bar")
    await stage.advance(DAY)
    assert "Béla" in stage.find(anna, group, "Sign up").text


async def test_a_barred_member_is_not_called(stage):
    anna, bela, cili, group = await subscribed(stage, 3)
    await kick(stage, anna, group, bela, "Bar: a day")

    await stage.say(anna, group, "/play")
    await stage.advance(5)

    assert (len(calls_to(stage, bela)), len(calls_to(stage, cili))) == (0, 1)


async def test_a_barred_member_is_not_among_the_solvers(stage, monkeypatch):
    monkeypatch.setattr(Worker, "start", lambda _: ThreadPoolExecutor(1))
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    puzzle = await stage.say(bela, group, "/puzzle polish")
    await solve(stage, bela)

    await kick(stage, anna, group, bela, "Bar: a day")
    assert "Béla" not in puzzle.text
    await kick(stage, anna, group, bela, "Lift the bar")
    assert "Solved by Béla" in puzzle.text


async def test_a_barred_member_is_forgotten_and_still_barred_if_they_return(stage):
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await game_won_by(stage, anna, bela, group)
    stage.telegram.faults.flood(group, seconds=50)  # so that the announcement stays owed
    ids = [stage.read(players.known, user.id).id for user in users]
    group_id = stage.read(groups.info_at, group.id).id
    await stage.write(barring.impose, group_id, None, *ids, barring.Term.FOR_GOOD)

    await stage.press(bela, await stage.say(bela, bela.private, "/forget"), "Forget me")

    stored = stage.read(everything_stored)
    assert not any(each in stored for each in (str(bela.id), "Béla", "u00e9la"))
    await stage.restart(down_for=60)
    await stage.until(lambda: "Anna barred Former player" in texts(stage, anna, group))
    await stage.restart(down_for=40 * DAY)
    assert not await can_open_a_lobby(stage, bela, group)


async def test_a_double_tap_bars_once_and_no_admin_or_stranger_is_barred(stage):
    anna, bela, cili, stranger = stage.people(4, started=True)
    group = stage.group([anna, bela, cili], admins=[anna, cili])
    question = await kick(stage, anna, group, bela)
    button = question.button("Bar: a day")
    assert "Only a group’s admins" in (await stage.press(bela, question, button)).text
    for _ in ("a tap", "and another"):
        await stage.press(anna, question, button)
    assert texts(stage, anna, group).count("Anna barred Béla") == 1

    await kick(stage, anna, group, cili)
    assert (await tap(stage, anna, group, "Bar: a day")).text == "An admin cannot be barred."
    await stage.say(stranger, stranger.private, "/me")
    strangers_id = stage.read(players.known, stranger.id).id
    for action in (ShowMember(strangers_id), ImposeBar(strangers_id, "day"), ShowMember(999)):
        press = await stage.answered(stage.telegram.send_data(anna, question, encode(action)))
        assert press.text == "That player is not in this group."
