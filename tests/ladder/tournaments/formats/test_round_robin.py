from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from ladder.tournaments.formats.format import Tiebreak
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


def finished(starters, wins, *, withdrawn=()):
    """`wins` has (winner, loser) for each game played; the withdrawn gave walkovers in the rest."""

    def table(seats):
        played = [each for each in wins if set(each) == set(seats)]
        return played[0] if played else tuple(seed for seed in seats if seed not in withdrawn)

    rounds = range(ALL_PLAY_ALL.round_count(starters))
    tables = (filter(None, map(table, berger_round(starters, index))) for index in rounds)
    return ALL_PLAY_ALL.standings(after(starters, *tables, withdrawn=withdrawn))


def test_a_walkover_counts_for_sonneborn_berger_like_the_win_that_it_replaces():
    ring, over_last = [(1, 2), (2, 3), (3, 1)], [(1, 5), (2, 5), (3, 5), (4, 5)]
    top = finished(5, [*ring, *over_last, (3, 4)], withdrawn=[4])[:3]
    assert [(row.seed, row.points, row.above_next_by) for row in top] == [
        (1, 3, Tiebreak.SEED),
        (2, 3, Tiebreak.SEED),
        (3, 3, None),
    ]


def test_the_games_among_the_tied_are_applied_again_to_those_still_tied():
    among_four = [(2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4)]
    others = [(1, 6), (5, 1), (2, 6), (5, 2), (3, 5), (3, 6), (4, 5), (4, 6), (6, 5)]
    top = finished(6, among_four + others)[:4]
    assert [(row.seed, row.points) for row in top] == [(2, 3), (1, 3), (3, 3), (4, 3)]
    assert {row.above_next_by for row in top[:3]} == {Tiebreak.MUTUAL_GAMES}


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
