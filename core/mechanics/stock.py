"""Drawing cards (G4, G16)."""

from core import history
from core.cards import Card, Cards
from core.mechanics import makao
from core.pending import LateFour
from core.shuffle import shuffled
from core.state import State

_RESHUFFLED = history.entry(history.Reshuffled)


def draw(state: State, seat: int, count: int) -> int:
    """Draw in plain sight, and return how many cards there were to draw."""
    cards, reshuffled = _take(state, count)
    if reshuffled or state.secret_draw:
        state.tell(_RESHUFFLED)
    if state.secret_draw:
        # A catch draws from a stock that a secret draw has made, so the reshuffle is out.
        state.secret_draw = ()
    if cards:
        state.set_hand(seat, state.hands[seat] + cards)
        makao.forget(state, seat)
    return len(cards)


def draw_to_play(state: State, seat: int) -> bool:
    """Draw a card that may still be played, unseen by the others; False if there is none."""
    cards, reshuffled = _take(state, 1)
    if not cards:
        return False
    state.set_hand(seat, state.hands[seat] + cards)
    state.drawn = cards[0]
    state.secret_draw = reshuffled
    if state.table.rules.open_cards:
        _announce(state, seat)
    return True


def draw_rest(state: State, seat: int, total: int) -> int:
    """X1: make the card drawn up to `total`. Returns how many cards the others have yet to hear of.

    They must not learn that the first card could have been played, so it is all one draw to them.
    """
    count = draw(state, seat, total - 1) + (state.secret_draw is not None)
    state.drawn = state.secret_draw = None
    makao.forget(state, seat)
    return count


def next_card(state: State) -> Card | None:
    """The card that a draw would bring."""
    cards = state.stock or _take(state.copy(), 1)[0]
    return cards[0] if cards else None


def settle_draw(state: State) -> None:
    """The drawn card can no longer be played, so the others learn of the draw."""
    if state.secret_draw is not None and state.turn is not None:
        _announce(state, state.turn)
    state.drawn = None


def _announce(state: State, seat: int) -> None:
    if state.secret_draw:
        state.tell(_RESHUFFLED)
    state.tell(history.drew(seat, 1, state.pile[-1], state.pending))
    state.secret_draw = None
    if isinstance(state.pending, LateFour):
        state.pending = None
    makao.forget(state, seat)


def _take(state: State, count: int) -> tuple[Cards, Cards]:
    """Take cards off the stock. Also returns the cards that had to be reshuffled for it."""
    stock = state.stock
    reshuffled = state.pile[:-1] if len(stock) < count else ()
    if reshuffled:
        state.reshuffles += 1
        state.pile = state.pile[-1:]
        undisguised = [card.held for card in reshuffled]
        stock += shuffled(undisguised, state.seed, state.hand_number, state.reshuffles)
    state.stock = stock[count:]
    return stock[:count], reshuffled
