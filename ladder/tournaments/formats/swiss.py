"""Swiss duels: like scores meet, never twice, by maximum-weight matching."""

from collections import Counter
from dataclasses import dataclass

from ladder.tournaments.formats.format import (
    MOST_ENTRANTS,
    DuelsForPoints,
    NoGame,
    Position,
    Progress,
    Seats,
    Standing,
    Tiebreak,
)
from ladder.tournaments.formats.ranking import ranked
from ladder.tournaments.formats.tiebreaks import Unplayed, score, scoresheets, tiebreaks

# Each player is first tried against the 32 nearest: this many above, this many below.
_REACH = 16
_BYE = 0
# Far above what the lesser wishes of a whole round can add up to.
_COST_OF_A_POINT = MOST_ENTRANTS**2
# Above any pairing of unlike scores, so that it is the last resort.
_COST_OF_A_LATECOMERS_BYE = _COST_OF_A_POINT**2


@dataclass(frozen=True)
class Swiss(DuelsForPoints):
    most_entrants = MOST_ENTRANTS

    def round_count(self, starters: int) -> int:
        """Enough to leave one player unbeaten, and three where there are opponents for it."""
        all_play_all = starters - 1 + starters % 2
        return min(max((starters - 1).bit_length(), 3), all_play_all)

    def admits_late(self, starters: int, rounds_paired: int) -> bool:
        return 2 * rounds_paired <= self.round_count(starters)

    def pair(self, progress: Progress) -> list[Seats]:
        if len(progress.rounds) >= self.round_count(progress.starters) or len(progress.active) < 2:
            return []
        pool = _Pool(progress)
        return pool.pair(_REACH) or pool.pair(progress.entrants)

    def why_alone(self, seed: int, starters: int, round_number: int) -> NoGame:
        return NoGame.BYE

    def plays_again(self, seed: int, position: Position) -> bool:
        return position.round_number < self.round_count(position.starters)

    def standings(self, progress: Progress) -> list[Standing]:
        sheets = scoresheets(progress)
        values = {seed: tiebreaks(seed, sheets) for seed in sheets}
        rows = [
            Standing(
                seed,
                score(sheet),
                withdrawn=seed in progress.withdrawn,
                buchholz_cut_1=values[seed].buchholz_cut_1,
            )
            for seed, sheet in sheets.items()
        ]
        return ranked(
            rows,
            {
                Tiebreak.BUCHHOLZ_CUT_1: lambda seed, _: values[seed].buchholz_cut_1,
                Tiebreak.BUCHHOLZ: lambda seed, _: values[seed].buchholz,
                Tiebreak.SONNEBORN_BERGER: lambda seed, _: values[seed].sonneborn_berger,
            },
        )


class _Pool:
    """The players to be paired, best score first, and what each possible table would cost."""

    def __init__(self, progress: Progress) -> None:
        outcomes = [outcome for played in progress.rounds for outcome in played]
        self._starters = progress.starters
        self._sheets = scoresheets(progress)
        self._points = {seed: int(score(self._sheets[seed])) for seed in progress.active}
        self._order = sorted(progress.active, key=lambda seed: -self._points[seed])
        self._rank = {seed: rank for rank, seed in enumerate(self._order)}
        self._group_sizes = Counter(self._points.values())
        self._met = {frozenset(outcome.seats) for outcome in outcomes}
        self._leads = Counter(outcome.seats[0] for outcome in outcomes if outcome.was_played)

    def pair(self, reach: int) -> list[Seats]:
        """The cheapest round among players `reach` apart at most, if it can seat everyone."""
        # Imported here because it costs a bot that never pairs a Swiss 20 MB and 0.2 s.
        import networkx

        graph: networkx.Graph[int] = networkx.Graph()
        for rank, high in enumerate(self._order):
            for low in self._order[rank + 1 : rank + 1 + reach]:
                if frozenset((high, low)) not in self._met:
                    graph.add_edge(high, low, weight=self._table_cost(high, low))
        if len(self._order) % 2:
            punctual = [seed for seed in self._order if seed <= self._starters]
            for seed in sorted({*self._order[-2 * reach :], *punctual[-2 * reach :]}):
                if frozenset((seed,)) not in self._met:
                    graph.add_edge(seed, _BYE, weight=self._bye_cost(seed))
        pairs = networkx.min_weight_matching(graph)
        if 2 * len(pairs) < len(self._order):
            return []
        tables = [self._seated(set(pair) - {_BYE}) for pair in pairs]
        return sorted(
            tables, key=lambda seats: (len(seats) == 1, min(map(self._rank.__getitem__, seats)))
        )

    def _table_cost(self, high: int, low: int) -> int:
        gap = self._points[high] - self._points[low]
        distance = self._rank[low] - self._rank[high]
        if gap:
            return gap**2 * _COST_OF_A_POINT + distance
        # The top half of a score group meets its bottom half, as far as the reach allows.
        half = min(self._group_sizes[self._points[high]] // 2, _REACH)
        return abs(distance - half)

    def _bye_cost(self, seed: int) -> int:
        """The bye goes to the lowest, sparing latecomers and whoever has a point by forfeit."""
        above_last = self._points[seed] - self._points[self._order[-1]]
        awarded = sum(result.against is Unplayed.AWARDED for result in self._sheets[seed])
        from_bottom = len(self._order) - self._rank[seed]
        cost = (above_last + 1 + awarded) ** 2 * _COST_OF_A_POINT + _REACH * from_bottom
        return cost + (_COST_OF_A_LATECOMERS_BYE if seed > self._starters else 0)

    def _seated(self, seeds: set[int]) -> Seats:
        """Whoever has led less often leads."""
        return tuple(sorted(seeds, key=lambda seed: (self._leads[seed], self._rank[seed])))


@dataclass(frozen=True)
class LongSwiss(Swiss):
    """A league's: it plays all the rounds of its dates, as long as there are new opponents."""

    rounds: int

    def round_count(self, starters: int) -> int:
        return min(self.rounds, starters - 1 + starters % 2)
