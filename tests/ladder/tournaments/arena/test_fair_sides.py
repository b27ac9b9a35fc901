"""Simulated half-hour matches between groups, with the real pairing and the real score."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from heapq import heappop, heappush
from itertools import count
from random import Random
from statistics import mean
from typing import NamedTuple

import pytest

from ladder.tournaments.arena.pairing import Candidate
from ladder.tournaments.arena.results import REST
from ladder.tournaments.arena.versus import pairing, scoring
from ladder.tournaments.arena.versus.scoring import Game, Turnout

START, MINUTES, MATCHES = datetime(2027, 3, 1, tzinfo=UTC), 30, 400
END, LIMIT = START + timedelta(minutes=MINUTES), scoring.loss_limit(MINUTES)
SAFE_LEAD = 4
THROWS = -10_000
"""The rating of somebody who resigns each game at once."""


class Played(NamedTuple):
    points: tuple[int, int]
    games: Counter
    tally: scoring.Tally


def play(rng, one, other, goes_on=lambda side, has_won: True, ahead_keeps=None):
    """Each side is a list of Elo ratings. While the first leads, only `ahead_keeps` of it play."""
    ratings, side_of = [*one, *other], [0] * len(one) + [1] * len(other)
    free = {key: Candidate(key, 0, START) for key in range(len(ratings))}
    now, tables, games, numbers, lead = START, [], [], count(), 0
    while now < END or tables:
        lines = [[each for each in free.values() if side_of[each.key] == side] for side in (0, 1)]
        if ahead_keeps and lead >= SAFE_LEAD:
            lines[0] = [each for each in lines[0] if each.key < ahead_keeps]
        planned = pairing.duels(*lines, others_play=bool(tables)) if now < END else []
        if planned and (not tables or planned[0].due_at <= tables[0][0]):
            now = max(now, planned[0].due_at)
            pair = free.pop(planned[0].first.key).key, free.pop(planned[0].second.key).key
            seconds = 5 if THROWS in map(ratings.__getitem__, pair) else rng.uniform(60, 240)
            if now < END:
                heappush(tables, (now + timedelta(seconds=seconds), pair))
        elif tables:
            now, (a, b) = heappop(tables)
            winner = a if rng.random() < 1 / (1 + 10 ** ((ratings[b] - ratings[a]) / 400)) else b
            games.append(Game(next(numbers), (a, b), winner))
            lead += -1 if side_of[winner] else 1
            for key, opponent in ((a, b), (b, a)):
                if goes_on(side_of[key], key == winner):
                    free[key] = Candidate(key, 0, now + REST, opponent)
        else:
            break
    tally, points = scoring.tally(games, LIMIT), [0, 0]
    for key, record in tally.records.items():
        points[side_of[key]] += record.wins
    return Played(tuple(points), Counter(key for game in games for key in game.players), tally)


def matches(one, other, **habits):
    rng = Random(0)
    return [play(rng, one, other, **habits) for _ in range(MATCHES)]


def chance(played):
    """That the first side wins, with a level match as half. Its standard error is under 0.025."""
    return mean((a > b) + (a == b) / 2 for a, b in (each.points for each in played))


def share(played):
    return sum(each.points[0] for each in played) / sum(sum(each.points) for each in played)


@pytest.mark.parametrize("strengths", [[0] * 5, [-100, -50, 0, 50, 100]])
def test_five_are_level_with_fifteen_of_their_own_kind(strengths):
    played = matches(strengths, strengths * 3)
    assert chance(played) == pytest.approx(0.5, abs=0.06)
    assert share(played) == pytest.approx(0.5, abs=0.02)


def test_strength_is_worth_the_same_to_the_small_side_and_to_the_large():
    small, large = matches([70] * 5, [0] * 15), matches([70] * 15, [0] * 5)
    assert [share(small), share(large)] == pytest.approx([0.6, 0.6], abs=0.015)
    assert chance(small) == pytest.approx(chance(large), abs=0.06)
    assert min(chance(small), chance(large)) > 0.87


def test_the_larger_side_takes_turns_while_the_smaller_plays_on():
    played = matches([0] * 5, [0] * 15)
    large = [[each.games[key] for key in range(5, 20)] for each in played]
    assert max(max(games) - min(games) for games in large) <= 2
    assert min(min(games) for games in large) >= 3
    assert min(each.games[key] for each in played for key in range(5)) >= 9


def test_benching_whoever_loses_gains_a_side_of_equals_no_points():
    played = matches([0] * 15, [0] * 5, goes_on=lambda side, has_won: side == 1 or has_won)
    assert share(played) == pytest.approx(0.5, abs=0.02)


def test_a_friend_on_the_other_side_can_throw_no_more_than_the_limit():
    for each in matches([0] * 15, [THROWS, 0, 0, 0, 0])[:50]:
        assert each.games[15] > 10
        assert each.tally.records[15] == scoring.Record(wins=0, losses=LIMIT)


def test_a_planted_friend_tilts_an_even_match_but_does_not_decide_it():
    assert 0.6 < chance(matches([0] * 15, [THROWS, 0, 0, 0, 0])) < 0.8


@pytest.mark.parametrize(("size", "rivals"), [(5, 15), (15, 5), (15, 15)])
def test_sitting_on_a_lead_with_as_few_as_are_allowed_gains_little(size, rivals):
    def is_allowed(present):
        return not scoring.missing(Turnout(size, present), Turnout(rivals, rivals))

    fewest = next(filter(is_allowed, range(size + 1)))
    shrinking = chance(matches([0] * size, [0] * rivals, ahead_keeps=fewest))
    assert shrinking < 0.55


@pytest.mark.parametrize(
    ("own", "rival", "missing"),
    [
        ((5, 3), (15, 15), 0),
        ((5, 2), (15, 3), 1),
        ((15, 3), (5, 5), 0),
        ((15, 2), (15, 15), 6),
        ((2, 0), (2, 1), 1),
        ((2, 1), (2, 1), 0),
        ((1, 1), (4, 4), 0),
        ((4, 0), (0, 0), 0),
    ],
)
def test_a_side_owes_half_the_smaller_side_and_absences_cancel_out(own, rival, missing):
    assert scoring.missing(Turnout(*own), Turnout(*rival)) == missing


def test_winning_friendlies_earns_no_more_games_to_throw():
    winners = [2, 2, 2, 1, 1, 2, 2]
    tally = scoring.tally([Game(n, (1, 2), winner) for n, winner in enumerate(winners)], limit=3)
    assert tally.records == {1: scoring.Record(0, 3), 2: scoring.Record(3, 0)}
    assert (tally.at_limit, tally.friendlies) == ({1}, {3, 4, 5, 6})
