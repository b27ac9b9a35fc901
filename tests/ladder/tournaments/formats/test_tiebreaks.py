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


# The Swiss of FIDE's tie-break exercises of 2023, from marceljuenemann/tiebreak. A number is the
# opponent, F a forfeit, B a bye (requested where it is worth half a point), and A a round away.
CROSSTABLE = """
+9 =13 =2 +15 =4    | +10 +7 =1 +16 =3   | =11 +6 +8 =4 =2   | +12 =B +13 =3 =1
-13 -15 +11 =7 +10  | -14 -3 +B +10 +8   | +15 -2 -16 =5 -11 | =16 +14 -3 +13 -6
-1 -10 =B -F +B     | -2 +9 -15 -6 -5    | =3 -16 -5 +F +7   | -4 +B +F -A -A
+5 =1 -4 -8 -14     | +6 -8 -F -A +13    | -7 +5 +10 -1 -16  | =8 +11 +7 -2 +15
"""
UNPLAYED = {
    "+B": Unplayed.AWARDED,
    "+F": Unplayed.AWARDED,
    "-F": Unplayed.FORFEITED,
    "=B": Unplayed.AWAY,
    "-A": Unplayed.AWAY,
}


@pytest.mark.parametrize(
    ("seed", "published"),
    [(1, (11, 12.5, 8)), (3, (13, 15.5, 10.5)), (4, (11.5, 15, 9.75)), (11, (12, 13.5, 5.75))],
)
def test_tiebreaks_agree_with_fides_published_exercise(seed, published):
    results = [
        RoundResult({"+": 1, "=": 0.5, "-": 0}[cell[0]], UNPLAYED.get(cell) or int(cell[1:]))
        for cell in CROSSTABLE.replace("|", " ").split()
    ]
    sheets = {number + 1: results[5 * number : 5 * number + 5] for number in range(16)}
    assert tiebreaks(seed, sheets) == published
