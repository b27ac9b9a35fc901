"""The puzzle of a day: positions are dealt from a hash until one is proved to be a puzzle."""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from itertools import count, islice
from typing import NamedTuple

from core.cards import Card
from core.computer.plays import neighbours
from core.legality import openers
from core.moves import Play, TurnMove
from core.puzzle.defence import answers
from core.puzzle.moves import habitual_move, turn_moves
from core.puzzle.puzzle import Puzzle
from core.puzzle.search import Proof, UnprovedError
from core.roles import PLAIN
from core.rules import Table, make_rules
from core.shuffle import shuffled
from core.state import State, set_position


class Difficulty(NamedTuple):
    moves: int
    pitfalls: int
    """At least so many of the solution's moves are made where a wrong play would lose."""


WEEK = tuple(Difficulty(*day) for day in ((2, 1), (3, 1), (3, 2), (4, 2), (4, 3), (5, 2), (5, 3)))
"""From Monday on."""

_STOCK_SIZE = 12
_MOST_FIRST_MOVES = 40
_POSITIONS_PER_DEAL = 3000
"""A deal that takes more search than this is too tangled for a person, too."""


def difficulty(day: int) -> Difficulty:
    """`day` is a date's ordinal, so day 1 is a Monday."""
    return WEEK[(day - 1) % len(WEEK)]


def daily_puzzle(variant: str, day: int, secret: str = "") -> Puzzle:
    """The same for the same arguments. Each secret gives other puzzles."""
    table = make_rules(variant, {"open_cards": True}).table(2)
    seed = hashlib.sha256(f"makao/puzzle/{variant}/{day}/{secret}".encode()).hexdigest()
    wanted = difficulty(day)
    deals = (_deal(table, seed, number, wanted.moves) for number in count())
    return next(puzzle for start in deals if (puzzle := as_puzzle(start, wanted)))


def as_puzzle(start: State, wanted: Difficulty) -> Puzzle | None:
    """None unless the position is proved to be a puzzle of just that length."""
    proof = Proof(_POSITIONS_PER_DEAL)
    try:
        if _has_hidden_win(start, wanted.moves, proof):
            puzzle = Puzzle(start, wanted.moves, answers(start, wanted.moves, proof))
            return puzzle if _pitfalls(puzzle) >= wanted.pitfalls else None
    except UnprovedError:
        pass
    return None


def _deal(table: Table, seed: str, number: int, moves: int) -> State:
    # Nobody can think through the 52 names of a Joker.
    pack = [card for card in table.pack if not table.roles[card].stands_in]
    cards = list(shuffled(pack, seed, number, reshuffles=0))
    top = next(card for card in cards if table.roles[card] is PLAIN)
    cards.remove(top)
    hand: list[Card] = []
    for place in range(moves + (table.rules.multi != "single" and number % 2)):
        # Cards that go on one another have many ways to go, and are far likelier to get out.
        fitting = set(openers(table, hand[-1] if place > 1 else top, None))
        # Runs empty a hand so fast that a long puzzle can afford only one card that joins one.
        if table.rules.multi == "runs" and moves > 3 and place < moves:
            fitting.difference_update(*(neighbours(table)[held] for held in hand))
        hand.append(next((card for card in cards if card in fitting), cards[0]))
        cards.remove(hand[-1])
    rest = cards[::-1]  # the first cards are now those that did not fit
    rival, sort = 2 + number % 3, table.rules.deck.sort
    hands = sort(hand), sort(rest[:rival])
    return set_position(table, hands, (top,), tuple(rest[rival : rival + _STOCK_SIZE]))


def _has_hidden_win(start: State, moves: int, proof: Proof) -> bool:
    """The cheap tests come first."""
    first = list(islice(turn_moves(start), _MOST_FIRST_MOVES + 1))
    if not 3 < len(first) <= _MOST_FIRST_MOVES:
        return False
    # The very cards that `medium` plays must lose, in any order and whatever they ask for.
    habit = _held(habitual_move(start))
    if any(proof.wins_after(start, move, moves) for move in first if _held(move) in (habit, None)):
        return False
    plays = [move for move in first if isinstance(move, Play)]
    winning = [play for play in plays if proof.wins_after(start, play, moves)]
    return bool(winning) and _are_few(winning, plays) and not proof.wins(start, moves - 1)


def _held(move: TurnMove) -> frozenset[Card] | None:
    return frozenset(card.held for card in move.cards) if isinstance(move, Play) else None


_LIKENESSES: tuple[Callable[[Play], Hashable], ...] = (
    lambda play: play.cards,
    lambda play: (frozenset(play.cards), play.cards[-1]),
    lambda play: frozenset(play.cards),
    lambda play: (_held(play), play.cards[-1].face),
    _held,
)


def _are_few(winning: Sequence[Play], plays: Sequence[Play]) -> bool:
    """At most a third of the moves, whether or not orders, requests and calls tell plays apart."""
    return 3 * len(winning) <= len(plays) and all(
        3 * won <= legal + 1  # the draw
        for likeness in _LIKENESSES
        for won, legal in zip(_counts(winning, likeness), _counts(plays, likeness), strict=True)
    )


def _counts(plays: Sequence[Play], likeness: Callable[[Play], Hashable]) -> tuple[int, ...]:
    """How many plays these are: by their cards, with requests, and with and without the call."""
    ended = {(likeness(play), play.ask, play.attack): play.call for play in plays}
    return len(set(map(likeness, plays))), len(ended), len(ended) + sum(ended.values())


def _pitfalls(puzzle: Puzzle) -> int:
    found, tries = 0, puzzle.answers
    for move in puzzle.solution:
        found += any(isinstance(other, Play) and not tries[other].wins for other in tries)
        tries = tries[move].then
    return found
