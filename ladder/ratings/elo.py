"""The arithmetic. docs/ladder.md says why the constants are not those of chess."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log10

START = 1500.0


@dataclass(frozen=True, slots=True)
class Elo:
    scale: float = 1600
    first_k: float = 40
    least_k: float = 16
    k_drop_per_game: float = 0.24

    def k(self, games: int) -> float:
        return max(self.least_k, self.first_k - self.k_drop_per_game * games)

    def expected(self, rating: float, opponent: float) -> float:
        return 1 / (1 + 10 ** ((opponent - rating) / self.scale))

    def lead(self, expected: float) -> float:
        """By how much the rating is higher of someone who scores this on average."""
        return self.scale * log10(expected / (1 - expected))

    def change(
        self, rating: float, games: int, scores: Iterable[tuple[float, float]], table_size: int
    ) -> float:
        """`scores` holds each opponent's rating and the score against them."""
        surprise = 0.0
        # Not sum(): its rounding changed in Python 3.12, and a rebuild must match to the last bit.
        for opponent, score in scores:
            surprise += score - self.expected(rating, opponent)
        return self.k(games) * (2 / table_size) * surprise


ELO = Elo()


def score(place: int, opponents_place: int) -> float:
    return 0.5 if place == opponents_place else float(place < opponents_place)
