"""Random legal play through the calls that the bot uses, beside two other card game engines.

    python -m benchmarks.engine [--seconds 2] [--players 2]

A decision is one move: the mover's view, a random legal move from it, and the checked `apply`.
Dealing, listing the legal moves and picking one are timed for every engine. RLCard's `step` does
less than `apply`: it does not check the move, keep the earlier position or write a history.
The other two engines need `pip install '.[benchmarks]'`.
"""

import argparse
import importlib
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from typing import Any

from core import apply, make_rules, new_game, player_view, random_move, snapshot
from core.cards import parse_cards
from core.choices import endings, next_cards
from core.game import Game
from core.rules import Rules
from core.state import set_position
from core.variants import VARIANTS

ROUNDS = 100
RLCARD = "RLCard UNO, Game.step"

PlayOneGame = Callable[[Random], int]
"""Plays a game to its end and returns the number of decisions."""


def play_makao(rules: Rules, players: int, rng: Random) -> int:
    game = new_game(rules, players, f"{rng.getrandbits(256):064x}")
    decisions = 0
    while (seat := game.turn) is not None:
        game = apply(game, seat, random_move(player_view(game, seat), rng))
        decisions += 1
    return decisions


def play_rlcard(game: Any, rng: Random) -> int:
    state, _ = game.init_game()
    decisions = 0
    while not game.is_over():
        state, _ = game.step(rng.choice(state["legal_actions"]))
        decisions += 1
    return decisions


def play_open_spiel(game: Any, rng: Random) -> int:
    state = game.new_initial_state()
    decisions = 0
    while not state.is_terminal():
        # At a chance node this deals or draws a card, which is nobody's decision.
        decisions += not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return decisions


def other_engines(players: int) -> dict[str, PlayOneGame]:
    engines: dict[str, PlayOneGame] = {}
    try:
        uno = importlib.import_module("rlcard.games.uno").Game(num_players=players)
        engines[RLCARD] = partial(play_rlcard, uno)
    except ImportError:
        print("RLCard is not installed")
    try:
        eights = importlib.import_module("pyspiel").load_game("crazy_eights", {"players": players})
        engines["OpenSpiel crazy_eights (C++)"] = partial(play_open_spiel, eights)
    except ImportError:
        print("OpenSpiel is not installed")
    return engines


def decisions_per_second(play: PlayOneGame, rng: Random, seconds: float) -> float:
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        decisions += play(rng)
    return decisions / spent


def compare_engines(players: int, seconds: float) -> None:
    engines: dict[str, PlayOneGame] = {
        name: partial(play_makao, make_rules(name), players) for name in VARIANTS
    }
    engines |= other_engines(players)
    rng = Random(1)
    # The engines take turns, so that a busy moment on the machine falls on all of them.
    rounds = [
        {name: decisions_per_second(play, rng, seconds / ROUNDS) for name, play in engines.items()}
        for _ in range(ROUNDS)
    ]
    print(f"Decisions per CPU second, {players} players, median of {ROUNDS} rounds")
    for name in engines:
        line = f"  {name:30}{median(rates[name] for rates in rounds):10,.0f}"
        if RLCARD in engines:
            line += f"{median(rates[name] / rates[RLCARD] for rates in rounds):6.2f} × RLCard"
        print(line)


def microseconds(action: Callable[[], object], repeats: int = 2000) -> float:
    start = time.process_time()
    for _ in range(repeats):
        action()
    return (time.process_time() - start) / repeats * 1e6


def measure_snapshots() -> None:
    """The largest snapshot met in twenty ten-player games."""
    rng, largest = Random(1), ""
    for seed in range(20):
        game = new_game(make_rules("standard"), 10, f"{seed:x}")
        while (seat := game.turn) is not None:
            game = apply(game, seat, random_move(player_view(game, seat), rng))
            largest = max(largest, snapshot.dump(game), key=len)
    dump = microseconds(partial(snapshot.dump, snapshot.load(largest)))
    load = microseconds(partial(snapshot.load, largest))
    print(f"Largest snapshot: {len(largest):,} bytes, dump {dump:.0f} µs, load {load:.0f} µs")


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
    parser = argparse.ArgumentParser(description="Measure the card game engine.")
    parser.add_argument("--seconds", type=float, default=2, help="CPU seconds for each engine")
    parser.add_argument("--players", type=int, default=2, choices=range(2, 6))
    arguments = parser.parse_args()
    compare_engines(arguments.players, arguments.seconds)
    measure_snapshots()
    measure_choices()


if __name__ == "__main__":
    main()
