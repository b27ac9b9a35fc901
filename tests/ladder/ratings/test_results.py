from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest
from sqlmodel import select

from core import make_rules, random_move
from core.moves import DRAW
from ladder import play
from ladder.matches import reloading
from ladder.matches.models import EndReason, Kind, Status
from ladder.ratings import ladders, sanctions
from ladder.ratings.models import Result
from tests.ladder.ratings.league import GLOBAL, HUNGARIAN, credit_moves


def results(league):
    return league.read(lambda session: session.exec(select(Result)).all())


def play_on(league, match_id):
    rng = Random(1)
    while not (match := league.view(match_id)).is_over:
        move = random_move(
            league.read(reloading.updates, [match_id])[0].hands[match.game.turn], rng
        )
        league.write(play.move, match_id, match.mover.person.id, match.turn, move)
    return match


def wait_out(league, match_id, absent):
    """The others only draw, so that nobody goes out before `absent` is removed."""
    while not (match := league.view(match_id)).seat_of(absent).departure:
        if match.mover.person.id == absent:
            league.run_out_the_clock(match_id)
        else:
            league.write(play.move, match_id, match.mover.person.id, match.turn, DRAW)


def test_a_table_of_four_newcomers_moves_by_place(league):
    a, b, c, d = league.people(4)
    assert league.gains(league.game(a, b, c, d)) == {a: 30, b: 10, c: -10, d: -30}


def test_fractions_are_kept_and_k_is_each_players_own(league):
    a, b, c = league.people(3)
    league.game(a, b)
    upset = 1 - 1 / (1 + 10 ** (20 / 1600))
    assert league.gains(league.game(c, a)) == pytest.approx({c: 40 * upset, a: -39.76 * upset})


def test_a_best_of_three_counts_once(league):
    a, b = league.people(2)
    match = play_on(league, league.deal([a, b], Kind.CHALLENGE, best_of=3))
    assert match.game_number >= 2
    assert [figures.games for figures in league.figures().values()] == [1, 1]
    assert league.gains(match.id) == {s.person.id: 60 - 40 * s.place for s in match.seats}


@pytest.mark.parametrize(
    ("setup", "ladder"),
    [
        ({"rules": make_rules("polish").easier()}, "group/1"),
        ({"kind": Kind.CHALLENGE}, "group/1"),
        ({"kind": Kind.TOURNAMENT}, "group/1"),
        ({"kind": Kind.TOURNAMENT, "group_id": None}, GLOBAL),
        ({"kind": Kind.TOURNAMENT, "group_id": None, "rules": HUNGARIAN.easier()}, None),
        ({"kind": Kind.RANKED, "rules": make_rules("polish")}, "global/polish"),
        ({"kind": Kind.RANKED, "rated": False}, None),
        ({"kind": Kind.PRACTICE, "group_id": None}, None),
        ({"rated": False}, None),
    ],
)
def test_each_kind_of_match_feeds_its_own_ladder_or_none(league, setup, ladder):
    a, b = league.people(2)
    match_id = league.game(a, b, **setup)
    (result,) = results(league)
    assert (result.ladder, result.ending) == (ladder, EndReason.WALKOVER)
    assert bool(league.gains(match_id)) == bool(ladder)


def test_a_void_match_leaves_no_result(league):
    match_id = league.deal(league.people(2))
    league.write(play.stop, match_id, None, is_admin=True)
    assert league.view(match_id).status is Status.VOID
    assert (results(league), league.figures()) == ([], {})


def test_a_failed_last_move_takes_its_rating_change_with_it(league):
    a, b = league.people(2)
    match_id = league.deal([a, b])

    def resign_and_fail(tx):
        play.leave(tx, match_id, b)
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        league.write(resign_and_fail)
    assert (results(league), league.figures()) == ([], {})


def test_two_games_that_end_at_the_same_moment_both_count_once(league):
    a, b, c = league.people(3)
    first, second = league.deal([a, b]), league.deal([a, c])
    for match_id in (first, second):
        league.write(credit_moves, match_id)
    has_begun = Event()

    def end_second(tx):
        has_begun.set()
        play.leave(tx, second, c)

    with ThreadPoolExecutor(1) as thread:
        with league.database.write(lambda: league.now) as tx:
            play.leave(tx, first, b)
            waiting = thread.submit(league.write, end_second)
            assert not has_begun.wait(0.2)
        waiting.result()
    assert league.figures()[b].rating == 1480
    winner = league.figures()[a]
    assert winner.games == 2
    assert winner.rating == pytest.approx(1520 + 39.76 * (1 - 1 / (1 + 10 ** (-20 / 1600))))


def test_a_pair_moves_each_other_three_times_a_day_over_all_variants(league):
    a, b = league.people(2)
    for variant in ("hungarian", "polish", "hungarian"):
        assert league.gains(league.ranked(a, b, rules=make_rules(variant)))
        league.wait(hours=1)
    assert not league.gains(league.ranked(b, a, rules=make_rules("standard")))
    assert league.figures(ladders.of_variant("standard")) == {}
    assert league.gains(league.game(a, b))
    league.wait(hours=21, seconds=1)
    assert league.gains(league.ranked(a, b))
    assert not league.gains(league.ranked(a, b))


def test_at_a_larger_table_only_the_spent_pair_is_left_out(league):
    a, b, c, d = league.people(4)
    for _ in range(3):
        league.ranked(a, b, rules=make_rules("polish"))
    assert league.gains(league.ranked(a, b, c, d)) == {a: 20, b: 20, c: -10, d: -30}


@pytest.mark.parametrize(("moves", "is_paid"), [(0, False), (2, False), (3, True)])
def test_leaving_before_the_third_move_costs_but_pays_nobody_globally(league, moves, is_paid):
    a, b = league.people(2)
    gains = league.gains(league.ranked(a, b, moves=moves))
    assert gains == ({a: 20, b: -20} if is_paid else {b: -20})
    assert (a in league.figures(GLOBAL)) == is_paid


def test_timing_out_from_the_start_is_no_way_to_pay_a_friend(league):
    a, b = league.people(2)
    match_id = league.deal([a, b], Kind.RANKED)
    wait_out(league, match_id, absent=b)
    assert league.gains(match_id) == {b: -20}


def test_a_tournament_forfeit_is_not_rated(league):
    a, b = league.people(2)
    match_id = league.deal([a, b], Kind.TOURNAMENT)
    wait_out(league, match_id, absent=b)
    (result,) = results(league)
    assert (result.ending, result.ladder, league.figures()) == (EndReason.WALKOVER, None, {})


def test_a_no_show_at_a_larger_tournament_table_is_left_out(league):
    a, b, absent = league.people(3)
    match_id = league.deal([a, b, absent], Kind.TOURNAMENT)
    wait_out(league, match_id, absent)
    for each in (a, b):
        league.write(credit_moves, match_id, only=each)
    league.write(play.leave, match_id, b)
    assert league.gains(match_id) == {a: 20, b: -20}


def test_a_banned_player_gains_nothing_and_costs_nobody(league):
    cheat, a, b = league.people(3)
    league.write(sanctions.set_ban, str(cheat), banned=True)
    assert league.gains(league.game(cheat, a)) == {}
    assert league.gains(league.game(a, cheat)) == {}
    assert league.gains(league.game(cheat, a, b)) == {a: 20, b: -20}
