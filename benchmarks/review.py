"""Whether the review tells good play from bad, whether its chances come true, and what it costs.

    python -m benchmarks.review [TABLE ...] [--games 28] [--thrown 100] [--seed 2027] [--toy]

A thrown game is one against `medium`, in each variant in turn, in which a player never plays a
card, and loses after refusing at least three times to play one that fits.

A table is VARIANT:PLAYER:PLAYER..., such as `polish:hard:random`. A game is one hand on a deal of
its own, with the seats rotating. The CPU time is that of reviewing every seat of a game; the bot
reviews one. The chances assume rivals of equal skill, so tables of equals are calibrated apart.

"True gain" checks the advice against what the review never sees. From each mistake's real position,
`medium` plays the game out after both moves, with the stock shuffled afresh each time.
"""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from random import Random
from statistics import fmean, median

from benchmarks.harness.targets import Target, conclude, new_parser, read_options
from core import Game, apply, export_record, make_rules, new_game, player_view, read_record
from core.computer import medium
from core.computer.contest import PLAYERS, Player, interval
from core.moves import Move
from core.review.hands import Hand, Made, hands_of
from core.review.judging import is_decision
from core.review.summary import Review, Verdict, review_of
from core.review.trials import estimate
from core.variants import VARIANTS
from core.views import PlayerView

TARGETS = [
    Target("blamed on the cards", most=0, where={"player": "thrower"}),
    Target("mistakes %", most=1, where={"player": "hard"}),
]
FEWEST_REFUSALS = 3

ALL = [
    *(f"{variant}:hard:random" for variant in VARIANTS),
    *(f"{variant}:medium:medium" for variant in VARIANTS),
    "hungarian:hard:hard",
    "standard:hard:hard:random:random",
    "hungarian:medium:medium:medium:medium",
]
BANDS = 5
PLAYOUTS = 4


@dataclass
class Tally:
    """Of one kind of player."""

    decisions: int = 0
    losses: list[float] = field(default_factory=list)
    gains: list[float] = field(default_factory=list)
    defeats: int = 0
    lost_to_the_cards: int = 0
    with_habit: int = 0

    def add(self, review: Review, gains: list[float]) -> None:
        self.decisions += review.decisions
        self.losses += [each.slip for each in review.mistakes]
        self.gains += gains
        self.defeats += review.hand.end.places[review.seat] != 1
        self.lost_to_the_cards += review.verdict is Verdict.LOST_TO_THE_CARDS
        self.with_habit += bool(review.habits)

    def __str__(self) -> str:
        return f"{len(self.losses) / max(self.decisions, 1):.1%} of {self.decisions}"


class Measurement:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.tallies: dict[str, Tally] = defaultdict(Tally)
        self._forecasts: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self._seconds: list[float] = []

    def run(self, table: str, games: int) -> str:
        variant, *players = table.split(":")
        tallies: dict[str, Tally] = {name: Tally() for name in players}
        forecasts = self._forecasts["equals" if len(tallies) == 1 else "mixed"]
        seconds = []
        for number in range(games):
            rng = Random(f"{self._seed}/{table}/{number}")
            seated = [players[(seat + number) % len(players)] for seat in range(len(players))]
            hand = _play(variant, [PLAYERS[name] for name in seated], rng)
            start = time.process_time()
            reviews = [review_of(hand, seat) for seat in range(len(seated))]
            seconds.append(time.process_time() - start)
            for name, review in zip(seated, reviews, strict=True):
                gains = [
                    _true_gain(review.made(each), each.mistake.better, rng)
                    for each in review.judgements
                    if each.mistake
                ]
                tallies[name].add(review, gains)
                self.tallies[name].add(review, gains)
                won = review.curve[-1].chance
                turns = filter(review.is_for_the_win, review.judgements)
                forecasts += [(each.chance, won) for each in turns]
        self._seconds += seconds
        rates = ", ".join(f"{name} {tally}" for name, tally in tallies.items())
        return f"{table:<38}{median(seconds):5.2f} s, at most {max(seconds):5.2f}  {rates}"

    def report(self) -> None:
        print("\nMistakes among decisions")
        for name, tally in self.tallies.items():
            low, high = interval(len(tally.losses), tally.decisions)
            print(f"  {name:<7}{tally} ({low:.1%} to {high:.1%})", end="")
            print(f"; of {tally.defeats} defeats, {tally.lost_to_the_cards} blamed on", end=" ")
            print(f"the cards and {tally.with_habit} on a habit")
            if tally.losses:
                gain = estimate(tally.gains, 0)
                print(f"{'':9}mean loss {fmean(tally.losses):.3f},", end=" ")
                print(f"true gain {gain.mean:.3f} ± {2 * gain.error:.3f}")
        for tables, forecasts in self._forecasts.items():
            print(f"\nChances at tables of {tables}: band, turns, predicted, observed")
            for band in range(BANDS):
                within = [f for f in forecasts if min(int(f[0] * BANDS), BANDS - 1) == band]
                if within:
                    predicted, observed = map(fmean, zip(*within, strict=True))
                    bounds = f"{band / BANDS:4.0%} to {(band + 1) / BANDS:4.0%}"
                    print(f"  {bounds}{len(within):>7}{predicted:>8.1%}{observed:>8.1%}")
        seconds = sorted(self._seconds)
        print(
            f"\nCPU for each of {len(seconds)} games: median {median(seconds):.2f} s,"
            f" p95 {seconds[len(seconds) * 95 // 100]:.2f} s, at most {seconds[-1]:.2f} s"
        )


def thrown_games(seed: int) -> Iterator[Review]:
    variants = list(VARIANTS)
    for number in count():
        variant, rng = variants[number % len(variants)], Random(f"{seed}/thrown/{number}")
        hand = _play(variant, [_never_play, PLAYERS["medium"]], rng)
        if hand.end.places[0] != 1 and sum(map(is_decision, hand.turns(0))) >= FEWEST_REFUSALS:
            yield review_of(hand, 0)


def _never_play(view: PlayerView, _: Random) -> Move:
    return medium.decline(medium.situation(view))


def _play(variant: str, seated: list[Player], rng: Random) -> Hand:
    rules = make_rules(variant)
    if rules.series_to:
        rules = rules.with_options({"series_to": 0})
    game, moves = new_game(rules, len(seated), f"{rng.getrandbits(256):064x}"), []
    while (seat := game.turn) is not None:
        moves.append((seat, seated[seat](player_view(game, seat), rng)))
        game = apply(game, *moves[-1])
    return hands_of(read_record(json.loads(export_record(game, moves))))[0]


def _true_gain(made: Made, better: Move, rng: Random) -> float:
    gains = []
    for _ in range(PLAYOUTS):
        state = made.before.state.copy()
        state.stock = tuple(rng.sample(state.stock, len(state.stock)))
        game = made.before._replace(state=state)
        gains.append(_wins(game, made.seat, better, rng) - _wins(game, made.seat, made.move, rng))
    return fmean(gains)


def _wins(game: Game, seat: int, move: Move, rng: Random) -> bool:
    """Whether the player takes the best place that is still free."""
    rivals = [other for other, place in enumerate(game.places) if place is None]
    game = apply(game, seat, move)
    while (mover := game.turn) is not None:
        game = apply(game, mover, PLAYERS["medium"](player_view(game, mover), rng))
    return game.places[seat] == min(game.places[other] or 0 for other in rivals)


def _table(text: str) -> str:
    variant, *players = text.split(":")
    if variant not in VARIANTS or len(players) < 2 or not set(players) <= set(PLAYERS):
        raise argparse.ArgumentTypeError(
            f"{text!r} needs a variant, and two or more players out of {', '.join(PLAYERS)}"
        )
    return text


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("tables", nargs="*", default=ALL, metavar="TABLE", type=_table)
    parser.add_argument("--games", type=int, default=28, help="at each table")
    parser.add_argument("--thrown", type=int, default=100, help="games")
    parser.add_argument("--seed", type=int, default=2027)
    arguments = read_options(parser, tables=["hungarian:hard:random"], games=1, thrown=1)
    measurement = Measurement(arguments.seed)
    print("Each table: median CPU a game, and the share of decisions that are mistakes")
    for table in arguments.tables:
        print(measurement.run(table, arguments.games), flush=True)
    measurement.report()

    thrown = Tally()
    for review in islice(thrown_games(arguments.seed), arguments.thrown):
        thrown.add(review, [])
    print(f"\nOf {thrown.defeats} thrown games, {thrown.with_habit} have their habit named")
    rows = [
        {"player": name, "mistakes %": round(100 * len(tally.losses) / tally.decisions, 2)}
        for name, tally in measurement.tallies.items()
    ]
    rows.append({"player": "thrower", "blamed on the cards": thrown.lost_to_the_cards})
    conclude(TARGETS, rows, arguments)


if __name__ == "__main__":
    main()
