"""How often the computer players win, and what their moves cost.

    python -m benchmarks.computer [MATCHUP ...] [--deals 1000] [--seed 2027]

A matchup is VARIANT:PLAYER:RIVAL, with `:open` added for open cards. Each deal is played twice,
with the seats swapped. Every row is printed again as its sample grows, so a run can be cut short.
The times are the first player's CPU time per move, and "choice" leaves out the forced moves.
Tune with a `--seed` of your own, so that the default deals stay a fair test.
"""

import time
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from statistics import fmean

from benchmarks.harness.figures import percentile
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
from core import make_rules
from core.choices import next_cards
from core.computer.contest import PLAYERS, Player, contest, interval
from core.moves import Move
from core.variants import VARIANTS
from core.views import PlayerView

DEALS_PER_ROUND = 100
PAIRINGS = ("medium:random", "hard:random", "hard:medium")
ALL = [
    *(f"{variant}:{pairing}" for pairing in PAIRINGS for variant in VARIANTS),
    "hungarian:hard:random:open",
    "hungarian:hard:medium:open",
]
TARGETS = [
    Target("wins %", least=58),
    Target("wins %", least=75, where={"pairing": "hard:random"}),
    Target("a choice, p95 ms", most=150, is_timing=True),
]


@dataclass
class Timed:
    player: Player
    moves: list[float] = field(default_factory=list)
    choices: list[float] = field(default_factory=list)

    def __call__(self, view: PlayerView, rng: Random) -> Move:
        start = time.process_time()
        move = self.player(view, rng)
        self.moves.append(1000 * (time.process_time() - start))
        if next_cards(view):
            self.choices.append(self.moves[-1])
        return move


class Matchup:
    def __init__(self, name: str, seed: int) -> None:
        variant, *players = name.removesuffix(":open").split(":")
        if len(players) != 2 or not set(players) <= set(PLAYERS):
            raise ValueError(f"{name!r} needs two players out of {', '.join(PLAYERS)}")
        rules = make_rules(variant, {"open_cards": name.endswith(":open")})
        self.name, self._pairing = name, ":".join(players)
        self.first = Timed(PLAYERS[players[0]])
        self.hands = contest(rules, [self.first, PLAYERS[players[1]]], seed)
        self.won: list[bool] = []

    def play(self, deals: int) -> None:
        self.won += [firsts == [0] for firsts in islice(self.hands, 2 * deals)]

    def figures(self) -> Row:
        return {
            "pairing": self._pairing,
            "wins %": round(100 * fmean(self.won), 1),
            "a choice, p95 ms": round(percentile(self.first.choices, 95), 3),
        }

    def __str__(self) -> str:
        low, high = interval(sum(self.won), len(self.won))
        choices = self.first.choices
        return (
            f"{self.name:<27}{len(self.won) // 2:>6} deals {fmean(self.won):>6.1%}"
            f" ({low:.1%} to {high:.1%})  ms a move {fmean(self.first.moves):.3f},"
            f" a choice {fmean(choices):.3f}, p95 {percentile(choices, 95):.3f}"
        )


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("matchups", nargs="*", default=ALL, metavar="MATCHUP")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2027)
    arguments = read_options(parser, matchups=["hungarian:hard:random:open"], deals=5)
    try:
        matchups = [Matchup(name, arguments.seed) for name in arguments.matchups]
    except ValueError as error:
        parser.error(str(error))
    for played in range(0, arguments.deals, DEALS_PER_ROUND):
        for matchup in matchups:
            matchup.play(min(DEALS_PER_ROUND, arguments.deals - played))
            print(matchup, flush=True)
        print()
    conclude(TARGETS, [matchup.figures() for matchup in matchups], arguments)


if __name__ == "__main__":
    main()
