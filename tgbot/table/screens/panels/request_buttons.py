"""The buttons that play a card and ask at once. A panel in a group has room for one row of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from core.cards import Card, Cards
from core.drafts import ATTACK
from core.moves import ANY_RANK, FREE_SUIT
from tgbot.delivery.screens import Button, Keyboard, rows_of

# About so many characters fit across a phone, where each button's margins take one more.
_ROW_CHARACTERS = 36
_MOST_IN_A_ROW = 6


@dataclass(frozen=True)
class Request:
    card: Card
    ending: str
    button: Button

    @property
    def is_in_words(self) -> bool:
        return self.ending in (ANY_RANK, FREE_SUIT)


def most_in_a_row(buttons: Sequence[Button]) -> int:
    labels = (button.label.replace("\N{VARIATION SELECTOR-16}", "") for button in buttons)
    longest = max(map(len, labels), default=0)
    return max(1, min(_ROW_CHARACTERS // (longest + 1), _MOST_IN_A_ROW))


def likely_row(requests: Sequence[Request], hand: Cards, *, width: int, most: int) -> list[Button]:
    """All the requests if they fit one row, and otherwise the likeliest.

    A row holds `width` buttons whose request is a sign, more if they are short, and `most` at most.
    """

    def fits(row: Sequence[Request]) -> bool:
        assured = 1 if any(each.is_in_words for each in row) else width
        return len(row) <= min(most, max(assured, most_in_a_row([each.button for each in row])))

    if fits(requests):
        return [each.button for each in requests]
    row: list[Request] = []
    for request in _likely(requests, hand):
        if fits([*row, request]):
            row.append(request)
    return [each.button for each in requests if each in row]


def every_row(requests: Sequence[Request], *, width: int) -> Keyboard:
    """Rank by rank. A request in words would be cut off beside the signs, so those come last."""
    rows: list[Sequence[Button]] = []
    for rank in dict.fromkeys(each.card.rank for each in requests):
        signs = [
            each.button for each in requests if each.card.rank == rank and not each.is_in_words
        ]
        rows += rows_of(signs, max(width, most_in_a_row(signs)))
    in_words = [each.button for each in requests if each.is_in_words]
    return [*rows, *rows_of(in_words, most_in_a_row(in_words))]


def _likely(requests: Sequence[Request], hand: Cards) -> list[Request]:
    """Players ask for what they hold most of. Each card gets one request before any gets two."""

    def held(request: Request) -> int:
        rest = Counter(hand) - Counter([request.card.held])
        return sum(n for card, n in rest.items() if request.ending in (card.suit, card.rank))

    taken: Counter[tuple[Card, bool]] = Counter()
    turns: dict[Request, int] = {}
    for request in sorted(requests, key=lambda each: (-held(each), not each.is_in_words)):
        group = request.card, request.ending == ATTACK
        if held(request) or request.is_in_words or not taken[group]:
            turns[request] = taken[group]
            taken[group] += 1
    return sorted(turns, key=turns.__getitem__)
