"""Which plays are legal. It needs only the player's own hand, so the engine and panels share it."""

from collections.abc import Sequence
from functools import lru_cache

from core.cards import JOKER, NAMED_JOKERS, Card, Cards
from core.moves import ANY_RANK, ATTACKING, FREE_SUIT, NO_ENDING, IllegalMove, Play, Reason
from core.moves import PlayEnding as PlayEnding
from core.pending import (
    Attack,
    Deception,
    FreeSuit,
    Pending,
    PlayAgain,
    RankRequest,
    Skip,
    SuitRequest,
)
from core.roles import AsksRank, AsksSuit, Occasion, Role
from core.rules import Table

_ANSWERED_IN_KIND = (Attack, Skip, Deception)
_PASSABLE = {Skip, Deception, PlayAgain}

PAIR_REFUSALS = {"triples": Reason.ONE_OR_THREE, "no_pairs": Reason.NO_PAIRS}
"""The values of `multi` under which two cards are no play."""


def may_pass(pending: Pending | None, drawn: Card | None) -> bool:
    """G4: the player on turn may always either pass or draw, never both."""
    return drawn is not None or type(pending) in _PASSABLE


@lru_cache(maxsize=4096)
def openers(table: Table, top: Card, pending: Pending | None) -> frozenset[Card]:
    """The cards that may start a play. A Joker that needs a name is in it only with its names."""
    return frozenset(
        card
        for card, role in table.roles.items()
        if not role.stands_in and _opens(table, top.face, pending, card.face)
    )


def can_open(table: Table, top: Card, pending: Pending | None, card: Card) -> bool:
    """Whether a card in a hand may start a play, under some name if it needs one."""
    ways = NAMED_JOKERS[card] if table.roles[card].stands_in else (card,)
    return not openers(table, top, pending).isdisjoint(ways)


def _opens(table: Table, top: Card, pending: Pending | None, card: Card) -> bool:
    role = table.roles[card]
    match pending:
        case Attack():
            agrees = not role.by_stacking or _stacks(table.rules.stacking, card, top)
            return top in role.answers and agrees
        case Skip():
            return role.skips
        case Deception():
            return role.deceives
        case RankRequest(rank):
            replaces = isinstance(role.asks, AsksRank) or top in role.overrides
            return replaces or _meets(table, card, rank)
        case SuitRequest(suit):
            suited = card.suit == suit
        case FreeSuit(barred):
            suited = card.suit != barred
        case _:
            takes_any = top.rank == JOKER or table.roles[top].takes_any
            suited = card.suit == top.suit or takes_any or top in role.goes_on
    return suited or card.rank == top.rank or role.wild or top in role.overrides


def _stacks(stacking: str, answer: Card, top: Card) -> bool:
    """G8, and R2 for a Joker on top."""
    if stacking == "free" or answer.rank == top.rank:
        return True
    if stacking == "rank":
        return False
    if stacking == "colour" or top.rank == JOKER:
        return answer.red == top.red
    return answer.suit == top.suit


def _meets(table: Table, card: Card, rank: str) -> bool:
    if rank != ANY_RANK:
        return card.rank == rank
    return any(
        isinstance(grant.role.asks, AsksRank) and card in grant.role.asks.any_means
        for grant in table.rules.variant.grants
    )


_FIRST_CARD_REASONS: dict[type, Reason] = {
    Attack: Reason.NEEDS_ANSWER,
    Skip: Reason.NEEDS_SKIP_CARD,
    Deception: Reason.NEEDS_DECEPTION_CARD,
    RankRequest: Reason.NEEDS_ASKED_RANK,
    SuitRequest: Reason.NEEDS_ASKED_SUIT,
    FreeSuit: Reason.SUIT_BARRED,
}


def follower_refusal(
    table: Table, top: Card, pending: Pending | None, below: Card, card: Card
) -> Reason | None:
    """G5: why `card` may not lie on `below` in one play, or None if it may."""
    rules = table.rules
    if rules.multi == "single":
        return Reason.ONE_CARD_ONLY
    if JOKER in (below.rank, card.rank):
        return Reason.PLAYED_ALONE
    in_lap = rules.request_lap and isinstance(pending, RankRequest)
    if card.rank != below.rank:
        if rules.multi != "runs" or in_lap or isinstance(pending, _ANSWERED_IN_KIND):
            return Reason.NEEDS_SAME_RANK
        ranks = rules.deck.ranks
        adjacent = abs(ranks.index(card.rank) - ranks.index(below.rank)) == 1
        return None if adjacent and card.suit == below.suit else Reason.BROKEN_RUN
    if isinstance(pending, Attack):
        return _further_answer_refusal(table.roles[below], table.roles[card])
    if in_lap and card not in openers(table, top, pending):
        return Reason.EVERY_CARD_MUST_MEET_REQUEST
    return None


def _further_answer_refusal(below: Role, role: Role) -> Reason | None:
    """G7, H4."""
    if below.occasion is Occasion.DECLARED:
        return Reason.PLAYED_ALONE
    joins = role.cancels if below.cancels else role.attack
    return None if joins else Reason.EVERY_CARD_MUST_ANSWER


def active_suit(top: Card, pending: Pending | None) -> str:
    """S5: the suit in force, or "" for none."""
    if isinstance(pending, SuitRequest):
        return pending.suit
    return pending.barred if isinstance(pending, FreeSuit) else top.suit


def endings(
    table: Table, top: Card, pending: Pending | None, last: Card, rest: Sequence[Card]
) -> tuple[PlayEnding, ...]:
    """How a play may end that puts `last` on top and leaves `rest` in the hand. Never empty."""
    role = table.roles[last]
    asks = role.asks
    if role.attack and isinstance(pending, Attack):
        return (ATTACKING if role.occasion is Occasion.DECLARED else NO_ENDING,)
    if asks is None:
        return table.endings[last]
    if isinstance(asks, AsksRank) and asks.held_only:
        allowed = {None, ANY_RANK, *[card.rank for card in rest]}
    elif isinstance(asks, AsksSuit) and asks.strict:
        held = {card.suit for card in rest} - {active_suit(top, pending)}
        allowed = {FREE_SUIT, *held} if rest else {FREE_SUIT, None}
    else:
        return table.endings[last]
    return tuple([ending for ending in table.endings[last] if ending[0] in allowed])


def check_play(
    table: Table, top: Card, pending: Pending | None, hand: Cards, drawn: Card | None, play: Play
) -> Cards:
    """Return what is left of the hand after a legal play, or raise `IllegalMove`."""
    cards = play.cards
    rest = check_cards(table, top, pending, hand, drawn, cards)
    if len(cards) == 2 and table.rules.multi in PAIR_REFUSALS:
        raise IllegalMove(PAIR_REFUSALS[table.rules.multi])
    if (play.ask, play.attack) not in endings(table, top, pending, cards[-1], rest):
        raise IllegalMove(_ending_reason(table, top, pending, play))
    return rest


def check_cards(
    table: Table, top: Card, pending: Pending | None, hand: Cards, drawn: Card | None, cards: Cards
) -> Cards:
    """Like `check_play`, for the cards of a play that need not be whole yet."""
    rest = [*hand]
    for card in cards:
        if card.held not in rest:
            raise IllegalMove(Reason.NOT_HELD)
        rest.remove(card.held)
        if card.held.rank == JOKER:
            _check_joker(table, card)
    if not cards:
        raise IllegalMove(Reason.NOT_HELD)
    if drawn is not None and (len(cards) > 1 or cards[0].held is not drawn):
        raise IllegalMove(Reason.ONLY_DRAWN_CARD)
    if cards[0] not in openers(table, top, pending):
        raise IllegalMove(_FIRST_CARD_REASONS.get(type(pending), Reason.NO_MATCH))
    if len(cards) > 1:
        _check_followers(table, top, pending, cards)
    elif not rest and cards[0] in table.last_attacks:
        raise IllegalMove(Reason.LONE_LAST_ATTACK)
    return tuple(rest)


def _check_joker(table: Table, card: Card) -> None:
    if card not in table.roles:
        raise IllegalMove(Reason.JOKER_TAKES_NO_NAME)
    if table.roles[card].stands_in:
        raise IllegalMove(Reason.JOKER_NEEDS_NAME)


def _check_followers(table: Table, top: Card, pending: Pending | None, cards: Cards) -> None:
    for index in range(1, len(cards)):
        if reason := follower_refusal(table, top, pending, cards[index - 1], cards[index]):
            raise IllegalMove(reason)
    if len(cards) > 3 and table.rules.multi == "triples":
        raise IllegalMove(Reason.ONE_OR_THREE)


def _ending_reason(table: Table, top: Card, pending: Pending | None, play: Play) -> Reason:
    role = table.roles[play.cards[-1]]
    declares = role.occasion is Occasion.DECLARED
    if play.attack:
        return Reason.CANNOT_ASK if declares else Reason.CANNOT_ATTACK
    if declares and isinstance(pending, Attack):
        return Reason.MUST_ATTACK
    if play.ask is None:
        return Reason.MUST_ASK
    if role.asks is None:
        return Reason.CANNOT_ASK
    if isinstance(role.asks, AsksRank):
        return Reason.ASKED_NOT_HELD if play.ask in role.asks.ranks else Reason.CANNOT_ASK_THAT
    if play.ask == active_suit(top, pending):
        return Reason.ASKED_ACTIVE_SUIT
    return Reason.ASKED_NOT_HELD if play.ask in table.rules.deck.suits else Reason.CANNOT_ASK_THAT
