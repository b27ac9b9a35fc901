"""Cards, the two decks, and their notation."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

JOKER = "X"


class MalformedError(ValueError):
    """Text that is not a card or a move in any variant."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """A card. There is one object per code, so get it from `parse_card` or a `Deck`.

    A Joker has the rank `JOKER` and the suit "". Once named (`XR=KH`) it has the rank, suit and
    colour of the card it stands for. The decks share some codes (`7H`, `KH`), so a card's name
    and picture depend on the deck in use.
    """

    code: str
    rank: str
    suit: str
    red: bool
    held: "Card" = field(init=False)
    """The card as it is in a hand: `XR` for `XR=KH`, and otherwise the card itself."""
    face: "Card" = field(init=False)
    """The card as it counts on the pile: `KH` for `XR=KH`, and otherwise the card itself."""

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"<{self.code}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return parse_card, (self.code,)

    @property
    def is_joker(self) -> bool:
        """True for a Joker, named or not."""
        return self.held.rank == JOKER

    def standing_for(self, face: "Card") -> "Card":
        """This Joker, named as `face`."""
        return parse_card(f"{self.code}={face.code}")


Cards = tuple[Card, ...]

BY_CODE: dict[str, Card] = {}


def _register(card: Card, held: Card | None = None, face: Card | None = None) -> Card:
    object.__setattr__(card, "held", held or card)
    object.__setattr__(card, "face", face or card)
    return BY_CODE.setdefault(card.code, card)


@dataclass(frozen=True, slots=True, eq=False)
class Deck:
    """The suited cards of one pack; `ranks` rise."""

    name: str
    ranks: tuple[str, ...]
    suits: tuple[str, ...]
    cards: Cards

    def sort(self, cards: Iterable[Card]) -> Cards:
        """By suit, then rank, with Jokers last."""
        order = self.cards + JOKERS
        return tuple(sorted(cards, key=lambda card: order.index(card.held)))


def _deck(name: str, ranks: str, suits: str) -> Deck:
    cards = tuple(
        _register(Card(rank + suit, rank, suit, red=suit in "HD"))
        for suit in suits.split()
        for rank in ranks.split()
    )
    return Deck(name, tuple(ranks.split()), tuple(suits.split()), cards)


FRENCH = _deck("french", "2 3 4 5 6 7 8 9 10 J Q K A", "S H D C")
HUNGARIAN = _deck("hungarian", "7 8 9 10 U O K A", "L H A B")
JOKERS = (_register(Card("XR", JOKER, "", red=True)), _register(Card("XB", JOKER, "", red=False)))
NAMED_JOKERS = {
    joker: tuple(
        _register(Card(f"{joker}={face}", face.rank, face.suit, face.red), joker, face)
        for face in FRENCH.cards
    )
    for joker in JOKERS
}


def parse_card(text: str) -> Card:
    try:
        return BY_CODE[text.upper()]
    except KeyError:
        raise MalformedError(f"unknown card {text[:20]!r}") from None


def parse_cards(text: str) -> Cards:
    return tuple(map(parse_card, text.split()))


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join([card.code for card in cards])
