from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from ladder.tournaments.formats.round_robin import RoundRobin, berger_round
from tests.ladder.tournaments.formats.playout import after, dropout_rates, play_out, seeds

ALL_PLAY_ALL = RoundRobin()


def test_six_players_follow_the_berger_table():
    rounds = (" ".join(f"{a}-{b}" for a, b in berger_round(6, index)) for index in range(5))
    assert " / ".join(rounds) == (
        "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 6-5 1-4 2-3 / 3-6 4-2 5-1"
    )


def test_a_rest_is_worth_nothing_and_a_walkover_a_point():
    progress = after(3, [(1,), (2, 3)], [(3,), (1, 2)], [(2,), (1,)], withdrawn=[3])
    assert [(row.seed, row.points) for row in ALL_PLAY_ALL.standings(progress)] == [
        (1, 2),
        (2, 1),
        (3, 0),
    ]


def test_level_points_are_settled_by_the_game_between_the_two():
    progress = after(4, [(1, 4), (3, 2)], [(4, 3), (2, 1)], [(2, 4), (1, 3)])
    assert [row.seed for row in ALL_PLAY_ALL.standings(progress)] == [2, 1, 4, 3]


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.integers(2, 65), seeds, dropout_rates)
def test_all_who_stay_meet_exactly_once(starters, seed, dropout):
    end = play_out(ALL_PLAY_ALL, starters, seed, dropout)[-1]
    games = [
        tuple(sorted(table.seats))
        for played in end.rounds
        for table in played
        if len(table.seats) > 1
    ]
    assert len(games) == len(set(games))
    assert set(combinations(end.active, 2)) <= set(games)
