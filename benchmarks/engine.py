"""What the engine costs: random legal play, snapshots, and the steps of building a run.

    python -m benchmarks.engine [--seconds 1] [--players 2]

A decision is one move: the mover's view, a random legal move from it, and the checked `apply`.
"""

import time
from collections.abc import Callable
from functools import partial
from random import Random

from benchmarks.harness.figures import print_table
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
from core import apply, make_rules, new_game, player_view, random_move, snapshot
from core.cards import parse_cards
from core.choices import endings, next_cards
from core.game import Game
from core.rules import Rules
from core.state import set_position
from core.variants import VARIANTS

TARGETS = [
    Target("decisions per CPU s", least=10_000, is_timing=True),
    Target("largest snapshot, bytes", most=4096),
]


def play(rules: Rules, players: int, rng: Random) -> int:
    """Play a game to its end, and return the number of decisions."""
    game = new_game(rules, players, f"{rng.getrandbits(256):064x}")
    decisions = 0
    while (seat := game.turn) is not None:
        game = apply(game, seat, random_move(player_view(game, seat), rng))
        decisions += 1
    return decisions


def measure_decisions(players: int, seconds: float) -> list[Row]:
    rng, rows = Random(1), []
    for variant in VARIANTS:
        decisions, start = 0, time.process_time()
        while (spent := time.process_time() - start) < seconds:
            decisions += play(make_rules(variant), players, rng)
        rows.append({"variant": variant, "decisions per CPU s": round(decisions / spent)})
    return rows


def microseconds(action: Callable[[], object], repeats: int = 2000) -> float:
    start = time.process_time()
    for _ in range(repeats):
        action()
    return (time.process_time() - start) / repeats * 1e6


def measure_snapshots(games: int) -> Row:
    """The largest snapshot met in some ten-player games."""
    rng, largest = Random(1), ""
    for seed in range(games):
        game = new_game(make_rules("standard"), 10, f"{seed:x}")
        while (seat := game.turn) is not None:
            game = apply(game, seat, random_move(player_view(game, seat), rng))
            largest = max(largest, snapshot.dump(game), key=len)
    dump = microseconds(partial(snapshot.dump, snapshot.load(largest)))
    load = microseconds(partial(snapshot.load, largest))
    return {"largest snapshot, bytes": len(largest), "dump µs": round(dump), "load µs": round(load)}


def measure_choices() -> None:
    """What a panel asks of the engine in the middle of a run, for a small and a large hand."""
    table = make_rules("standard", {"packs": 2}).table(2)
    selected = parse_cards("5S 6S")
    others = [card for card in table.pack if card not in selected]
    Random(1).shuffle(others)
    costs = []
    for size in (5, 40):
        hands = ((*selected, *others[: size - 2]), parse_cards("9H 9D"))
        view = player_view(Game(set_position(table, hands, parse_cards("9S"), ())), 0)
        lit = microseconds(partial(next_cards, view, selected))
        costs.append(lit + microseconds(partial(endings, view, selected)))
    print(f"Next step of a run: {costs[0]:.0f} µs with 5 cards, {costs[1]:.0f} µs with 40")


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--seconds", type=float, default=1, help="CPU seconds for each variant")
    parser.add_argument("--players", type=int, default=2, choices=range(2, 6))
    parser.add_argument("--games", type=int, default=20, help="in which snapshots are measured")
    arguments = read_options(parser, seconds=0.05, games=2)
    print_table(rows := measure_decisions(arguments.players, arguments.seconds))
    print()
    print_table([snapshots := measure_snapshots(arguments.games)])
    print()
    measure_choices()
    conclude(TARGETS, [*rows, snapshots], arguments)


if __name__ == "__main__":
    main()
