"""Two workers write at once: the second begins while the first has not committed."""

import asyncio
import threading

import pytest
from sqlmodel import func, select

from ladder import play as transactions
from ladder import timeouts
from ladder.matches.models import Match
from ladder.offers import lifecycle
from tests import databases
from tests.harness import play
from tests.harness.held_writes import HeldWrites
from tests.harness.process import eventually
from tests.tgbot.ranked.test_queueing import enqueue
from tests.tgbot.tournaments.evening import enter, organise, tap, texts, wait_for

either_order = pytest.mark.parametrize("order", [(0, 1), (1, 0)])


async def overlap(stage, held, order):
    """The first stops short of its commit until the server has the second waiting for a lock."""
    first, second = (held.stores[number] for number in order)
    assert first is not second
    has_written, may_commit, tell = threading.Event(), threading.Event(), first.before_commit

    def pause(tx):
        tell(tx)
        if any(type(change).__name__ in ("MatchUpdate", "OfferView") for change in tx.changes):
            has_written.set()
            assert may_commit.wait(30)

    def waiting():
        question = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
        url = stage.app.services.settings.database_url
        return databases.execute(url, f"{question} AND wait_event = 'advisory'")

    first.before_commit = pause
    done = [held.let_go(order[0])]
    await eventually(has_written.is_set)
    done.append(held.let_go(order[1]))
    try:
        await eventually(waiting)
    finally:
        first.before_commit = tell
        may_commit.set()
    await asyncio.gather(*(each.wait() for each in done))
    await stage.settle()


def matches(stage):
    return stage.read(lambda session: session.exec(select(func.count(Match.id))).one())


@either_order
async def test_the_last_two_readys_deal_one_match(stage, monkeypatch, order):
    users = stage.people(2)
    for user in users:
        await enqueue(stage, user)
    held = HeldWrites(stage, monkeypatch, lifecycle.accept)
    for user in users:
        stage.telegram.press(user, stage.find(user, user.private, "Ready"), "Ready")
        await held.arrival()

    await overlap(stage, held, order)

    assert matches(stage) == 1
    assert all(play.panel_of(stage, user) for user in users)
    assert not any("Match found" in texts(stage, user) for user in users)


@either_order
async def test_two_tables_that_end_a_round_lead_to_one_final(stage, monkeypatch, order):
    users = stage.people(4)
    group = stage.group(users)
    await organise(stage, users[0], group, "knockout duels, Hungarian, today at 20:00")
    for user in users:
        await enter(stage, user, group, "Sign up")
    await wait_for(stage, "2027-03-01T18:55")
    for user in users:
        await tap(stage, user, user.private, "Ready")
    await wait_for(stage, "2027-03-01T19:00:05")
    losers = next(
        (one, other)
        for one in users[::2]
        for other in users[1::2]
        if play.match_of(stage, one).id != play.match_of(stage, other).id
    )
    for user in losers:
        await stage.press(user, play.panel_of(stage, user), "Resign")
    held = HeldWrites(stage, monkeypatch, transactions.leave)
    for user in losers:
        stage.telegram.press(user, play.panel_of(stage, user), "Resign")
        await held.arrival()

    await overlap(stage, held, order)
    await stage.advance(30)

    assert matches(stage) == 3
    assert {user for user in users if play.panel_of(stage, user)} == {*users} - {*losers}


@pytest.mark.parametrize(
    ("order", "toast", "cards", "misses"),
    [((0, 1), "You played", 2, 0), ((1, 0), "moved on", 4, 1)],
    ids=["the tap first", "the timeout first"],
)
async def test_a_move_and_its_timeout_make_one_move(
    stage, monkeypatch, order, toast, cards, misses
):
    """They meet on two workers where one is still timing a table that it has handed over."""
    users = anna, _ = stage.people(2, started=True)
    await play.deal(stage, users, stage.group(users), "hungarian", private=True)
    match_id = await play.arrange(stage, anna, ["9B OB KL", "9H 10B KH"], "8B", "8L 9L")
    await stage.advance(59)
    turn = play.match_of(stage, anna).turn
    held = HeldWrites(stage, monkeypatch, transactions.move, timeouts.wake)
    press = stage.telegram.press(anna, play.panel_of(stage, anna), "▸ 🔔 IX")
    await held.arrival()
    stage.clock.drop_timers()
    stage.clock.step(stage.clock.seconds() + 2)
    [other] = [app.services for app in stage.apps if app is not stage.owner(anna)]
    other.tasks.spawn(other.store.write_match(timeouts.wake, match_id))
    await held.arrival()

    await overlap(stage, held, order)

    match = play.match_of(stage, anna)
    assert toast in press.text
    assert (match.game.counts[0], match.turn) == (cards, turn + 1)
    assert [seat.timeouts for seat in match.seats] == [misses, 0]
    assert play.mover(stage, users) is users[1]
