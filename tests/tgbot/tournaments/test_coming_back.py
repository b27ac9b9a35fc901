"""What brings players to the next tournament, and what keeps a dead schedule from nagging."""

import pytest
from sqlmodel import select

from ladder import players, privacy
from ladder.tournaments import followers
from ladder.tournaments.models import Follower, Regular
from tests.harness.play import match_of, panel_of
from tests.tgbot.tournaments.evening import (
    enter,
    let_the_first_win,
    organise,
    tap,
    texts,
    wait_for,
)


async def skip_to(stage, utc):
    """With the bot down, which is quicker than a day of sweeps, and a restart besides."""
    await stage.kill()
    await wait_for(stage, utc)
    await stage.start()


async def club(stage, count, line="duels daily 19:20"):
    users = stage.people(count, started=True)
    group = stage.group(users)
    await organise(stage, users[0], group, line)
    return *users, group


async def evening(stage, day, *ready):
    await skip_to(stage, f"2027-03-0{day} 18:10")
    await stage.advance(1)
    for user in ready:
        await tap(stage, user, user.private, "Ready")
    await wait_for(stage, f"2027-03-0{day} 18:20:03")


async def test_the_champions_message_leads_to_the_next_one_which_a_regular_is_in_already(stage):
    anna, bela, cili, group = await club(stage, 3, '"Kitchen <Cup>" duels daily 19:20')
    await enter(stage, anna, group, "Every time")
    await enter(stage, bela, group, "Sign up")
    await evening(stage, 1, anna, bela)
    await let_the_first_win(stage, [anna, bela])
    await stage.advance(3)
    crowning = stage.last(cili, group)
    assert "Kitchen <Cup> · Knockout duels" in crowning.text
    assert "Anna comes first." in crowning.text
    assert "Next: Tue 2 Mar 19:20" in crowning.text
    assert "You are signed up for the next one: Tue 2 Mar" in texts(stage, anna)
    await enter(stage, cili, group, "Sign up")
    await tap(stage, bela, bela.private, "Sign up")
    assert "Your place: 2 of 2.\n\nNext: Tue 2 Mar" in texts(stage, bela)
    assert "Signed up (3): Anna, Cili, Béla" in texts(stage, bela)
    await evening(stage, 2, anna, cili)
    assert match_of(stage, anna).id == match_of(stage, cili).id


async def test_a_regular_can_skip_one_or_stop_and_is_dropped_on_leaving_the_group(stage):
    anna, bela, cili, dani, group = await club(stage, 4)
    for user in (anna, bela, cili, dani):
        await enter(stage, user, group, "Every time")
    assert "still sign you up" in (await tap(stage, anna, group, "Withdraw")).text
    stage.telegram.leave(cili, group)
    await stage.write(lambda tx: privacy.forget(tx, players.find(tx.session, dani.id).id))
    await skip_to(stage, "2027-03-01 18:10")
    await stage.advance(1)
    reminder = stage.find(bela, bela.private, "Ready")
    assert "not sign you up again" in (await stage.press(bela, reminder, "Stop signing")).text
    await skip_to(stage, "2027-03-02 12:00")
    await stage.advance(5)
    assert stage.last(anna, group).text.endswith("Signed up (1): Anna")


async def test_a_schedule_pauses_after_three_empty_evenings_and_an_absent_regular_lapses(stage):
    anna, bela, group = await club(stage, 2)
    for user in (anna, bela):
        await enter(stage, user, group, "Every time")
    for day in (1, 2, 3):
        assert "paused" not in texts(stage, anna, group)
        await evening(stage, day, anna)
    assert "three times running" in stage.last(anna, group).text
    assert "three times running" in stage.last(anna, anna.private).text
    assert "missed three in a row" in texts(stage, bela)
    said = len(stage.seen(anna, group))
    await skip_to(stage, "2027-03-04 18:11")
    assert len(stage.seen(anna, group)) == said
    assert "Paused for lack of players" in (await stage.say(bela, group, "/tournaments")).text
    assert "Only the group’s admins" in (await tap(stage, bela, group, "Resume")).text
    await tap(stage, anna, group, "Resume")
    await stage.advance(3)
    assert "Not ready yet (1): Anna" in texts(stage, anna, group).rpartition("about to start")[2]
    await wait_for(stage, "2027-03-04 18:20:03")
    assert "Thanks for coming" in stage.last(anna, group).text


async def test_a_name_is_given_by_a_reply_and_a_bad_one_loses_nothing(stage):
    anna, group = await club(stage, 1)
    await stage.say(anna, group, "/tournaments")
    await tap(stage, anna, group, "1. ", "Edit", "Name")
    page = await stage.say(anna, group, "Budapest Friday", reply_to=stage.last(anna, group))
    assert "Budapest Friday · Knockout duels" in page.text
    page = await stage.say(anna, group, f"„{'x' * 41}” 21:00", reply_to=page)
    assert "too long" in page.text
    await stage.restart()
    await tap(stage, anna, group, "Save")
    await stage.advance(3)
    assert "Budapest Friday · " in stage.find(anna, group, "Sign up").text


@pytest.mark.parametrize("word", ["now", "most", "teraz", "acum"])
async def test_any_member_starts_one_in_three_minutes(stage, word):
    anna, bela, cili = users = stage.people(3, started=True)
    group = stage.group(users)
    await stage.say(bela, bela.private, "/start")
    call = await stage.say(bela, group, f"/tournament {word} swiss")
    assert "Swiss" in call.text
    assert "Ready (1): Béla" in call.text
    if word != "now":
        return
    assert "already under way" in (await stage.say(cili, group, "/tournament now")).text
    await stage.restart()
    await enter(stage, cili, group, "Ready")
    await wait_for(stage, "2027-03-01 18:03:03")
    await let_the_first_win(stage, [cili, bela])
    await stage.advance(3)
    crowning = stage.last(anna, group)
    assert ("Cili comes first." in crowning.text, crowning.buttons) == (True, [])


async def test_admins_can_call_an_impromptu_one_off_and_keep_members_from_starting_more(stage):
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    assert "“swis”" in (await stage.say(bela, group, "/tournament now swis")).text
    await stage.say(bela, group, "/tournaments")
    await tap(stage, bela, group, "Start one")
    assert "Only the group’s admins" in (await tap(stage, bela, group, "Any member")).text
    await tap(stage, anna, group, "Any member", "Call it off", "Yes, call it off")
    await stage.restart()
    assert "has called it off" in texts(stage, anna, group)
    assert "only admins" in (await stage.say(bela, group, "/tournament now")).text
    assert "about to start" in (await stage.say(anna, group, "/tournament now")).text


@pytest.mark.parametrize("system", ["duels", "round robin"])
async def test_a_late_ready_takes_the_seat_opposite_whoever_sat_alone(stage, system):
    anna, bela, cili, dani, emil, group = await club(stage, 5, f"{system} daily 19:20")
    for user in (anna, bela, cili, dani, emil):
        await enter(stage, user, group, "Sign up")
    await evening(stage, 1, anna, bela, cili)
    assert "if a latecomer turns up" in texts(stage, anna)
    await stage.restart()
    await tap(stage, dani, dani.private, "Ready")
    await stage.advance(1)
    assert match_of(stage, dani).id == match_of(stage, anna).id
    assert panel_of(stage, dani)
    assert "too late" in (await tap(stage, emil, emil.private, "Ready")).text
    await let_the_first_win(stage, [dani, anna, bela, cili])
    await stage.advance(21)
    assert "Round 2" in stage.find(emil, group, "My tournament").text
    assert match_of(stage, dani)


@pytest.mark.parametrize(("system", "comes_in"), [("duels", False), ("swiss", True)])
async def test_after_two_minutes_only_a_swiss_takes_a_late_ready(stage, system, comes_in):
    *three, late, group = await club(stage, 4, f"{system} daily 19:20")
    for user in (*three, late):
        await enter(stage, user, group, "Sign up")
    await evening(stage, 1, *three)
    await stage.restart(down_for=121)
    await tap(stage, late, late.private, "Ready")
    assert ("You are in." in texts(stage, late), match_of(stage, late)) == (comes_in, None)


async def test_a_public_tournament_is_announced_once_to_those_who_asked(make_stage, monkeypatch):
    monkeypatch.setattr(followers, "_AT_A_TIME", 2)
    stage = await make_stage()
    owner, *keen, lurker = stage.people(5, started=True)
    for user in (*keen, lurker):
        await stage.say(user, user.private, "/tournaments")
    for user in keen:
        await tap(stage, user, user.private, "Tell me")
    await stage.restart(owners=[owner.id])
    await organise(stage, owner, owner.private, "swiss daily 19:20")
    await stage.advance(1)
    await stage.restart()
    await stage.advance(11)

    def invitations():
        return [texts(stage, user).count("open for sign-ups") for user in (*keen, lurker)]

    assert invitations() == [1, 1, 1, 0]
    await tap(stage, keen[0], keen[0].private, "Stop these messages")
    await skip_to(stage, "2027-03-02 12:00")
    await stage.advance(11)
    assert invitations() == [1, 2, 2, 0]
    await tap(stage, keen[1], keen[1].private, "Sign up")
    assert "You are signed up" in stage.last(keen[1], keen[1].private).text


async def test_a_regular_who_is_told_of_a_pause_can_stop_there(stage):
    anna, bela, cili, group = await club(stage, 3)
    for user in (bela, cili):
        await enter(stage, user, group, "Every time")
    await stage.say(anna, group, "/tournaments")
    await tap(stage, anna, group, "1. ", "Pause", "Yes, pause")
    await stage.advance(3)
    notice = stage.last(bela, bela.private)
    assert "paused the schedule" in notice.text
    await stage.press(bela, notice, "Stop signing me up")
    await stage.restart()
    await tap(stage, anna, group, "Resume")
    await stage.advance(3)
    assert stage.find(anna, group, "Withdraw").text.endswith("Signed up (1): Cili")


async def test_a_one_off_offers_no_every_time(stage):
    anna, group = await club(stage, 1, "duels tomorrow 19:20")
    await enter(stage, anna, group, "Sign up")
    assert "You are signed up" in texts(stage, anna)
    assert not any(stage.find(anna, chat, "Every time") for chat in (group, anna.private))


async def test_forget_erases_both_standing_wishes(stage):
    anna, bela, group = await club(stage, 2)
    for user in (anna, bela):
        await enter(stage, user, group, "Every time")
        await stage.say(user, user.private, "/tournaments")
        await tap(stage, user, user.private, "Tell me")
    await stage.say(bela, bela.private, "/forget")
    await tap(stage, bela, bela.private, "Forget me")
    for wisher in (Regular.player_id, Follower.player_id):
        left = stage.read(lambda session, wisher=wisher: session.exec(select(wisher)).all())
        assert left == [stage.read(players.known, anna.id).id]


async def test_wanting_to_hear_of_public_ones_is_something_to_lose(stage):
    (anna,) = stage.people(1, started=True)
    await stage.say(anna, anna.private, "/tournaments")
    await tap(stage, anna, anna.private, "Tell me")
    player_id = stage.read(players.known, anna.id).id
    assert not await stage.write(privacy.forget_if_unused, player_id)
    await tap(stage, anna, anna.private, "Tell me")
    assert await stage.write(privacy.forget_if_unused, player_id)
