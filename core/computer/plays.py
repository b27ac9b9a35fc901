"""The plays worth a look in a hand. A big hand holds millions of runs, so the list is bounded."""

from collections.abc import Mapping
from functools import lru_cache

from core.cards import JOKER, NAMED_JOKERS, Card, Cards
from core.legality import PAIR_REFUSALS, follower_refusal, openers
from core.pending import Pending
from core.roles import Role
from core.rules import Table

Line = tuple[Cards, Cards]
"""The cards of a play, bottom first, and the rest of the hand."""

MAX_BRANCHES = 40
"""Once this many plays of several cards are listed, only the one being built is finished."""


def lines(
    table: Table, top: Card, pending: Pending | None, hand: Cards, drawn: Card | None
) -> list[Line]:
    """Legal plays, without their endings. It is empty only if there is no legal play."""
    allowed = openers(table, top, pending)
    held = hand if drawn is None else (drawn,)
    first = [card for card in held if card in allowed]
    for joker in _stand_ins(table):
        if joker in held:
            first += _names(table, joker, allowed, hand)
    if not first or (len(hand) == 1 and hand[0] in table.last_attacks):
        return []
    singles: list[Line] = [((card,), _without(hand, card.held)) for card in dict.fromkeys(first)]
    if drawn is not None or table.rules.multi == "single":
        return singles
    longer: dict[tuple[Card, int, frozenset[Card]], Line] = {}
    follows = neighbours(table)
    for cards, rest in singles:
        if len(longer) < MAX_BRANCHES and not follows[cards[0]].isdisjoint(rest):
            _extend(table, top, pending, (cards, rest), longer)
    if longer and table.rules.multi in PAIR_REFUSALS:
        return singles + [line for line in longer.values() if len(line[0]) > 2]
    return [*singles, *longer.values()] if longer else singles


def _extend(
    table: Table,
    top: Card,
    pending: Pending | None,
    line: Line,
    found: dict[tuple[Card, int, frozenset[Card]], Line],
) -> None:
    """Add the plays that go on from `line`, depth first, so that long ones come early."""
    cards, rest = line
    below = cards[-1]
    if len(cards) == 3 and table.rules.multi == "triples":
        return
    fitting = neighbours(table)[below]
    for held in [card for card in rest if card in fitting]:
        card = held.standing_for(below.face) if held.rank == JOKER else held
        if pending is not None and follower_refusal(table, top, pending, below, card):
            continue
        longer = (*cards, card)
        # The order of the cards beneath the top one seldom matters.
        key = (card, len(longer), frozenset(longer))
        if key not in found:
            found[key] = (longer, _without(rest, held))
            _extend(table, top, pending, found[key], found)
            if len(found) >= MAX_BRANCHES:
                return


@lru_cache(maxsize=256)
def neighbours(table: Table) -> Mapping[Card, frozenset[Card]]:
    """For each card, the cards in a hand that may lie on it in one play when nothing is pending."""
    pack = set(table.pack)
    return {
        below: frozenset(
            [card for card in pack if follower_refusal(table, below, None, below, card) is None]
            + [joker for joker in _stand_ins(table) if table.rules.multi != "single"]
        )
        for below in table.roles
    }


@lru_cache(maxsize=256)
def _stand_ins(table: Table) -> Cards:
    return tuple(j for j in NAMED_JOKERS if j in table.pack and table.roles[j].stands_in)


def _names(table: Table, joker: Card, allowed: frozenset[Card], hand: Cards) -> list[Card]:
    """W3: a legal name for each thing that the Joker can do, and for each rank that it can lead."""
    suits = [card.suit for card in hand]
    ranks = {card.rank for card in hand}
    best: dict[tuple[int, str], Card] = {}
    for name in NAMED_JOKERS[joker]:
        if name in allowed:
            use = (_role_numbers(table)[name], name.rank if name.rank in ranks else "")
            if use not in best or suits.count(name.suit) > suits.count(best[use].suit):
                best[use] = name
    return list(best.values())


@lru_cache(maxsize=256)
def _role_numbers(table: Table) -> Mapping[Card, int]:
    """The same number for cards of the same role; hashing a role is slow."""
    numbers: dict[Role, int] = {}
    return {card: numbers.setdefault(role, len(numbers)) for card, role in table.roles.items()}


def _without(cards: Cards, card: Card) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
