from itertools import pairwise

from hypothesis import example, given, settings
from hypothesis import strategies as st

from ladder.tournaments.formats.format import Outcome
from ladder.tournaments.formats.knockout import Knockout, bracket_order
from tests.ladder.tournaments.formats.playout import after, dropout_rates, play_out, seeds

DUELS, FOURS = Knockout(table_size=2), Knockout(table_size=4)


def test_sixteen_are_seeded_so_that_the_best_meet_last():
    assert bracket_order(16) == [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11]


def test_byes_go_to_the_top_seeds_whatever_the_number():
    for starters in range(2, 66):
        byes = sorted(seats[0] for seats in DUELS.pair(after(starters)) if len(seats) == 1)
        assert byes == list(range(1, len(bracket_order(starters)) - starters + 1))


def test_the_top_half_of_each_table_of_four_goes_on():
    assert FOURS.pair(after(7)) == [(1, 4, 5), (2, 3, 6, 7)]
    assert FOURS.pair(after(7, [(5, 4, 1), (7, 2, 3, 6)])) == [(2, 4, 5, 7)]


def test_the_standings_follow_the_final_and_then_the_earlier_rounds():
    progress = after(7, [(5, 4, 1), (7, 2, 6, 3)], [(4, 7, 5, 2)])
    assert [row.seed for row in FOURS.standings(progress)] == [4, 7, 5, 2, 1, 6, 3]


def test_when_both_players_are_absent_their_next_opponent_has_a_bye():
    first = [Outcome((1, 8), ()), (4, 5), (2, 7), (3, 6)]
    assert DUELS.pair(after(8, first, withdrawn=[1, 8])) == [(4,), (2, 3)]


def test_when_both_finalists_are_absent_nobody_is_champion():
    progress = after(2, [Outcome((1, 2), ())], withdrawn=[1, 2])
    assert all(row.out for row in DUELS.standings(progress))


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.sampled_from([DUELS, FOURS]), st.integers(2, 65), seeds, dropout_rates)
@example(DUELS, 65, 0, 0)
@example(FOURS, 65, 0, 0)
def test_exactly_the_top_halves_play_on_until_one_is_left(form, starters, seed, dropout):
    history = play_out(form, starters, seed, dropout)
    for before, later in pairwise(history[1:]):
        top_halves = {
            entrant
            for outcome in before.rounds[-1]
            for entrant in outcome.ranking[: (len(outcome.seats) + 1) // 2]
        }
        seated = {entrant for outcome in later.rounds[-1] for entrant in outcome.seats}
        assert seated == top_halves - before.withdrawn
    end = history[-1]
    assert all(len(table.seats) <= form.table_size for tables in end.rounds for table in tables)
    left = [row.seed for row in form.standings(end) if not row.out]
    assert len(left) <= 1
    if not dropout:
        (final,) = end.rounds[-1]
        assert left == [final.ranking[0]]
        assert len(end.rounds) == form.round_count(starters)
