"""Nineteen people press any button and send any command, while the bot restarts and time jumps.

For a longer search: MAKAO_TEST_SEEDS=10-29 MAKAO_TEST_STEPS=2000 pytest -x on this file.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import cycle
from random import Random

import pytest
from sqlmodel import col, select

from ladder import endings, engagements, maintenance, notices, posts
from ladder.matches import queries, reloading
from ladder.matches.models import Match, Status
from ladder.offers import views as offers
from ladder.offers.models import IS_OPEN, Offer
from ladder.ranked.models import QueueEntry
from ladder.ratings.rebuild import rebuild_all
from ladder.storage.rows import Row
from ladder.tournaments.models import COMING, Phase, Tournament
from tests.harness.crowd import Crowd
from tests.harness.play import deal, match_of
from tests.harness.whereabouts import Listener, left_unnamed
from tests.tgbot.tournaments.evening import compose, enter, link_for, organise, tap
from tgbot.delivery.buttons import decode
from tgbot.invitations.actions import Deal, StandUp
from tgbot.matches import search_pool
from tgbot.offers.actions import Accept, Decline
from tgbot.ranked import actions as ranked
from tgbot.table.buttons import actions as table
from tgbot.table.screens.questions import Confirm

FIRST, _, LAST = os.environ.get("MAKAO_TEST_SEEDS", "0-1").partition("-")
STEPS = int(os.environ.get("MAKAO_TEST_STEPS", "70"))

ONLY_WHILE_OPEN = (
    *(table.TurnAction, table.HandAction, table.Makao, table.MyHand, table.Start),
    *(table.Resign, Confirm, ranked.LeaveQueue, Accept, Decline, StandUp, Deal),
)
EXPECTED_REFUSALS = ("blocked", "initiate", "not modified", "not found", "NOT_ADMIN", "PARTICIPANT")
EXPECTED_REFUSALS += ("can't be deleted",)  # the last days outlast Telegram's 48 hours


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
async def test_whatever_people_do_the_bot_answers_and_tidies_up(make_stage, monkeypatch, seed):
    """Odd seeds run under Telegram's allowances, where screens lag and the board owns the turn."""
    monkeypatch.setattr(search_pool.Worker, "start", lambda _: ThreadPoolExecutor(1))
    monkeypatch.setattr(search_pool, "Random", lambda: Random(seed))
    stage, rng = await make_stage(paced=bool(seed % 2)), Random(seed)
    users = stage.people(8, started=True) + stage.people(4) + stage.people(7, started=True)
    users[0].username = "anna"
    groups = [stage.group(users), stage.group(users[:1] + users[5:], "Forum", kind="forum")]
    stage.telegram.add_topic(groups[1], "Cards", by=users[0])
    groups += [stage.group(users[:1] + users[15:], title) for title in ("<Home>", "Away")]
    await stage.restart(owners=frozenset([users[0].id]))
    crowd, routes = Crowd(stage, users, groups, rng), stage.app.routes
    try:
        await begin_one_of_everything(stage, users, groups, rng)
        listener = Listener(stage, users)
        for step in range(STEPS):
            await crowd.step()
            crowd.follow_answers()
            await let_something_happen(stage, crowd, rng)
            assert stage.errors.lines == []
            if stage.read(offers_nobody_can_take, stage.clock.now()):
                await wait(stage, 5)  # nothing announces a block or a tournament's start
                assert stage.read(offers_nobody_can_take, stage.clock.now()) == []
            assert listener.missed() == []
            user, command = users[step // 2 % len(users)], "/table" if step % 6 else "/leave"
            if step % 2 == 0 and (user, user.private) not in crowd.once_away:
                crowd.note(f"{user.name} asks {command}")
                assert await left_unnamed(stage, user, command) == []
        await everybody_goes_home(stage)

        assert [press for press in crowd.presses if press.answered_at is None] == []
        assert unexpected_refusals(stage) == []
        assert stage.read(stuck, stage.clock.now()) == []
        assert left_on_screen(stage, crowd) == []
        app = stage.app
        assert not any(map(len, (app.matches, app.tables, app.services.outbox, app.intake)))
        rebuilt = rebuild_all(stage.database, lambda _: None)
        assert rebuilt.results > 0
        assert (rebuilt.corrected_ratings, rebuilt.corrected_placings) == (0, 0)
    finally:
        print(*crowd.diary, sep="\n")
        print("Never pressed:", *(a.__name__ for a in routes.buttons if not crowd.tried[a]))


async def begin_one_of_everything(stage, users, groups, rng):
    """Chance alone would take thousands of steps to get this far."""
    group, forum, *rivals = groups
    system = rng.choice(["swiss", "league", "knockout", "duels bo3"])
    await begin_a_match(stage, users[0], rivals, users[15:])
    await announce_a_league(stage, users[:4], group)
    await begin_an_arena(stage, users[12:15], group)
    assert any(match_of(stage, user) for user in users[15:])
    await tap(stage, users[1], users[1].private, "Ready to play")
    start = f"every monday {stage.clock.now() + timedelta(hours=1, minutes=4):%H:%M}"  # Budapest
    await stage.say(users[0], group, f'/tournament "<Cup>" {system} {start}')
    await tap(stage, users[0], group, "Save")
    for user in users[6:8]:
        await stage.say(user, user.private, "/ranked")
        await tap(stage, user, user.private, "Find a match")
    for user in users[6:8]:
        await tap(stage, user, user.private, "Ready")
    await stage.advance(5)
    await resign_slowly(stage, users[6])
    for user in users[:5]:
        await enter(stage, user, group, "Ready")
    await deal(stage, users[9:12], forum)
    await stage.say(users[7], forum, "/tournament now")
    await stage.say(users[0], forum, "/settings", thread=next(iter(forum.topics)))
    await tap(stage, users[0], forum, "Topics", "Only in")
    await stage.say(users[1], group, "/tournaments")
    await tap(stage, users[1], group, "<Cup>", "Every time")
    await stage.say(users[2], users[2].private, "/tournaments")
    await tap(stage, users[2], users[2].private, "Tell me")
    await stage.say(users[0], users[0].private, "/tournament now duels")
    await stage.say(users[5], group, f"/challenge {users[8].name}", mention=[users[8]])
    await stage.say(users[8], group, f"/challenge {users[5].name}", mention=[users[5]])
    await tap(stage, users[6], users[6].private, "Rematch")
    await stage.say(users[7], users[7].private, "/challenge")
    invitation = await stage.send_inline(users[2], group)
    for user in users[2:4]:
        await stage.press(user, invitation, "Join")
    await stage.say(users[0], group, "/history")
    history = await stage.until(lambda: stage.find(users[0], group, "For admins"))
    await stage.follow(users[0], (await stage.press(users[0], history, "For admins")).url)


async def begin_a_match(stage, admin, groups, users):
    """Its first games are dealt as the arena's are."""
    home, away = groups
    await compose(stage, admin, home)
    stage.telegram.follow_to_group(admin, await link_for(stage, admin, "20 min"), away)
    await tap(stage, admin, away, "Accept")
    for user, group in zip(users, cycle(groups)):
        await enter(stage, user, group, "Ready")
    await stage.advance(420)


async def announce_a_league(stage, users, group):
    """It starts in two minutes, by Budapest's time."""
    start = f"{stage.clock.now() + timedelta(hours=1, minutes=2):%F %H:%M}"
    await organise(stage, users[0], group, f"one round a week from {start} for 3 weeks")
    for user in users:
        await enter(stage, user, group, "Sign up")


async def begin_an_arena(stage, users, group):
    """Up to its first ending, with the next game soon due."""
    await stage.say(users[0], group, "/tournament now arena 20")
    for user in users:
        await enter(stage, user, group, "Ready")
    await stage.advance(185)
    await resign_slowly(stage, users[0])
    assert stage.find(users[0], users[0].private, "Pause")


async def resign_slowly(stage, user):
    for _ in ("asked", "confirmed"):
        await tap(stage, user, user.private, "Resign")
        await stage.advance(2)


async def let_something_happen(stage, crowd, rng):
    chance = rng.random()
    if chance < 0.02:
        crowd.note("the bot is killed")
        await stage.idle()
        await stage.kill()
        # An answer that waits for a hand to open dies with the process.
        recent = stage.clock.timestamp() - 10
        crowd.presses = [p for p in crowd.presses if p.answered_at or p.pressed_at < recent]
        await stage.advance(rng.choice([0, 5, 100, 900]))
        await crowd.step()
        await stage.start()
    elif chance < 0.04:
        seconds = rng.choice([-7200, -90, -5, 5, 90, 7200])
        crowd.note(f"the system clock steps by {seconds} s")
        stage.clock.step_system_clock(seconds)
    elif chance < 0.5:
        await wait(stage, rng.choice([20, 45, 120]) if chance < 0.07 else rng.choice([1, 3, 6]))


async def wait(stage, seconds):
    """With one sweep only: every deadline has to set the alarm by itself."""
    limit = stage.clock.seconds() + seconds
    stage.app.services.timekeeper.ring()
    await stage.idle()
    while stage.clock.step(limit):
        await stage.idle()


async def everybody_goes_home(stage):
    """A table's clock can be a day long, and it takes three timeouts to be rid of a player."""
    await stage.write(maintenance.resume)  # the owner is one of the crowd
    for seconds in (600, 1200, 3600, *[24 * 3600] * 30):
        await wait(stage, seconds)
        if not stage.read(under_way):
            break
    await wait(stage, 120)


def under_way(session):
    return [
        *reloading.open_ids(session),
        *session.exec(select(QueueEntry)),
        *offers.rows(session, IS_OPEN),
        *session.exec(select(Tournament).where(Tournament.phase == Phase.RUNNING)),
    ]


def offers_nobody_can_take(session, now):
    return [offer for offer in offers.where(session, IS_OPEN) if is_in_vain(session, offer, now)]


def is_in_vain(session, offer, now):
    people = [party.person for party in offer.parties]
    if any(person.telegram_id is None for person in people):
        return True
    if offer.waits_for:
        return queries.view(session, offer.waits_for).is_over
    if offer.group is None:
        is_busy = engagements.busy(session, [person.id for person in people], now)
        return bool(is_busy) or not all(person.reachable for person in people)
    shared = set.intersection(*(set(queries.tables_of(session, each.id)) for each in people))
    made_at = session.get_one(Offer, offer.id).created_at
    return not offer.group.has_bot or any(
        (match.status, match.group_id) == (Status.PLAYING, offer.group.id)
        and match.created_at > made_at
        for match in (session.get_one(Match, each) for each in shared)
    )


def stuck(session, now):
    models = (mapper.class_ for mapper in Row._sa_registry.mappers)
    timed = (model for model in models if model.falls_due is not Row.falls_due)
    rows = [row for model in timed for row in session.exec(select(model))]
    overdue = [row for row in rows if (row.falls_due() or now) < now - timedelta(seconds=10)]
    return [*under_way(session), *overdue, *notices.owed(session), *endings.endings_owed(session)]


def left_on_screen(stage, crowd):
    """Live screens and buttons of things that are over. A set-up or a puzzle has no end."""
    coming = select(Tournament.id).where(col(Tournament.phase).in_(COMING))
    coming = stage.read(lambda session: session.exec(coming).all())
    may_stay = ("setup/", "puzzle:", *(f"tournament/{each}/" for each in coming))
    left = [key for key in stage.read(posts.live) if not key.startswith(may_stay)]
    for chat in stage.telegram.chats.values():
        for message in chat.messages.values():
            if (message.receiver or chat.user, chat) in crowd.once_away:
                continue
            actions = [decode(button.data) for button in message.buttons if button.data]
            if any(isinstance(action, ONLY_WHILE_OPEN) for action in actions):
                left.append((chat.id, message.key, message.text, actions))
    return left


def unexpected_refusals(stage):
    refused = (call for call in stage.telegram.calls if call.error)
    return [call for call in refused if not any(each in call.error for each in EXPECTED_REFUSALS)]
