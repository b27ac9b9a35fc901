"""Whether the solver can force their way out within so many turn moves."""

from core.cards import JOKER, Card, Cards
from core.computer.plays import neighbours
from core.moves import TurnMove
from core.puzzle.moves import DEFENDER, SOLVER, after, is_solved, turn_moves
from core.state import State


class UnprovedError(Exception):
    """A proof ran into a reshuffle, or past its limit."""


class Proof:
    """An exhaustive search of the positions that follow from one start.

    It gives up at a reshuffle, so its answers hold however a pile might be shuffled.
    """

    def __init__(self, most_positions: int) -> None:
        self._positions_left = most_positions
        self._known: dict[tuple[object, ...], bool] = {}

    def wins(self, state: State, moves: int) -> bool:
        if state.turn is None:
            return is_solved(state)
        if moves < _fewest_plays(state):
            return False
        key = (
            moves,
            state.hands,
            state.pile[-1],
            len(state.stock),
            state.turn,
            state.direction,
            state.pending,
            state.extra_turns,
            state.drawn,
            state.misses,
            state.idle_moves,
        )
        if key not in self._known:
            results = (self.wins_after(state, move, moves) for move in turn_moves(state))
            self._known[key] = all(results) if state.turn == DEFENDER else any(results)
        return self._known[key]

    def wins_after(self, state: State, move: TurnMove, moves: int) -> bool:
        """`moves` includes this one, if it is the solver's."""
        left = moves - (state.turn == SOLVER)
        return left >= 0 and self.wins(self.after(state, move), left)

    def after(self, state: State, move: TurnMove) -> State:
        self._positions_left -= 1
        following = after(state, move)
        if following.reshuffles or self._positions_left < 0:
            raise UnprovedError
        return following


def _fewest_plays(state: State) -> int:
    """What the solver's hand takes at the least, whatever else they come to draw."""
    hand, multi = state.hands[SOLVER], state.table.rules.multi
    if multi == "single" or not hand:
        return len(hand)
    if multi == "runs":
        # A card that joins no run needs another move, if only to draw the cards between.
        # Only a player who sits out is made to draw without one.
        follows = neighbours(state.table)
        has_loner = len(hand) > 1 and any(
            follows[card].isdisjoint(_others(hand, card)) for card in hand
        )
        return 1 + (has_loner and not state.misses[SOLVER])
    return len({card.rank for card in hand} - {JOKER}) or 1


def _others(hand: Cards, card: Card) -> list[Card]:
    others = [*hand]
    others.remove(card)
    return others
