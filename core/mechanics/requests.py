"""Suit and rank requests (G12, G13, S5)."""

from core.cards import Card
from core.legality import active_suit
from core.moves import FREE_SUIT
from core.pending import FreeSuit, Pending, RankRequest, SuitRequest
from core.roles import AsksRank, Role
from core.state import State


def after_play(state: State, seat: int, role: Role, ask: str | None, below: Card) -> Pending | None:
    """The request in force once a card of this role has topped a play made on `below`."""
    pending = state.pending
    if ask is None:
        if role.asks or not state.table.rules.request_lap:
            return None
        return pending if isinstance(pending, RankRequest) and pending.seat != seat else None
    if isinstance(role.asks, AsksRank):
        return RankRequest(ask, seat)
    return FreeSuit(active_suit(below, pending)) if ask == FREE_SUIT else SuitRequest(ask)


def expire(state: State, seat: int) -> None:
    """The turn of `seat` has gone by, which ends a rank request of theirs."""
    if isinstance(state.pending, RankRequest) and state.pending.seat == seat:
        state.pending = None
