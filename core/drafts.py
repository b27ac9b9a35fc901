"""Putting a play together from picked cards, one tap at a time."""

from dataclasses import dataclass

from core import choices
from core.cards import Card, Cards
from core.moves import ANY_RANK, FREE_SUIT, IllegalMove, Play, Reason
from core.roles import AsksRank, AsksSuit
from core.rules import Table
from core.views import PlayerView

ATTACK = "!"
"""An `ending` is this, a request, or empty for neither."""


@dataclass(frozen=True)
class Draft:
    cards: Cards = ()
    copies: tuple[int, ...] = ()
    """For each card, which of its equals it is, so that a repeated tap picks no second one."""
    naming: Card | None = None
    """A Joker that waits for the card it will stand for."""

    def __bool__(self) -> bool:
        return bool(self.cards or self.naming)

    def count(self, card: Card) -> int:
        return sum(picked.held is card.held for picked in self.cards)

    def first(self, count: int) -> "Draft":
        return Draft(self.cards[:count], self.copies[:count])


class WhichCardError(Exception):
    """Several cards could make that request, or none is picked."""


def pick(view: PlayerView, draft: Draft, card: Card, copy: int) -> Draft | Play:
    """Add a card. That makes the play if it leaves nothing to choose."""
    if (card.held, copy) in zip((each.held for each in draft.cards), draft.copies, strict=True):
        return draft
    if reason := choices.why_not(view, draft.cards, card):
        raise IllegalMove(reason)
    if choices.needs_name(view, card):
        return Draft(draft.cards, draft.copies, naming=card)
    cards = (*draft.cards, card)
    endings = worthwhile_endings(view, cards)
    if len(endings) == 1 and not choices.next_cards(view, cards):
        return endings[0]
    return Draft(cards, (*draft.copies, copy))


def play_plainly(view: PlayerView, draft: Draft) -> Draft | Play:
    """Play what is picked, or else the card just drawn, asking for nothing."""
    if not draft and view.drawn:
        return pick(view, draft, view.drawn, 1)
    if not draft.cards or draft.naming:
        raise WhichCardError
    plain = [play for play in worthwhile_endings(view, draft.cards) if not play.ask]
    return plain[-1] if plain else draft


def play_asking(view: PlayerView, draft: Draft, rank: str, ending: str) -> Play:
    """End the play with a card of that rank. If only one fits, it need not have been picked."""
    if draft.cards and draft.cards[-1].rank == rank:
        return with_ending(draft.cards, ending)
    held = [card for card in dict.fromkeys(view.hand) if card.rank == rank]
    if not held:
        raise IllegalMove(Reason.NOT_HELD)
    able = [c for c in held if (ending, c) in _askings(view.public.table, view.hand, c)] or held
    reasons = {card: choices.why_not(view, draft.cards, card) for card in able}
    fitting = [card for card, reason in reasons.items() if reason is None]
    if len(fitting) > 1:
        raise WhichCardError
    if reason := not fitting and reasons[able[0]]:
        raise IllegalMove(reason)
    return with_ending((*draft.cards, fitting[0]), ending)


def requests_in(table: Table, hand: Cards) -> dict[str, list[tuple[str, Card]]]:
    """By rank, the endings that these cards may have on some pile, each with one card for it."""
    found: dict[str, dict[str, Card]] = {}
    if len(hand) > 1 or table.rules.play_on:
        for card in table.rules.deck.sort(set(hand)):
            for ending, _ in _askings(table, hand, card):
                found.setdefault(card.rank, {}).setdefault(ending, card)
    return {rank: list(endings.items()) for rank, endings in found.items()}


def may_need_picking(table: Table, hand: Cards) -> bool:
    """Whether a tap on one of these cards may, on some pile, leave something to choose."""
    ranks = [card.rank for card in hand]
    fewest = {"single": len(hand) + 1, "sets": 2, "runs": 1}.get(table.rules.multi, 3)
    has_set = len(hand) > 1 and any(ranks.count(rank) >= fewest for rank in ranks)
    return has_set or any(table.roles[card].asks or table.roles[card].stands_in for card in hand)


def worthwhile_endings(view: PlayerView, cards: Cards) -> list[Play]:
    """The ways to end a play, without requests that nobody would be left to meet."""
    public = view.public
    others_play_on = public.rules.play_on and public.places.count(None) > 2
    is_last = len(cards) == len(view.hand) and not others_play_on
    return [play for play in choices.endings(view, cards) if not (is_last and play.ask)]


def ending_of(play: Play) -> str:
    return ATTACK if play.attack else play.ask or ""


def with_ending(cards: Cards, ending: str) -> Play:
    return Play(cards, attack=True) if ending == ATTACK else Play(cards, ending or None)


def _askings(table: Table, hand: Cards, card: Card) -> list[tuple[str, Card]]:
    asks, rest = table.roles[card].asks, [*hand]
    rest.remove(card)
    allowed = None
    if isinstance(asks, AsksRank) and asks.held_only:
        allowed = {ANY_RANK, *(other.rank for other in rest)}
    elif isinstance(asks, AsksSuit) and asks.strict:
        allowed = {FREE_SUIT, *(other.suit for other in rest)}
    return [
        (ATTACK if attack else ask or "", card)
        for ask, attack in table.endings[card]
        if attack or (ask and (allowed is None or ask in allowed))
    ]
