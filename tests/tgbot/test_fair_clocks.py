"""Time to answer runs from when Telegram took the message that asks for the answer."""

from zoneinfo import ZoneInfo

import pytest
from sqlmodel import select

from ladder import groups, notices, players
from ladder.matches import reloading
from ladder.ranked.models import NoticeKind, RankedPlayer
from ladder.tournaments import drafts, entries
from ladder.tournaments import queries as tournaments
from ladder.tournaments.plan import Plan, System
from tests.harness.play import match_of, panel_of
from tests.ladder.ratings.league import HUNGARIAN
from tests.tgbot.ranked.test_queueing import enqueue, ready
from tests.tgbot.tournaments.evening import enter, organise, texts, wait_for


def strikes(stage):
    rows = select(RankedPlayer.strikes).order_by(RankedPlayer.player_id)
    return stage.read(lambda session: session.exec(rows).all())


def player_id(tx, user):
    profile = players.Profile(user.id, user.name, None, "en")
    return players.meet(tx, profile, in_private=True).id


def swiss_at_18_02(tx, chat, users, **plan):
    draft = drafts.begin(tx, groups.meet(tx, chat.id, chat.title, "en").id, None, None)
    plan = Plan(HUNGARIAN, System.SWISS, **plan)
    drafts.update(tx, draft.id, plan=plan, zone=ZoneInfo("UTC"), schedule="today 18:02")
    tournament = tournaments.coming(tx.session, drafts.save(tx, draft.id))
    for user in users:
        entries.confirm(tx, tournament.id, player_id(tx, user))


async def held_up_offer(stage):
    anna, bela = stage.people(2)
    await enqueue(stage, anna)
    stage.telegram.faults.flood(anna.private, 90)
    await enqueue(stage, bela)
    await ready(stage, bela)
    offer = await stage.until(lambda: stage.find(anna, anna.private, "Ready"), step=1)
    return anna, bela, offer


async def test_a_ranked_offer_that_is_held_up_gets_its_whole_minute_and_names_its_end(stage):
    anna, bela, offer = await held_up_offer(stage)
    assert "Press Ready by 18:02:3" in offer.text
    await stage.advance(58)
    assert "until 18:02:3" in texts(stage, bela)
    await ready(stage, anna)
    assert (match_of(stage, anna).rated, strikes(stage)) == (True, [0, 0])


async def test_asking_for_an_offer_again_does_not_lengthen_it(stage):
    anna, _, _ = await held_up_offer(stage)
    await stage.advance(30)
    await stage.say(anna, anna.private, "/ranked")
    await stage.advance(31)
    assert strikes(stage) == [1, 0]


async def test_an_offer_goes_before_alerts_that_were_queued_earlier(stage):
    anna, bela, *others = stage.people(62, started=True)
    await enqueue(stage, anna)
    menu = await stage.say(bela, bela.private, "/ranked")

    def alert(tx):
        facts = {player_id(tx, user): {"variant": "polish", "seats": 2} for user in others}
        notices.tell_players(tx, NoticeKind.SOMEONE_WAITS, facts)

    await stage.write(alert)
    await stage.press(bela, menu, "Find a match")
    assert all(stage.find(user, user.private, "Ready") for user in (anna, bela))
    assert stage.last(others[-1], others[-1].private) is None


@pytest.mark.parametrize("trouble", ["held up", "downtime"])
async def test_a_challenge_keeps_its_five_minutes(stage, trouble):
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    hello = stage.telegram.say(bela, group, "hello")
    await stage.say(anna, group, "/help")
    if trouble == "held up":
        stage.telegram.faults.flood(group, 400)
    await stage.say(anna, group, "/challenge", reply_to=hello)
    await (stage.advance(402) if trouble == "held up" else stage.restart(down_for=400))
    offer = stage.find(bela, group, "Accept")
    assert "Answer by 18:11:4" in offer.text
    await stage.advance(290)
    assert offer.buttons
    await stage.advance(15)
    assert "expired" in offer.text


async def signed_up_for_18_20(stage):
    anna, bela, cili = users = stage.people(3, started=True)
    group = stage.group(users)
    await organise(stage, anna, group, "swiss today 19:20")
    for user in users:
        await enter(stage, user, group, "Sign up")
    await wait_for(stage, "2027-03-01 18:09:59")
    return anna, bela, cili


async def test_the_start_waits_for_a_call_to_tap_ready_that_was_held_up(stage):
    anna, bela, cili = await signed_up_for_18_20(stage)
    stage.telegram.faults.flood(cili.private, 12 * 60)
    await stage.advance(5)
    await ready(stage, anna, bela)
    await wait_for(stage, "2027-03-01 18:30:50")
    assert match_of(stage, anna) is None
    assert "the start is later, to give everyone time.\n🔔 It starts at 18:3" in texts(stage, anna)
    await ready(stage, cili)
    await stage.advance(20)
    assert "no opponent" in texts(stage, cili)


async def test_a_player_who_has_blocked_the_bot_does_not_hold_up_the_start(stage):
    anna, bela, cili = await signed_up_for_18_20(stage)
    stage.telegram.block_bot(cili)
    await stage.advance(5)
    await ready(stage, anna, bela)
    await wait_for(stage, "2027-03-01 18:20:01")
    assert panel_of(stage, anna)


async def test_a_time_cap_does_not_run_while_the_first_hand_is_held_up(stage):
    users = stage.people(2, started=True)
    await stage.write(swiss_at_18_02, stage.group(users), users, cap_minutes=5)
    await wait_for(stage, "2027-03-01 18:01:59")
    for user in users:
        stage.telegram.faults.flood(user.private, 400)
    await stage.advance(405)
    match = match_of(stage, users[0])
    assert 295 < (match.cap_at - stage.clock.now()).total_seconds() <= 300
    assert [seat.timeouts for seat in match.seats] == [0, 0]


async def test_tables_are_dealt_no_faster_than_their_hands_go_out(stage):
    users = stage.people(80, started=True)
    for first in range(0, 80, 8):
        crew = users[first : first + 8]
        await stage.write(swiss_at_18_02, stage.group(crew), crew)
    await wait_for(stage, "2027-03-01 18:01:59")
    while not stage.read(reloading.open_ids):
        stage.clock.step(stage.clock.seconds() + 2)
        await stage.idle()
    assert len(stage.read(reloading.open_ids)) <= 24
    await stage.advance(5)
    assert all(panel_of(stage, user) for user in users)
