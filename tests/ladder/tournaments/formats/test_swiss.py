from dataclasses import replace
from itertools import pairwise

from hypothesis import example, given, settings
from hypothesis import strategies as st

from ladder.tournaments.formats import swiss
from ladder.tournaments.formats.swiss import Swiss
from tests.ladder.tournaments.formats.playout import after, dropout_rates, play_out, seeds

SWISS = Swiss()


def test_the_top_half_meets_the_bottom_half_and_the_last_has_the_bye():
    assert SWISS.pair(after(7)) == [(1, 4), (2, 5), (3, 6), (7,)]


def test_winners_meet_winners_and_whoever_has_not_led_leads():
    assert SWISS.pair(after(4, [(1, 3), (4, 2)])) == [(1, 4), (2, 3)]
    assert SWISS.pair(after(4, [(1, 3), (2, 4)], [(1, 2), (4, 3)]))[0] == (4, 1)


def test_latecomers_are_admitted_during_the_first_half_only():
    assert SWISS.round_count(16) == 4
    assert [SWISS.admits_late(16, paired) for paired in (1, 2, 3)] == [True, True, False]


def test_a_latecomer_starts_without_points():
    progress = replace(after(4, [(1, 3), (2, 4)]), entrants=5)
    assert SWISS.standings(progress)[-1].seed == 5
    assert SWISS.standings(progress)[-1].points == 0


def test_a_latecomer_gets_a_game_and_not_the_bye():
    tables = SWISS.pair(replace(after(4, [(1, 3), (2, 4)]), entrants=5))
    assert tables[-1] == (4,)


def test_the_full_graph_is_used_when_the_nearest_have_all_met(monkeypatch):
    monkeypatch.setattr(swiss, "_REACH", 1)
    tables = SWISS.pair(after(4, [(1, 2), (3, 4)], [(1, 3), (2, 4)]))
    assert {frozenset(seats) for seats in tables} == {frozenset({1, 4}), frozenset({2, 3})}


def test_it_ends_early_rather_than_repeat_a_game():
    assert SWISS.pair(after(4, [(1, 3), (2, 4)], withdrawn=[2, 4])) == []


def test_level_points_are_ranked_by_the_opposition_and_the_withdrawn_come_last():
    rounds = [(1, 4), (5, 2), (3, 6)], [(5, 1), (4, 3), (2, 6)], [(5, 3), (1, 2), (6, 4)]
    assert [row.seed for row in SWISS.standings(after(6, *rounds))] == [5, 1, 2, 3, 4, 6]
    assert SWISS.standings(after(6, *rounds, withdrawn=[5]))[-1].seed == 5


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(2, 65), seeds, dropout_rates)
@example(65, 0, 0.05)
def test_nobody_meets_twice_has_two_byes_or_is_left_out(starters, seed, dropout):
    history = play_out(SWISS, starters, seed, dropout)
    tables = [frozenset(table.seats) for played in history[-1].rounds for table in played]
    assert len(tables) == len(set(tables))
    for before, later in pairwise(history):
        assert sorted(s for table in later.rounds[-1] for s in table.seats) == before.active
        assert sum(len(table.seats) == 1 for table in later.rounds[-1]) == len(before.active) % 2
    if not dropout:
        rounds = SWISS.round_count(starters)
        assert len(history[-1].rounds) == rounds
        assert sum(row.points == rounds for row in SWISS.standings(history[-1])) <= 1
