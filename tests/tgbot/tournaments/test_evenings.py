from random import Random

import pytest

from ladder.ratings import ladders, stored
from tests.harness.play import match_of, mover, panel_of, tap_once
from tests.tgbot.tournaments.evening import (
    enter,
    let_the_first_win,
    organise,
    resign,
    tap,
    texts,
    wait_for,
)

BREAK = 21


async def test_a_weekly_tournament_runs_three_weeks_across_the_clock_change(stage):
    users = anna, bela, cili = stage.people(3)
    group = stage.group(users)
    await wait_for(stage, "2027-03-18T12:00")
    await organise(stage, anna, group, "knockout duels, Hungarian, every Friday at 20:00")

    async def start_at(day, hour, players):
        await wait_for(stage, f"2027-{day}T{hour - 1}:49")
        assert not stage.find(anna, group, "Ready")
        for user in users:
            await enter(stage, user, group, "Sign up")
        await stage.advance(70)
        for user in players:
            await tap(stage, user, user.private, "Ready")
        await wait_for(stage, f"2027-{day}T{hour - 1}:59:59")
        assert not any(match_of(stage, user) for user in users)
        await stage.advance(4)

    # Anna has the bye, and Cili says Ready and walks away.
    await start_at("03-19", 19, users)
    for _ in range(300):
        if match_of(stage, bela):
            await tap_once(stage, [bela])
    assert "withdrawn from the tournament" in texts(stage, cili)
    assert stage.read(stored.load, ladders.of_group(1)) == {}
    await stage.until(lambda: panel_of(stage, anna))
    await resign(stage, anna)
    await stage.advance(5)

    # The bot is killed in the middle of a game, and stays away for longer than the time cap.
    await start_at("03-26", 19, [anna, cili])
    assert "started without you" in stage.last(bela, bela.private).text
    await tap_once(stage, [anna, cili])
    before = match_of(stage, anna)
    await stage.restart(down_for=20 * 60)
    assert (match_of(stage, anna).id, match_of(stage, anna).turn) == (before.id, before.turn)
    await resign(stage, anna)
    await stage.advance(5)

    # Summer time: 20:00 is an hour earlier in UTC.
    await start_at("04-02", 18, [bela, cili])
    await resign(stage, cili)
    await stage.advance(70)

    assert texts(stage, anna, group).count("Play has begun") == 3
    assert texts(stage, anna, group).count("comes first.\nThere is no title") == 3
    assert stage.count("live") == 0
    assert "9 Apr 20:00" in (await stage.say(anna, group, "/tournaments")).text


async def by_buttons(stage, users, *format_taps):
    group = stage.group(users)
    await stage.say(users[0], group, "/tournament")
    await tap(stage, users[0], group, "Budapest", "Today", "20:00", *format_taps, "Save")
    await wait_for(stage, "2027-03-01T18:51")
    for user in users:
        await enter(stage, user, group, "Ready")
    await wait_for(stage, "2027-03-01T19:00:04")
    return group


async def test_a_knockout_at_tables_of_four_ends_in_a_public_final_and_a_bracket(stage):
    users = stage.people(7)
    group = await by_buttons(stage, users)
    standings = stage.find(users[0], group, "My tournament")
    assert "Anna – Dani – Emil" in standings.text
    first_bracket = standings.photo

    await let_the_first_win(stage, users)
    await stage.advance(BREAK)

    finalists = [user for user in users if panel_of(stage, user)]
    assert [user.name for user in finalists] == ["Anna", "Béla", "Cili", "Dani"]
    *_, ending, verdict = stage.seen(users[4], users[4].private)
    assert "Anna wins!" in ending.text
    assert "knocked out" in verdict.text
    assert stage.find(users[0], group, "My hand")
    assert standings.photo.data != first_bracket.data
    await tap_once(stage, finalists)
    await let_the_first_win(stage, finalists[::-1])
    await stage.advance(5)

    crowning = stage.last(users[0], group)
    assert "Dani is the champion!\n📅 Season: Dani +10, Cili +6, Béla +3" in crowning.text
    assert "🥇 Dani\n🥈 Cili\n🥉 Béla" in crowning.text
    assert "Dani wins!" in texts(stage, users[0], group)
    assert "You are the champion!\n📅 Season: +10" in texts(stage, users[3])
    assert crowning.photo
    assert standings.deleted


async def test_a_knockout_duel_is_played_over_best_of_three(stage):
    users = stage.people(2)
    group = await by_buttons(stage, users, "Format", "Knockout duels", "Best of 3", "Done")
    rng = Random(0)
    while match_of(stage, users[0]).game_number == 1:
        await tap_once(stage, users, rng=rng)

    assert mover(stage, users)
    await resign(stage, users[0])
    await stage.advance(5)

    assert "Béla comes first." in stage.last(users[0], group).text


@pytest.mark.parametrize(
    ("system", "ranking"),
    [
        ("Swiss", ["Anna · 3 points (3)", "Béla · 2 points (4)", "Cili · 1 point (5)"]),
        ("Round robin", ["Anna · 3 points", "Béla · 2 points", "Cili · 1 point"]),
    ],
)
async def test_a_tournament_of_rounds_is_played_by_buttons_alone(stage, system, ranking):
    users = stage.people(4)
    group = await by_buttons(stage, users, "Format", system, "Done")

    for number in (1, 2, 3):
        assert f"Round {number} of 3 · 2 tables still playing" in stage.last(users[0], group).text
        await let_the_first_win(stage, users)
        await stage.advance(BREAK + 4)

    _saved, announcement, standings = stage.seen(users[0], group)
    assert not announcement.buttons
    assert "Anna is the champion!" in standings.text
    assert "🥇 {}\n🥈 {}\n🥉 {}\n4. Dani".format(*ranking) in standings.text
    assert "Your place: 4 of 4" in stage.last(users[3], users[3].private).text
    assert "Anna · 1 Mar 2027" in (await stage.say(users[0], group, "/champions")).text
    assert "1 tournament" in (await stage.say(users[0], users[0].private, "/me")).text


async def test_a_latecomer_joins_a_swiss_and_a_player_withdraws_after_a_warning(stage):
    users = stage.people(4)
    group = await by_buttons(stage, users, "Format", "Swiss", "Done")
    (emil,) = stage.people(1)
    stage.telegram.join(emil, group)

    await enter(stage, emil, group, "Join the next round")
    await let_the_first_win(stage, users)
    await tap(stage, users[3], users[3].private, "Withdraw")
    assert "cannot come back" in stage.last(users[3], users[3].private).text
    await tap(stage, users[3], users[3].private, "Yes, withdraw")
    await stage.advance(BREAK + 4)

    assert panel_of(stage, emil)
    assert not panel_of(stage, users[3])
    assert "Dani · 0 points · withdrew" in stage.last(emil, group).text
    assert not stage.find(emil, group, "Join the next round")


async def test_schedule_and_standings_carry_over_into_a_supergroup(stage):
    users = anna, bela = stage.people(2, started=True)
    basic = stage.group(users, kind="group")
    await organise(stage, anna, basic, "round robin daily 19:05")
    for user in users:
        await enter(stage, user, basic, "Ready")
    await wait_for(stage, "2027-03-01T18:05:04")

    group = stage.telegram.upgrade(basic, by=anna)
    await stage.advance(5)
    assert "Round 1 of 1" in stage.last(anna, group).text
    await resign(stage, anna)
    await stage.advance(13 * 3600)

    assert "Béla comes first." in texts(stage, anna, group)
    assert "2 Mar 19:05" in stage.find(bela, group, "Sign up").text


async def test_a_start_missed_in_downtime_is_called_off_with_a_notice_in_its_topic(stage):
    users = anna, bela = stage.people(2)
    forum = stage.group(users, kind="forum")
    topic = stage.telegram.add_topic(forum, "Cards", by=anna)
    await stage.say(anna, forum, "/tournament daily 20:00", thread=topic)
    await tap(stage, anna, forum, "Budapest", "Save")
    await enter(stage, bela, forum, "Sign up")

    await stage.restart(down_for=95 * 60)
    await stage.advance(5)
    await stage.restart()
    await stage.advance(12 * 3600)

    _saved, missed, coming = stage.seen(anna, forum)
    assert "I was offline" in missed.text
    assert "I was offline" in stage.last(bela, bela.private).text
    assert "2 Mar 20:00" in coming.text
    assert {missed.thread, coming.thread} == {topic}


async def test_an_owner_schedules_a_public_tournament_that_strangers_enter(stage):
    owner, bela, cili = stage.people(3, started=True)
    await stage.restart(owners=[owner.id])
    assert "Only the bot’s owners" in (await stage.say(bela, bela.private, "/tournament")).text
    await stage.say(owner, owner.private, "/tournament")
    for answer in ("lisbon", "today 18:05"):
        await stage.say(owner, owner.private, answer)
    await tap(stage, owner, owner.private, "Save")

    await stage.follow(bela, stage.last(owner, owner.private).text.split()[-1])
    await stage.say(cili, cili.private, "/tournaments")
    await tap(stage, cili, cili.private, "1. Knockout")
    assert not stage.find(cili, cili.private, "Delete")
    for user in (bela, cili):
        await tap(stage, user, user.private, "Ready")
    await wait_for(stage, "2027-03-01T18:05:02")
    await resign(stage, bela)

    assert "Cili comes first." in texts(stage, bela)
    await tap(stage, bela, bela.private, "Standings")
    assert stage.last(bela, bela.private).photo


async def test_a_banned_member_is_withdrawn_and_an_admin_calls_the_rest_off(stage):
    users = anna, bela, cili, dani = stage.people(4, started=True)
    group = stage.group(users)
    await organise(stage, anna, group, "round robin today 19:05")
    for user in users:
        await enter(stage, user, group, "Ready")

    stage.telegram.leave(cili, group)
    stage.telegram.ban(dani, group, by=anna)
    await wait_for(stage, "2027-03-01T18:05:04")
    assert "You were removed from the group" in texts(stage, dani)
    assert [bool(panel_of(stage, user)) for user in users] == [False, True, True, False]

    await stage.say(bela, group, "/tournaments")
    assert "Only the group’s admins" in (await tap(stage, bela, group, "Call it off")).text
    await tap(stage, anna, group, "Call it off", "Yes, call it off")
    await stage.advance(5)
    assert "The organiser has called it off." in stage.last(anna, group).text
    assert "Games in hand are played to their end" in texts(stage, bela)
    assert "called it off" not in texts(stage, dani)
    await resign(stage, bela)
    await stage.advance(BREAK)
    assert not any(panel_of(stage, user) for user in users)


async def test_the_champion_is_named_after_the_finals_result_in_a_busy_group(make_stage):
    stage = await make_stage(paced=True)
    users = anna, _, _ = stage.people(3, started=True)
    group = stage.group(users)
    await organise(stage, anna, group, "knockout duels in 5 minutes")
    await stage.advance(10)
    for user in users:
        await enter(stage, user, group, "Ready")
    await stage.until(lambda: any(panel_of(stage, user) for user in users), seconds=400, step=5)
    await stage.advance(20)
    stage.telegram.faults.flood(group, seconds=50)
    for _ in ("semi-final", "final"):
        await stage.until(lambda: any(panel_of(stage, user) for user in users))
        await let_the_first_win(stage, users)
        await stage.advance(5)

    await stage.advance(70)

    *_, result, last = stage.seen(anna, group)
    assert ("Anna wins!" in result.text, "Knockout duels" in last.text) == (True, True)


@pytest.mark.parametrize("by_a_friend", [False, True])
@pytest.mark.parametrize("system", ["duels", "swiss", "arena"])
async def test_removing_a_rival_between_games_brings_no_walkover(stage, system, by_a_friend):
    anna, *others = users = stage.people(4, started=True)
    (friend,) = stage.people(1)
    group = stage.group([*users, friend], admins=[anna, friend])
    await stage.say(anna, group, f"/tournament now {system}")
    for user in users:
        await enter(stage, user, group, "Ready")
    await stage.advance(181)
    rival = next(u for u in others if match_of(stage, u).id != match_of(stage, anna).id)
    await let_the_first_win(stage, users)

    stage.telegram.ban(rival, group, by=friend if by_a_friend else anna)
    await stage.settle()
    await stage.restart()
    await stage.advance(40)

    assert match_of(stage, anna).id == match_of(stage, rival).id
    assert panel_of(stage, rival)


async def test_an_admin_does_not_win_the_final_by_removing_the_other_finalist(stage):
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await stage.say(anna, group, "/tournament now")
    for user in users:
        await enter(stage, user, group, "Ready")
    await stage.advance(181)

    stage.telegram.ban(bela, group, by=anna)
    await stage.advance(10)

    assert "Béla comes first." in stage.last(anna, group).text
