from collections import Counter
from itertools import combinations

import pytest

from ladder.tournaments.formats.divisions import Divisions, next_order, with_promotions_kept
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


def test_two_go_up_and_two_go_down():
    form = Divisions(12)
    order = [row.seed for row in next_order(form.standings(played_out(form, 24)))]
    assert set(order[:12]) == {*range(3, 13), 23, 24}


@pytest.mark.parametrize("newcomers", range(14))
def test_the_promoted_reach_their_division_however_many_sign_up(newcomers):
    form = Divisions(12)
    table = next_order(form.standings(played_out(form, 36)))
    promised = {row.seed: row.division - 1 for row in table if row.moves < 0}
    order = [*(row.seed for row in table), *range(37, 37 + newcomers)]
    split = form.split(len(order))
    kept = with_promotions_kept(order, promised, split)
    assert (len(promised), sorted(kept)) == (4, sorted(order))
    assert all(kept.index(seed) + 1 in split[number - 1] for seed, number in promised.items())


def test_nobody_goes_up_without_a_point():
    assert not any(row.moves for row in Divisions(12).standings(Progress(24, 24)))
