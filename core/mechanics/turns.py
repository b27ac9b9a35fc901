"""Whose turn comes next (G1, G11, W4)."""

from core.mechanics import requests
from core.state import State, with_item


def nearest_in(state: State, seat: int, direction: int) -> int:
    """The nearest other player still in."""
    while True:
        seat = (seat + direction) % len(state.places)
        if state.places[seat] is None:
            return seat


def nearest_playing(state: State, seat: int, direction: int) -> int | None:
    """The nearest other player still in who is not sitting out, if there is one."""
    other = seat
    while (other := (other + direction) % len(state.places)) != seat:
        if state.places[other] is None and not state.misses[other]:
            return other
    return None


def move_on(state: State, seat: int) -> None:
    """Give the turn to the next player after `seat`, passing over those who sit out."""
    places = state.places
    while True:
        seat = (seat + state.direction) % len(places)
        if places[seat] is None:
            if not state.misses[seat]:
                state.turn = seat
                return
            add_misses(state, seat, -1)
        requests.expire(state, seat)


def end_turn(state: State, seat: int) -> None:
    """End a turn that leaves nothing to answer. A player with extra turns keeps the lead."""
    if state.extra_turns:
        state.extra_turns = state.extra_turns - 1 if state.places[seat] is None else 0
    if not state.extra_turns:
        move_on(state, seat)


def add_misses(state: State, seat: int, turns: int) -> None:
    state.misses = with_item(state.misses, seat, state.misses[seat] + turns)
