"""The deception and its late 4 (W4, W5)."""

from core import history
from core.cards import Cards
from core.mechanics import turns
from core.mechanics.attacks import acting_cards
from core.pending import Deception, LateFour, Pending
from core.state import State


def faced_out_of_turn(pending: Pending | None, turn: int | None) -> Deception | None:
    """The chain that a player who is not on turn may still join, if there is one."""
    if isinstance(pending, LateFour) and turn is not None:
        return Deception(pending.fours, turn)
    return None


def join(state: State, seat: int, faced: Pending | None, cards: Cards) -> None:
    """Start a chain, or lengthen the one that the player faced."""
    earlier = faced.fours if isinstance(faced, Deception) else 0
    state.pending = Deception(earlier + len(acting_cards(cards)), seat)
    state.extra_turns = 0
    turns.move_on(state, seat)


def pass_on(state: State, seat: int, chain: Deception) -> None:
    """Everyone has passed when the turn comes round to the seat of the last 4."""
    seats = len(state.places)
    for step in range(1, seats):
        other = (seat + step * state.direction) % seats
        if other == chain.seat:
            break
        if state.places[other] is None:
            state.turn = other
            return
    if state.places[chain.seat] is None:
        state.turn = chain.seat
        state.pending = LateFour(chain.fours)
        state.extra_turns = chain.fours
        state.tell(history.entry(history.WonDeception, chain.seat, chain.fours))
    else:
        state.pending = None
        turns.move_on(state, chain.seat)
