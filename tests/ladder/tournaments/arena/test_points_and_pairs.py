from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder.tournaments.arena.pairing import Candidate, duels
from ladder.tournaments.arena.scoring import Verdict, standings, tally
from ladder.tournaments.formats.format import Tiebreak

NOW = datetime(2027, 3, 1, 20, tzinfo=UTC)
VERDICTS = {"W": Verdict.WON, "=": Verdict.LEVEL, "L": Verdict.LOST, "-": Verdict.UNPLAYED}


def at(seconds):
    return NOW + timedelta(seconds=seconds)


def scores(*records):
    return tally(
        (seed, VERDICTS[letter], at(number))
        for seed, record in enumerate(records, start=1)
        for number, letter in enumerate(record)
    )


def planned(*candidates, others_play=False):
    return [
        ({duel.first.key, duel.second.key}, (duel.due_at - NOW).total_seconds())
        for duel in duels(candidates, NOW, others_play=others_play)
    ]


@pytest.mark.parametrize(
    ("record", "points"),
    [("W=L", 3), ("WW", 4), ("WWWW", 12), ("WW=W", 8), ("WWLW", 6), ("WW-W", 6), ("W=WW", 7)],
)
def test_points_are_doubled_after_two_wins_until_one_fails_to_win(record, points):
    assert scores(record)[1].points == points


def test_ties_go_by_wins_then_by_who_got_there_first_and_no_shows_have_no_place():
    table = standings(scores("==", "LW", "WL", "--", "WWW", "L"), withdrawn={5})
    assert [(row.seed, row.above_next_by) for row in table] == [
        (3, Tiebreak.FIRST_THERE),
        (2, Tiebreak.WINS),
        (1, None),
        (6, None),
        (5, None),
    ]


def test_the_nearest_score_is_worth_a_second_a_point_of_waiting():
    leader, last = Candidate(1, 12, at(-1)), Candidate(2, 0, at(0))
    assert planned(leader, last, Candidate(3, 10, at(6))) == [({1, 3}, 6)]
    assert planned(leader, last, Candidate(3, 4, at(6))) == [({1, 2}, 0)]


def test_two_meet_again_at_once_only_if_there_is_nobody_else_to_wait_for():
    pair = Candidate(1, 2, NOW, last_opponent=2), Candidate(2, 0, NOW, last_opponent=1)
    assert planned(*pair) == [({1, 2}, 0)]
    assert planned(*pair, others_play=True) == [({1, 2}, 120)]
    assert planned(*pair, Candidate(3, 30, at(9))) == [({1, 3}, 9)]


def test_two_who_chose_each_other_are_parted_to_spare_two_others_a_repeat():
    pair = Candidate(3, 9, NOW, last_opponent=4), Candidate(4, 9, NOW, last_opponent=3)
    newcomers = Candidate(1, 0, at(-1)), Candidate(2, 0, NOW)
    assert planned(*newcomers, *pair) == [({1, 3}, 0), ({2, 4}, 0)]


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(-60, 10), st.integers(0, 9)), max_size=9))
def test_nobody_has_two_duels_or_one_before_they_are_free(drawn):
    pool = [Candidate(n, points, at(s), last) for n, (points, s, last) in enumerate(drawn)]
    found = duels(pool, NOW, others_play=False)
    seeds = [each.key for duel in found for each in (duel.first, duel.second)]
    assert len(seeds) == len(set(seeds))
    assert found or len(pool) < 2
    assert all(duel.due_at >= max(duel.first.free_at, duel.second.free_at) for duel in found)
