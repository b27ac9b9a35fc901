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
from ladder.tournaments.formats.tiebreaks import RoundResult, Unplayed, scoresheets, tiebreaks
from tests.ladder.tournaments.formats.playout import after

SHEETS = scoresheets(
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
    assert tiebreaks(seed, SHEETS) == (cut_1, buchholz, sonneborn_berger)


def test_cut_1_drops_a_round_missed_by_choice_before_a_weaker_opponent():
    sheets = {
        1: [RoundResult(0, Unplayed.AWAY), RoundResult(1, 2)],
        2: [RoundResult(0, 3), RoundResult(0, 1)],
        3: [RoundResult(1, 2), RoundResult(1, Unplayed.AWARDED)],
    }
    assert tiebreaks(1, sheets)[:2] == (0, 1)


def test_the_rounds_before_joining_are_no_draws_for_the_opponents():
    sheets = {
        1: [RoundResult(0, Unplayed.AWAY), RoundResult(0, 2)],
        2: [RoundResult(1, Unplayed.AWARDED), RoundResult(1, 1)],
    }
    assert tiebreaks(2, sheets).buchholz == 2 + 0
