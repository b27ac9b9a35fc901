"""Skips (G10, G11, H3)."""

from core import history
from core.cards import Cards
from core.mechanics import turns
from core.mechanics.attacks import acting_cards
from core.pending import Pending, Skip
from core.state import State


def launch(state: State, seat: int, faced: Pending | None, cards: Cards) -> None:
    total = 1
    if state.table.rules.variant.skips_add_up:
        total = len(acting_cards(cards)) + (faced.turns if isinstance(faced, Skip) else 0)
    if turns.nearest_playing(state, seat, state.direction) is None:
        nearest = turns.nearest_in(state, seat, state.direction)
        turns.add_misses(state, nearest, total)
        state.tell(history.entry(history.Skipped, nearest, total))
    else:
        state.pending = Skip(total)
    turns.move_on(state, seat)


def take(state: State, seat: int, skip: Skip) -> None:
    if skip.turns > 1:
        turns.add_misses(state, seat, skip.turns - 1)
    state.tell(history.entry(history.Skipped, seat, skip.turns))
    state.pending = None
    turns.move_on(state, seat)
