"""Stalling does not pay, and a slow beginner is left in peace."""

from itertools import cycle, islice

import pytest

from core.computer import Level
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Pace
from ladder.play import leave
from tests.harness import play
from tests.harness.game import Game

WARNING = "More slow turns cut your clock to 15 s."
SHORT = "your clock is cut to 15 s. Quick turns earn it back."
HANDS = ["9B 10B KL", "9H 10H KH"]
STOCK = "9L 10L 9A 10A"


@pytest.fixture
async def game(make_game):
    return await make_game(HANDS, stock=STOCK)


async def draw_after(game, seconds):
    """Anna draws, and her rival at once. Returns how long she took."""
    return await turn_of(game, seconds, "Draw")


async def turn_of(game, seconds, label):
    anna, bela = game.users
    await game.arrange(HANDS, "8B", STOCK)
    seconds = min(seconds, game.match.clock.length.total_seconds() - 1)
    await game.stage.advance(seconds)
    await game.tap(anna, label)
    await game.tap(bela, "Draw")
    return seconds


async def stall_until(game, pace):
    for _ in range(6):
        if game.match.seats[0].pace is not pace:
            await draw_after(game, 55)
    assert game.match.seats[0].pace is pace


async def set_clock(game, seconds):
    def put(tx):
        loaded = LoadedMatch.load(tx.session, game.id)
        loaded.match.turn_seconds = seconds
        loaded.save(tx)

    await game.stage.write(put)


async def test_a_staller_is_warned_and_then_gets_a_short_clock_across_restarts(game):
    anna, bela = game.users
    seen = []
    for _ in range(5):
        await draw_after(game, 55)
        await game.stage.restart()
        await game.stage.settle()
        text = game.panel(anna).text
        seen.append((game.match.clock.length.total_seconds(), WARNING in text, SHORT in text))

    assert seen == [(60, False, False)] * 2 + [(60, True, False)] * 2 + [(15, False, True)]
    assert "⏱ short clock" in game.board.text
    assert "clock" not in game.panel(bela).text
    await game.tap(anna, "Draw")
    assert game.match.clock.length.total_seconds() == 60


async def test_a_panel_that_shows_only_the_hand_warns_too(make_game):
    game = await make_game(HANDS, stock=STOCK, ephemeral="counted")

    await stall_until(game, Pace.WARNED)

    assert "the board says when to play" in game.panel(game.users[0]).text
    assert WARNING in game.panel(game.users[0]).text


@pytest.mark.parametrize(
    "habit",
    [[55], [29], [23.7], [59, 59, 1], [59] * 5 + [1] * 7],
    ids=[
        "as slow as can be",
        "under half",
        "never quite hurried",
        "one quick in three",
        "earns it back",
    ],
)
async def test_forty_draws_that_took_37_minutes_now_take_under_16(game, habit):
    taken = [await draw_after(game, seconds) for seconds in islice(cycle(habit), 40)]

    assert sum(taken) / 60 < 16
    assert not game.match.seats[0].timeouts


async def test_letting_the_clock_run_out_counts_too(game):
    for _ in range(4):
        await game.arrange(HANDS, "8B", STOCK)
        await game.stage.advance(60.1)
        await draw_after(game, 29)

    assert game.match.seats[0].pace is Pace.HURRIED


async def test_a_slow_beginner_is_left_in_peace(game):
    habit = [(35, "▸ 🔔 IX"), (55, "▸ 🔔 IX"), (30, "Draw"), (25, "▸ 🔔 IX"), (20, "▸ 🔔 IX")]
    for seconds, label in [(58, "Draw"), (58, "▸ 🔔 IX"), *habit * 5]:
        await turn_of(game, seconds, label)
        assert game.match.seats[0].pace is Pace.FINE


async def test_quick_turns_earn_the_clock_back_and_then_lift_the_warning(game):
    await stall_until(game, Pace.HURRIED)
    paces = []

    for _ in range(7):
        await turn_of(game, 4, "▸ 🔔 IX")
        paces.append(game.match.seats[0].pace)

    assert paces == [Pace.HURRIED] * 5 + [Pace.WARNED, Pace.FINE]
    assert game.match.clock.length.total_seconds() == 60
    assert "clock" not in game.panel(game.users[0]).text


@pytest.mark.parametrize(("minutes", "is_warned"), [(1, True), (61, False)])
async def test_the_warning_follows_a_staller_into_the_next_game(game, minutes, is_warned):
    stage, (anna, bela) = game.stage, game.users
    await stall_until(game, Pace.HURRIED)
    await stage.write(leave, game.id, game.match.seats[1].person.id)
    await stage.advance(minutes * 60)

    await play.deal(stage, game.users, game.group)

    following = Game(stage, game.users, game.group, play.match_of(stage, anna).id)
    assert following.id != game.id
    assert (WARNING in following.panel(anna).text) is is_warned
    assert WARNING not in following.panel(bela).text
    assert following.match.clock.length.total_seconds() == 60


async def test_a_clock_of_hours_may_be_used_to_its_end(game):
    await set_clock(game, 3600)

    for _ in range(4):
        await draw_after(game, 3590)

    assert game.match.seats[0].pace is Pace.FINE


async def test_a_tournaments_quick_clock_is_cut_to_ten_seconds_and_no_further(game):
    await set_clock(game, 30)

    await stall_until(game, Pace.HURRIED)

    assert game.match.clock.length.total_seconds() == 10


async def test_nobody_is_hurried_who_keeps_only_computers_waiting(game):
    def seat_a_computer(tx):
        loaded = LoadedMatch.load(tx.session, game.id)
        loaded.seats[1].level = Level.EASY
        loaded.save(tx)

    await stall_until(game, Pace.HURRIED)
    await game.stage.write(seat_a_computer)

    for _ in range(4):
        await game.arrange(HANDS, "8B", STOCK)
        await game.stage.advance(game.match.clock.length.total_seconds() - 1)
        await game.tap(game.users[0], "Draw")
        assert game.match.seats[0].pace is Pace.FINE


async def test_time_lost_to_an_outage_is_no_overtime(game):
    for _ in range(3):
        await game.arrange(HANDS, "8B", STOCK)
        await game.stage.advance(12)
        await game.stage.restart(down_for=120)
        await game.stage.advance(5)
        await game.tap(game.users[0], "Draw")

    assert game.match.seats[0].moves == 3
    assert game.match.seats[0].pace is Pace.FINE
