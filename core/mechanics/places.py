"""Going out, and the end of a hand (G17, G18)."""

from collections.abc import Sequence

from core import history
from core.mechanics import makao, stock
from core.state import NOBODY, State, with_item


def _best_free_place(state: State) -> int:
    return len(state.places) - state.places.count(None) - len(state.resigned) + 1


def go_out(state: State, seat: int) -> bool:
    """Give the player the best free place. True if that ends the hand."""
    place = _best_free_place(state)
    state.places = with_item(state.places, seat, place)
    state.tell(history.entry(history.WentOut, seat, place))
    return not state.table.rules.play_on or state.places.count(None) == 1


def withdraw(state: State, seat: int) -> None:
    """Give the player the worst free place, and put their cards under the stock."""
    state.places = with_item(state.places, seat, len(state.places) - len(state.resigned))
    state.resigned |= {seat}
    state.misses = with_item(state.misses, seat, 0)
    state.stock += state.hands[seat]
    state.set_hand(seat, ())
    makao.forget(state, seat)
    state.tell(history.entry(history.Resigned, seat))


def end_hand(state: State) -> None:
    stock.settle_draw(state)
    cards_held = [len(hand) for hand in state.hands]
    state.places = fill_places(state.places, cards_held, _best_free_place(state))
    state.turn = state.pending = None
    state.extra_turns = 0
    state.exposed = NOBODY
    state.misses = (0,) * len(state.places)


def fill_places(
    places: Sequence[int | None], scores: Sequence[int], best: int
) -> tuple[int | None, ...]:
    """Place those without a place by lowest score, from `best` on. Equals share the better one."""
    seats = list(zip(places, scores, strict=True))
    unplaced = sorted(score for place, score in seats if place is None)
    return tuple(place or best + unplaced.index(score) for place, score in seats)
