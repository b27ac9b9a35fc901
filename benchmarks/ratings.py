"""How well ratings find the strength of 200 simulated players on the real engine.

    python -m benchmarks.ratings [--variant hungarian] [--seats 2] [--seed 1] [--orders 5]

Each player makes the medium computer's move with a probability of their own, from 0 to 1, and a
random legal move otherwise: that probability is their strength. In each round everyone plays one
game at a random table. After 20, 50 and 200 rounds the ratings are compared with the strengths
(Spearman's correlation, higher is better) and asked to predict each pair's order in 50 rounds that
no system has seen (log-loss, lower is better; a coin scores 0.6931). Every figure is the mean over
several draws of which rounds come in which order. openskill needs `pip install '.[benchmarks]'`.
"""

import importlib
import math
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import combinations
from random import Random
from statistics import NormalDist, correlation, fmean
from typing import Any, Protocol

from benchmarks.harness.figures import print_table
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
from core import apply, make_rules, new_game, player_view, random_move
from core.computer import Level, choose_move
from core.rules import Rules
from core.variants import VARIANTS
from ladder.ratings import tally
from ladder.ratings.elo import ELO, Elo, score

PLAYERS = 200
LADDER, CHESS = "the ladder: scale 1600, K 40 to 16", "chess: scale 400, K 32"
TARGETS = [
    Target("Spearman", least=0.75, where={"system": LADDER, "games": 200}),
    Target("log-loss", most=0.69, where={"system": LADDER, "games": 200}),
    Target("log-loss below that of chess", least=0, where={"system": LADDER}),
]
STRENGTHS = [player / (PLAYERS - 1) for player in range(PLAYERS)]
_WHENEVER = datetime(2027, 1, 1, tzinfo=UTC)

Outcome = list[tuple[int, int]]
"""Each player at a table, with their place."""
Round = list[Outcome]


class System(Protocol):
    def enter(self, outcome: Outcome) -> None: ...
    def rating(self, player: int) -> float: ...
    def chance(self, player: int, opponent: int) -> float: ...


class EloSystem:
    """The ladder's own code."""

    def __init__(self, elo: Elo) -> None:
        self._elo = elo
        self._figures: dict[int, tally.Figures] = {}

    def enter(self, outcome: Outcome) -> None:
        everyone = 2 ** len(outcome) - 1
        finishers = [
            tally.Finisher(seat, player, place, everyone - 2**seat)
            for seat, (player, place) in enumerate(outcome)
        ]
        tally.enter(self._figures, finishers, len(outcome), _WHENEVER, self._elo)

    def rating(self, player: int) -> float:
        return self._figures[player].rating

    def chance(self, player: int, opponent: int) -> float:
        return self._elo.expected(self.rating(player), self.rating(opponent))


class OpenSkill:
    """Its Plackett-Luce model. `luck` multiplies beta, its own measure of a game's randomness."""

    def __init__(self, luck: float) -> None:
        models = importlib.import_module("openskill.models")
        self._model: Any = models.PlackettLuce(beta=luck * 25 / 6)
        self._ratings = [self._model.rating() for _ in range(PLAYERS)]

    def enter(self, outcome: Outcome) -> None:
        teams = [[self._ratings[player]] for player, _ in outcome]
        rated = self._model.rate(teams, ranks=[place for _, place in outcome])
        for (player, _), (rating,) in zip(outcome, rated, strict=True):
            self._ratings[player] = rating

    def rating(self, player: int) -> float:
        return float(self._ratings[player].mu)

    def chance(self, player: int, opponent: int) -> float:
        return float(self._model.predict_win([[self._ratings[p]] for p in (player, opponent)])[0])


SYSTEMS: dict[str, Callable[[], System]] = {
    LADDER: partial(EloSystem, ELO),
    CHESS: partial(EloSystem, Elo(400, 32, 32)),
    "scale 1600, K 32": partial(EloSystem, Elo(1600, 32, 32)),
    "scale 1600, K 20 to 8": partial(EloSystem, Elo(1600, 20, 8, 0.12)),
    "scale 1600, K 80 to 32": partial(EloSystem, Elo(1600, 80, 32, 0.48)),
    "openskill, as it comes": partial(OpenSkill, 1),
    "openskill, beta × 8": partial(OpenSkill, 8),
}


def play(rules: Rules, players: Sequence[int], rng: Random) -> Outcome:
    game = new_game(rules, len(players), f"{rng.getrandbits(256):064x}")
    while (seat := game.turn) is not None:
        view = player_view(game, seat)
        is_sensible = rng.random() < STRENGTHS[players[seat]]
        move = choose_move(Level.MEDIUM, view, rng) if is_sensible else random_move(view, rng)
        game = apply(game, seat, move)
    return [(player, place or 0) for player, place in zip(players, game.places, strict=True)]


def play_round(rules: Rules, seats: int, rng: Random) -> Round:
    order = rng.sample(range(PLAYERS), PLAYERS)
    return [play(rules, order[at : at + seats], rng) for at in range(0, PLAYERS, seats)]


def duels(rounds: Sequence[Round]) -> list[tuple[int, int, float]]:
    return [
        (player, opponent, score(place, opponents_place))
        for outcomes in rounds
        for outcome in outcomes
        for (player, place), (opponent, opponents_place) in combinations(outcome, 2)
    ]


def log_loss(chance: Callable[[int, int], float], unseen: list[tuple[int, int, float]]) -> float:
    chances = ((chance(player, opponent), won) for player, opponent, won in unseen)
    return -fmean(won * math.log(p) + (1 - won) * math.log(1 - p) for p, won in chances)


def spearman(system: System) -> float:
    ratings = [system.rating(player) for player in range(PLAYERS)]
    ranks = [sum((other < own) + (other == own) / 2 for other in ratings) for own in ratings]
    return correlation(ranks, STRENGTHS)  # evenly spaced, so as good as their own ranks


def judge(
    system: System, rounds: Sequence[Round], checkpoints: Sequence[int]
) -> list[tuple[float, float]]:
    """The correlation and the log-loss at each checkpoint. Rounds after the last are unseen."""
    unseen, figures = duels(rounds[max(checkpoints) :]), []
    for number, outcomes in enumerate(rounds[: max(checkpoints)], start=1):
        for outcome in outcomes:
            system.enter(outcome)
        if number in checkpoints:
            figures.append((spearman(system), log_loss(system.chance, unseen)))
    return figures


def compare(orders: Sequence[Sequence[Round]], checkpoints: Sequence[int]) -> list[Row]:
    means: dict[tuple[str, int], list[float]] = {}
    for name, make in SYSTEMS.items():
        try:
            figures = [judge(make(), order, checkpoints) for order in orders]
        except ImportError:
            print(f"{name}: not installed")
            continue
        for games, *of_orders in zip(sorted(checkpoints), *figures, strict=True):
            means[name, games] = [fmean(each) for each in zip(*of_orders, strict=True)]
    return [
        {
            "system": name,
            "games": games,
            "Spearman": round(agreement, 2),
            "log-loss": round(loss, 4),
            "log-loss below that of chess": round(means[CHESS, games][1] - loss, 4),
        }
        for (name, games), (agreement, loss) in means.items()
    ]


def knowing_the_strengths(rounds: Sequence[Round]) -> tuple[float, float]:
    """The floor of the log-loss, and how often the best player then beats the worst."""
    everything = duels(rounds)

    def chance(slope: float, player: int, opponent: int) -> float:
        return NormalDist().cdf(slope * (STRENGTHS[player] - STRENGTHS[opponent]))

    slopes = (step / 20 for step in range(25))
    loss, slope = min((log_loss(partial(chance, slope), everything), slope) for slope in slopes)
    return loss, NormalDist().cdf(slope)


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--variant", choices=VARIANTS, default="hungarian")
    parser.add_argument("--seats", type=int, choices=(2, 4), default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--orders", type=int, choices=range(1, 101), default=5, metavar="N")
    parser.add_argument("--after", type=int, nargs="+", default=[20, 50, 200], help="rounds")
    parser.add_argument("--unseen", type=int, default=50, help="rounds")
    arguments = read_options(parser, after=[10], unseen=8, orders=2)
    rules, rng = make_rules(arguments.variant), Random(arguments.seed)
    count = max(arguments.after) + arguments.unseen
    rounds = [play_round(rules, arguments.seats, rng) for _ in range(count)]
    orders = [rng.sample(rounds, count) for _ in range(arguments.orders)]
    floor, edge = knowing_the_strengths(rounds)
    print(f"{rules.name}, tables of {arguments.seats}, {sum(map(len, rounds)):,} games")
    print(f"The best player finishes ahead of the worst in about {edge:.0%} of games.")
    print(f"Knowing every strength gives a log-loss of {floor:.4f}.\n")
    print_table(rows := compare(orders, arguments.after))
    conclude(TARGETS, rows, arguments)


if __name__ == "__main__":
    main()
