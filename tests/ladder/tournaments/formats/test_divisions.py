from collections import Counter
from itertools import combinations

import pytest

from ladder.tournaments.formats.divisions import Divisions, next_order
from ladder.tournaments.formats.format import Outcome, Progress


def played_out(form, starters):
    """The worse seed wins every game."""
    rounds = []
    while tables := form.pair(Progress(starters, starters, rounds=tuple(rounds))):
        rounds.append(tuple(Outcome(seats, tuple(sorted(seats)[::-1])) for seats in tables))
    return Progress(starters, starters, rounds=tuple(rounds))


@pytest.mark.parametrize(
    ("rounds", "starters", "sizes", "played"),
    [
        (12, 12, [12], 11),
        (12, 13, [7, 6], 7),
        (12, 40, [10] * 4, 9),
        (12, 4, [4], 12),
        (3, 9, [3, 3, 3], 3),
        (4, 5, [3, 2], 3),
        (5, 12, [6, 6], 5),
    ],
)
def test_divisions_are_even_and_fit_the_dates(rounds, starters, sizes, played):
    form = Divisions(rounds)
    assert [len(seeds) for seeds in form.split(starters)] == sizes
    assert form.round_count(starters) == played == len(played_out(form, starters).rounds)


@pytest.mark.parametrize("rounds", [3, 4, 7, 12, 26])
def test_everyone_meets_all_of_their_division_equally_often_and_nobody_else(rounds):
    form = Divisions(rounds)
    for starters in range(2, 42):
        played = played_out(form, starters).rounds
        met = Counter(tuple(sorted(o.seats)) for each in played for o in each if len(o.seats) > 1)
        assert len(played) <= rounds
        assert set(met) == {p for seeds in form.split(starters) for p in combinations(seeds, 2)}
        assert len(set(met.values())) == 1


def test_two_go_up_and_two_go_down_and_a_smaller_top_division_still_holds_the_promoted():
    form = Divisions(12)
    order = next_order(form.standings(played_out(form, 24)))
    assert set(order[:12]) == {*range(3, 13), 23, 24}
    assert {23, 24} <= set(order[: len(form.split(25)[0])])
