"""Who is down to one card, and whether they have said so (G15)."""

from core.state import State


def reach_last_card(state: State, seat: int, *, called: bool) -> None:
    if called:
        state.called |= {seat}
    elif state.table.rules.catch_penalty:
        state.exposed |= {seat}


def is_exposed(state: State, seat: int) -> bool:
    # A secret draw ends the exposure before the table gets to see that it has.
    return seat in state.exposed and not (state.drawn is not None and seat == state.turn)


def end_exposure(state: State, seat: int) -> None:
    if seat in state.exposed:
        state.exposed -= {seat}


def forget(state: State, seat: int) -> None:
    """The player's hand has changed, so neither an exposure nor a call stands."""
    if seat in state.exposed:
        state.exposed -= {seat}
    if seat in state.called:
        state.called -= {seat}
