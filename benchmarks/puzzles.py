"""A year of daily puzzles for every variant: how long each takes, and whether its claims hold.

    python -m benchmarks.puzzles [--first 2027-01-04] [--days 365] [--variant V]

Each is checked from its printed form by a plain search, which shares nothing with the generator
but the engine. It takes its moves from the buttons' logic, late 4s too, and cuts nothing short.
"""

import sys
import time
from collections.abc import Iterator, Mapping
from dataclasses import fields
from datetime import date
from operator import attrgetter
from random import Random
from statistics import mean
from typing import Any

from benchmarks.harness.figures import print_table
from benchmarks.harness.targets import Target, conclude, new_parser, read_options
from core import Game, apply, choices, parse_move, player_view, read_record
from core.cards import Cards
from core.computer import Level, choose_move
from core.moves import DRAW, PASS, Move, TurnMove
from core.puzzle.daily import daily_puzzle
from core.puzzle.puzzle import Answer, export_puzzle
from core.state import State
from core.variants import VARIANTS
from core.views import PlayerView

TARGETS = [
    Target("with a false claim", most=0),
    Target("repeats", most=0),
    Target("slowest, CPU s", most=3, is_timing=True),
]
_POSITION = attrgetter(*(f.name for f in fields(State) if f.name not in ("log", "turn_moves")))


def legal_moves(game: Game, seat: int) -> Iterator[Move]:
    view = player_view(game, seat)
    yield from _plays(view, ())
    if view.on_turn:
        yield PASS if choices.can_pass(view) else DRAW


def _plays(view: PlayerView, picked: Cards) -> Iterator[Move]:
    for card in choices.next_cards(view, picked):
        named = choices.needs_name(view, card)
        for way in choices.joker_names(view, picked, card) if named else (card,):
            cards = (*picked, way)
            yield from _plays(view, cards)
            for play in choices.endings(view, cards):
                yield play._replace(call=len(view.hand) - len(cards) == 1)


class PlainSearch:
    def __init__(self, *, may_reshuffle: bool) -> None:
        self._may_reshuffle = may_reshuffle
        self._known: dict[object, bool] = {}

    def wins(self, game: Game, moves: int) -> bool:
        """Whether seat 0 goes out first within `moves` turn moves, whatever seat 1 does."""
        state = game.state
        if state.reshuffles and not self._may_reshuffle:
            return False
        if game.over:
            return game.places[0] == 1 and not state.hands[0]
        if moves == 0 and (state.hands[0] or game.turn == 0):
            return False
        key = moves, _POSITION(state)
        if key not in self._known:
            theirs = (self.wins(apply(game, 1, move), moves) for move in legal_moves(game, 1))
            ours = (self.wins(apply(game, 0, move), moves - 1) for move in legal_moves(game, 0))
            self._known[key] = (game.turn == 1 or any(ours)) and all(theirs)
        return self._known[key]


def broken_claims(printed: dict[str, Any], search: PlainSearch) -> list[str]:
    game, moves = read_record(printed["record"]).start, printed["moves"]
    first, solution = list(legal_moves(game, 0)), parse_move(printed["solution"])
    winning = [move for move in first if search.wins(apply(game, 0, move), moves - 1)]
    unshuffled = PlainSearch(may_reshuffle=False)
    claims = {
        "2 to 5 moves": 2 <= moves <= 5,
        "the solution wins": unshuffled.wins(apply(game, 0, solution), moves - 1),
        "no shorter win": not search.wins(game, moves - 1),
        "at most a third win": 3 * len(winning) <= len(first),
        "medium fails": choose_move(Level.MEDIUM, player_view(game, 0), Random(0)) not in winning,
    }
    return [claim for claim, holds in claims.items() if not holds]


def answers_hold(
    game: Game, moves: int, answers: Mapping[TurnMove, Answer], search: PlainSearch
) -> bool:
    """Each try is judged rightly. The defence refutes it, or else holds out as long as any can."""
    for move, (wins, defence, then) in answers.items():
        tried = defended = apply(game, 0, move)
        for reply in defence:
            defended = apply(defended, 1, reply)
        if not wins == search.wins(tried, moves - 1) == search.wins(defended, moves - 1):
            return False
        if wins and moves > 1 and search.wins(defended, moves - 2):
            return False
        if not answers_hold(defended, moves - 1, then, search):
            return False
    return True


def measure(variant: str, days: range) -> dict[str, object]:
    seconds, starts, failed = [], set(), 0
    for day in days:
        began = time.process_time()
        puzzle = daily_puzzle(variant, day)
        seconds.append(time.process_time() - began)
        starts.add(_POSITION(puzzle.start))
        search = PlainSearch(may_reshuffle=True)
        broken = broken_claims(export_puzzle(puzzle), search)
        if not answers_hold(Game(puzzle.start), puzzle.moves, puzzle.answers, search):
            broken.append("the defence is the best")
        if broken:
            failed += 1
            print(f"{variant} {date.fromordinal(day)}: false that {broken}", file=sys.stderr)
    return {
        "variant": variant,
        "puzzles": len(days),
        "repeats": len(days) - len(starts),
        "with a false claim": failed,
        "mean CPU s to make": round(mean(seconds), 2),
        "slowest, CPU s": round(max(seconds), 2),
    }


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--first", type=date.fromisoformat, default=date(2027, 1, 4))
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--variant", choices=VARIANTS, action="append")
    arguments = read_options(parser, days=2)
    days = range(arguments.first.toordinal(), arguments.first.toordinal() + arguments.days)
    rows = [measure(variant, days) for variant in arguments.variant or VARIANTS]
    print_table(rows)
    conclude(TARGETS, rows, arguments)


if __name__ == "__main__":
    main()
