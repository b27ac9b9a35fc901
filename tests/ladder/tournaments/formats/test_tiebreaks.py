"""Five players, three rounds. 4 forfeits in round 2 and withdraws; 5 and 2 get byes.

player  round 1   round 2   round 3   score  worth to opponents
1       beat 3    beat 5    lost 2    2      2
2       beat 4    bye       beat 1    3      3
3       lost 1    forfeit+  beat 5    2      2
4       lost 2    forfeit-  away      0      0.5
5       bye       lost 1    lost 3    1      1
"""

import pytest

from ladder.tournaments.formats.format import Outcome
from ladder.tournaments.formats.tiebreaks import Entry, Unplayed, cards_of, tiebreaks
from tests.ladder.tournaments.formats.playout import after

CARDS = cards_of(
    after(
        5,
        [(1, 3), (2, 4), (5,)],
        [(1, 5), Outcome((3, 4), (3,)), (2,)],
        [(2, 1), (3, 5)],
        withdrawn=[4],
    )
)


@pytest.mark.parametrize(
    ("seed", "cut_1", "buchholz", "sonneborn_berger"),
    [
        pytest.param(1, 2 + 3, 2 + 1 + 3, 2 + 1, id="all games played"),
        pytest.param(2, 3 + 2, 0.5 + 3 + 2, 0.5 + 3 + 2, id="a bye and a withdrawn opponent"),
        pytest.param(3, 2 + 2, 2 + 2 + 1, 2 + 1, id="a win by forfeit"),
        pytest.param(4, 3 + 0, 3 + 0 + 0, 0, id="a forfeit and a withdrawal"),
    ],
)
def test_tiebreaks_add_up_as_worked_on_paper(seed, cut_1, buchholz, sonneborn_berger):
    assert tiebreaks(seed, CARDS) == (cut_1, buchholz, sonneborn_berger)


def test_cut_1_drops_a_round_missed_by_choice_before_a_weaker_opponent():
    cards = {
        1: [Entry(0, Unplayed.AWAY), Entry(1, 2)],
        2: [Entry(0, 3), Entry(0, 1)],
        3: [Entry(1, 2), Entry(1, Unplayed.AWARDED)],
    }
    assert tiebreaks(1, cards)[:2] == (0, 1)


def test_the_rounds_before_joining_are_no_draws_for_the_opponents():
    cards = {
        1: [Entry(0, Unplayed.AWAY), Entry(0, 2)],
        2: [Entry(1, Unplayed.AWARDED), Entry(1, 1)],
    }
    assert tiebreaks(2, cards).buchholz == 2 + 0
