"""Time that the bot loses is never a player's."""

import sqlite3
from contextlib import closing

import pytest
from sqlmodel import select

from core.rules import make_rules
from ladder import players
from ladder.matches import lobby
from ladder.matches.models import Cause, Kind, LoggedMove
from tests import databases
from tests.harness import play


@pytest.fixture
async def duel(stage):
    """A rated game with a cap of ten minutes and a clock of one. Returns its players."""
    users = stage.people(2, started=True)
    for user in users:
        await stage.say(user, user.private, "/start")
    rules = make_rules("hungarian")
    setup = lobby.Setup(kind=Kind.RANKED, rules=rules, turn_seconds=60, rated=True, cap_seconds=600)
    ids = [stage.read(players.known, user.id).id for user in users]
    await stage.write(lobby.deal_at_once, setup, ids)
    await stage.advance(5)
    return users


def timeouts(stage):
    forced = select(LoggedMove).where(LoggedMove.cause != Cause.PLAYER)
    return stage.read(lambda session: len(session.exec(forced).all()))


async def has_the_time_that_was_left(stage, users, cap_left):
    match = play.match_of(stage, users[0])
    assert (match.cap_at - stage.clock.now()).total_seconds() == pytest.approx(cap_left, abs=6)
    await stage.advance(53)
    assert not timeouts(stage)
    await stage.advance(8)
    assert timeouts(stage)


@pytest.mark.parametrize("step", [500, -3600])
async def test_a_step_of_the_system_clock_neither_ends_a_game_nor_stops_it(stage, duel, step):
    stage.clock.step_system_clock(step)
    await stage.advance(0)

    await has_the_time_that_was_left(stage, duel, cap_left=595)


async def test_a_move_that_is_the_first_to_meet_a_step_does_not_meet_the_cap(stage, duel):
    stage.clock.step_system_clock(595)
    user = play.mover(stage, duel)

    assert "You drew" in (await stage.press(user, play.panel_of(stage, user), "Draw")).text
    await has_the_time_that_was_left(stage, duel, cap_left=595)


async def test_a_process_that_stood_still_gives_the_time_back(stage, duel):
    stage.clock.drop_timers()
    stage.clock.step(stage.clock.seconds() + 595)
    stage.alarm.stood_still = 595
    await stage.advance(0)

    await has_the_time_that_was_left(stage, duel, cap_left=595)


@databases.sqlite_only
async def test_a_locked_database_costs_nobody_a_turn(stage, duel, monkeypatch):
    monkeypatch.setattr("ladder.storage.database._BUSY_MILLISECONDS", 1)
    stage.database.close()  # so that it connects anew
    user = play.mover(stage, duel)
    with closing(sqlite3.connect(stage.database.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        press = await stage.press(user, play.panel_of(stage, user), "Draw")
        await stage.advance(595)
    assert "went wrong" in press.text
    stage.errors.lines.clear()
    await stage.advance(0)

    await has_the_time_that_was_left(stage, duel, cap_left=595)
