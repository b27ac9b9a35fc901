"""A position in one hand, secrets included."""

from dataclasses import dataclass, replace
from typing import TypeVar

from core.cards import Card, Cards
from core.history import MAX_LOG_LENGTH, shorten
from core.pending import Pending
from core.rules import REVISION, Table

T = TypeVar("T")

NOBODY: frozenset[int] = frozenset()


@dataclass(slots=True)
class State:
    """Every field is an immutable value, so `copy` is shallow and cheap.

    A move is made on a copy; a state that belongs to a `Game` is never changed.
    """

    table: Table
    hands: tuple[Cards, ...]
    pile: Cards
    """Bottom first."""
    stock: Cards
    """Top first."""
    places: tuple[int | None, ...]
    """None for a player still in."""
    misses: tuple[int, ...]
    """Each seat's turns still to miss."""
    turn: int | None = 0
    """None once the hand is over."""
    direction: int = 1
    pending: Pending | None = None
    extra_turns: int = 0
    """W4: the turns in a row that the player on turn has left, this one included."""
    drawn: Card | None = None
    """G4, X1: the card that the player on turn has drawn and may still play."""
    secret_draw: Cards | None = None
    """Set until the others are told of that draw: the cards it reshuffled, usually none."""
    exposed: frozenset[int] = NOBODY
    """As the table sees it: a secret draw has not yet taken its player out of this set."""
    called: frozenset[int] = NOBODY
    resigned: frozenset[int] = NOBODY
    turn_moves: int = 0
    idle_moves: int = 0
    seed: str = "0"
    hand_number: int = 1
    reshuffles: int = 0
    log: str = ""
    revision: int = REVISION
    """Of the rules, when the match was dealt."""

    def copy(self) -> "State":
        return replace(self)

    def set_hand(self, seat: int, cards: Cards) -> None:
        hands = [*self.hands]
        hands[seat] = cards
        self.hands = tuple(hands)

    def tell(self, entry: str) -> None:
        """Add an entry to the public history."""
        log = self.log + entry
        self.log = log if len(log) <= MAX_LOG_LENGTH else shorten(log)


def set_position(table: Table, hands: tuple[Cards, ...], pile: Cards, stock: Cards) -> State:
    """Seat 0 on turn, with nothing pending and nobody exposed."""
    return State(table, hands, pile, stock, places=(None,) * len(hands), misses=(0,) * len(hands))


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
