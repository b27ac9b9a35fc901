"""Workers come and go under games in play."""

import asyncio
import threading
from datetime import timedelta

import pytest

from ladder.roster import Badge
from tests import databases
from tests.harness import play
from tests.harness.process import eventually
from tests.tgbot.ranked.test_queueing import enqueue, ready, start_duel
from tests.tgbot.tournaments.evening import texts
from tgbot.sandbox import Quirks


async def table_of(stage, app):
    """Two at a game in a group that this worker owns."""
    users = stage.people(2)
    groups = [stage.group(users) for _ in range(2)]
    group = next(each for each in groups if stage.owner(each) is app)
    await play.deal(stage, users, group, "hungarian")
    return users, group


def follower(stage):
    return next(app for app in stage.apps if app is not stage.app)


async def draws(stage, users, group=None):
    user = play.mover(stage, users, group)
    return "You drew" in (await stage.press(user, play.panel_of(stage, user, group), "Draw")).text


async def remove_lost(stage, app):
    """Whatever it was doing as it lost its session has failed, and is logged."""
    await stage.remove_worker(app, gracefully=False)
    stage.errors.lines[:] = [line for line in stage.errors.lines if "psycopg" not in line]


@pytest.mark.parametrize("gracefully", [True, False], ids=["stopped", "killed"])
@pytest.mark.parametrize("leaves", ["leader", "follower"])
async def test_the_tables_of_a_worker_that_is_gone_play_on_and_others_keep_their_clocks(
    stage, leaves, gracefully
):
    gone, stays = (stage.app, follower(stage))[:: 1 if leaves == "leader" else -1]
    moved, kept = await table_of(stage, gone), await table_of(stage, stays)
    await stage.advance(20)
    await stage.shared_out()
    deadline = play.match_of(stage, kept[0][0]).deadline

    await stage.remove_worker(gone, gracefully=gracefully)
    await stage.shared_out()

    assert play.match_of(stage, kept[0][0]).deadline == deadline
    left = play.match_of(stage, moved[0][0]).deadline - stage.clock.now()
    assert timedelta(seconds=39) < left < timedelta(seconds=42)
    assert await draws(stage, *moved)
    await stage.add_worker()
    await play.play_out(stage, *moved)
    assert texts(stage, moved[0][0], moved[1]).count(" wins!") == 1


@pytest.mark.parametrize(("falls", "lost"), [("leader", 10), ("follower", 0)])
async def test_after_a_long_takeover_other_tables_get_back_only_what_they_lost(
    stage, monkeypatch, falls, lost
):
    """As after a freeze. Without a leader, nobody's taps arrive."""
    gone, stays = (stage.app, follower(stage))[:: 1 if falls == "leader" else -1]
    users, _ = await table_of(stage, stays)
    await stage.advance(20)
    await stage.shared_out()
    deadline = play.match_of(stage, users[0]).deadline
    # A query that is under way while the test's clock jumps would look like a stall.
    monkeypatch.setattr(stays.services.outages, "note_delay", lambda since: None)

    async with stays.member._rebalancing:
        await stage.remove_worker(gone, gracefully=False)
        await eventually(lambda: stays.services.outages.ongoing)
        stage.clock.skip(10)
    await stage.shared_out()
    await stage.advance(1)

    gained = play.match_of(stage, users[0]).deadline - deadline
    assert gained.total_seconds() == pytest.approx(lost, abs=1)


async def test_a_press_for_a_dead_worker_waits_for_the_next_one(stage):
    users, group = await table_of(stage, follower(stage))
    user = play.mover(stage, users, group)
    async with stage.app.member._rebalancing:
        await stage.remove_worker(follower(stage), gracefully=False)
        press = stage.telegram.press(user, play.panel_of(stage, user, group), "Draw")
        await eventually(lambda: not stage.telegram.updates.pending)
        assert press.answered_at is None

    await stage.shared_out()

    assert "You drew" in press.text
    await stage.advance(1)
    assert not databases.execute(stage.app.services.settings.database_url, "SELECT * FROM inbox")


async def test_a_worker_that_has_lost_its_session_neither_writes_nor_calls(stage):
    lost = follower(stage)
    users, group = await table_of(stage, lost)
    ending = f"SELECT pg_terminate_backend({lost.services.share.worker}, 5000)"
    databases.execute(stage.app.services.settings.database_url, ending)

    await eventually(lambda: lost.member.trouble)

    with pytest.raises(Exception, match="locks is lost"):
        await lost.services.store.write(lambda tx: None)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(lost.bot.send_message(group.id, "late"), 0.2)
    await remove_lost(stage, lost)
    await stage.shared_out()
    assert await draws(stage, users, group)
    assert "late" not in texts(stage, users[0], group)


async def test_a_worker_that_froze_in_a_batch_of_writes_does_not_hold_up_the_rest(stage):
    frozen = follower(stage)
    users, group = await table_of(stage, frozen)
    has_frozen, may_wake = threading.Event(), threading.Event()

    def rows():
        yield ("a",)
        has_frozen.set()
        may_wake.wait(60)

    def write(tx):
        cursor = tx.session.connection().connection.cursor()
        cursor.executemany("DELETE FROM uploads WHERE key = %s", rows())

    writing = asyncio.create_task(frozen.services.store.write(write))
    await eventually(has_frozen.is_set)
    try:
        await asyncio.wait_for(stage.app.services.store.write(lambda tx: None), 30)
    finally:
        may_wake.set()
        await asyncio.gather(writing, return_exceptions=True)

    await eventually(lambda: frozen.member.trouble)
    await remove_lost(stage, frozen)
    await stage.shared_out()
    assert await draws(stage, users, group)


@pytest.mark.parametrize("gracefully", [True, False], ids=["stopped", "killed"])
async def test_a_call_to_a_match_that_its_worker_did_not_send_still_makes_a_sound(
    stage, gracefully
):
    slow, quick = sorted(stage.people(2), key=lambda user: stage.owner(user) is stage.app)
    await enqueue(stage, slow)
    waiting = stage.last(slow, slow.private)
    stage.telegram.faults.flood(slow.private, 10)
    await enqueue(stage, quick)
    assert "Match found" not in texts(stage, slow)

    await stage.remove_worker(follower(stage), gracefully=gracefully)
    await stage.shared_out()
    await stage.advance(15)

    assert waiting.deleted
    assert texts(stage, slow).count("Match found") == 1


async def test_ready_does_not_run_out_while_a_players_chat_has_no_worker(stage):
    users = stage.people(2)
    for user in users:
        await enqueue(stage, user)
    leader = stage.app
    async with leader.member._rebalancing:
        await stage.remove_worker(follower(stage), gracefully=False)
        await eventually(lambda: leader.services.outages.ongoing)
        much_later = stage.clock.seconds() + 300
        while stage.clock.step(much_later):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        await asyncio.sleep(0.1)
    await stage.shared_out()
    await stage.advance(1)

    await ready(stage, *users)
    assert all(play.panel_of(stage, user) for user in users)


async def test_ready_waits_for_a_call_that_is_held_up_at_another_worker(stage):
    users = stage.people(2)
    slow, quick = sorted(users, key=lambda user: stage.owner(user) is stage.app)
    await enqueue(stage, slow)
    stage.telegram.faults.flood(slow.private, 100)
    await enqueue(stage, quick)
    await ready(stage, quick)

    await stage.advance(105)

    await ready(stage, slow)
    assert all(play.panel_of(stage, user) for user in users)


async def test_when_the_leader_hears_nothing_no_workers_clocks_run(stage):
    users, group = await table_of(stage, follower(stage))
    stage.telegram.faults.outage = True
    await stage.until_cut_off()
    assert any(worker.has(Badge.CUT_OFF) for worker in follower(stage).member.workers)
    await stage.advance(200)

    stage.telegram.faults.outage = False
    await stage.advance(40)

    assert [seat.timeouts for seat in play.match_of(stage, users[0]).seats] == [0, 0]
    assert await draws(stage, users, group)


async def test_each_player_of_a_duel_gets_the_ending_once_from_their_own_worker(stage):
    users = stage.people(2)
    assert stage.owner(users[0]) is not stage.owner(users[1])
    await start_duel(stage, *users)

    await play.play_out(stage, users)
    await stage.restart()

    assert [texts(stage, user).count(" wins!") for user in users] == [1, 1]
    assert stage.count("live") == 0


@pytest.mark.parametrize("lacks", ["message", "chat"])
async def test_a_press_that_names_no_chat_finds_the_worker_of_its_table(make_stage, lacks):
    stage = await make_stage(quirks=Quirks(ephemeral_press_lacks=lacks), ephemeral="counted")
    for app in stage.apps:
        assert await draws(stage, *await table_of(stage, app))
