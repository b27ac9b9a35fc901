"""Who plays whom: a pure function of those who are waiting."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

FIRST_RANGE = 75.0
RANGE_PER_SECOND = 5.0


@dataclass(frozen=True, slots=True)
class Candidate:
    player_id: int
    waited_seconds: float
    ratings: Mapping[str, float]
    """In each variant that they would play."""
    sizes: Sequence[int]
    last_opponents: frozenset[int] = frozenset()

    def pools(self) -> list[tuple[str, int]]:
        # Large tables first: they are the harder ones to fill.
        sizes = sorted(self.sizes, reverse=True)
        return [(variant, size) for size in sizes for variant in self.ratings]


class Grouping(NamedTuple):
    variant: str
    player_ids: tuple[int, ...]


_Pool = list[tuple[float, int]]
"""Ratings and player ids, in order."""


def form_tables(waiting: Sequence[Candidate]) -> list[Grouping]:
    """Whoever has waited longest chooses first, within a range that has grown with the wait."""
    pools: defaultdict[tuple[str, int], _Pool] = defaultdict(list)
    for candidate in waiting:
        for variant, size in candidate.pools():
            pools[variant, size].append((candidate.ratings[variant], candidate.player_id))
    for pool in pools.values():
        pool.sort()
    free = {candidate.player_id: candidate for candidate in waiting}
    tables = []
    for first in sorted(waiting, key=lambda candidate: -candidate.waited_seconds):
        if first.player_id not in free:
            continue
        for variant, size in first.pools():
            if others := _opponents(first, variant, pools[variant, size], size - 1):
                tables.append(Grouping(variant, (first.player_id, *others)))
                for player_id in tables[-1].player_ids:
                    _withdraw(free.pop(player_id), pools)
                break
    return tables


def _opponents(first: Candidate, variant: str, pool: _Pool, wanted: int) -> list[int]:
    rating = first.ratings[variant]
    reach = FIRST_RANGE + RANGE_PER_SECOND * first.waited_seconds
    at = bisect_left(pool, (rating, first.player_id))
    # Wide enough to hold the nearest strangers, even if the last opponents stand in between.
    span = wanted + len(first.last_opponents)
    near = pool[max(0, at - span) : at] + pool[at + 1 : at + 1 + span]
    in_reach = sorted(
        (player_id in first.last_opponents, abs(other - rating), player_id)
        for other, player_id in near
        if abs(other - rating) <= reach
    )
    chosen = [player_id for _, _, player_id in in_reach[:wanted]]
    others_wait = any(player_id not in first.last_opponents for _, player_id in near)
    if len(chosen) < wanted or (others_wait and first.last_opponents.issuperset(chosen)):
        return []
    return chosen


def _withdraw(candidate: Candidate, pools: Mapping[tuple[str, int], _Pool]) -> None:
    for variant, size in candidate.pools():
        pool = pools[variant, size]
        del pool[bisect_left(pool, (candidate.ratings[variant], candidate.player_id))]
