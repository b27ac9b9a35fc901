"""Putting entrants in order, and noting what settled each tie."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import groupby

from ladder.tournaments.formats.format import Standing, Tiebreak

# A seed's value, given the seeds that it is tied with. Higher is better.
Measure = Callable[[int, Collection[int]], float]


def ranked(rows: Iterable[Standing], tiebreaks: Mapping[Tiebreak, Measure]) -> list[Standing]:
    """Best first. The tie-breaks are tried in order, and the seed after them."""

    def level(row: Standing) -> tuple[bool, bool, float]:
        return row.withdrawn, row.out, -row.points

    measures: dict[Tiebreak, Measure] = {**tiebreaks, Tiebreak.SEED: lambda seed, _: -seed}
    groups = groupby(sorted(rows, key=level), key=level)
    return [row for _, tied in groups for row in _untied(list(tied), measures)]


def _untied(tied: list[Standing], measures: Mapping[Tiebreak, Measure]) -> list[Standing]:
    """Those whom a tie-break leaves level start again from the first one, among themselves."""
    seeds = {row.seed for row in tied}
    for tiebreak, measure in measures.items():
        values = {seed: measure(seed, seeds) for seed in seeds}
        if len(set(values.values())) > 1:
            in_order: list[Standing] = []
            for value in sorted(set(values.values()), reverse=True):
                if in_order:
                    in_order[-1] = replace(in_order[-1], above_next_by=tiebreak)
                in_order += _untied([row for row in tied if values[row.seed] == value], measures)
            return in_order
    return tied
