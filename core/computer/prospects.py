"""Judging a position with every hand known, so that a rollout can stop long before the end.

A hand's strength is in log-odds: the difference between two strengths gives the chance that one
player finishes before the other. The weights are a logistic regression on `medium`'s own games.
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import exp, log, sqrt

from core.cards import Card, Cards
from core.computer.plays import neighbours
from core.legality import openers
from core.pending import Attack, Deception, PlayAgain, Skip
from core.roles import AsksRank, AsksSuit, Role
from core.rules import Table
from core.state import State

PER_CARD = -0.07
PER_LOG_PLAY = -0.62
PER_REPEATED_RANK = 0.39
PER_SUIT = -0.34
STUCK_WITH_ATTACK = -1.14

ON_TURN = -0.29
CAN_PLAY = 0.23
CAN_PLAY_PER_PLAY = 0.87
CAN_GO_OUT = 3.0

_POINTS_PER_STAKE = 50
_UNSETTLED = (Attack, Skip, Deception, PlayAgain)


def is_quiet(state: State) -> bool:
    """Whether nothing is under way that `prospects` would overlook."""
    return not (
        state.drawn
        or state.extra_turns
        or isinstance(state.pending, _UNSETTLED)
        or any(state.misses)
    )


def prospects(state: State, seat: int) -> float:
    """From 0 to 1: the share of the others that this player can expect to finish ahead of.

    In a series, where the cards left in a hand cost points, it can lie outside that range.
    """
    places = state.places
    own_place = places[seat]
    own_strength = strength(state, seat) if own_place is None else 0.0
    total = 0.0
    for other, place in enumerate(places):
        if other == seat or other in state.resigned:
            continue
        if own_place is not None:
            ahead = 1.0 if place is None or own_place < place else 0.5 * (own_place == place)
        elif place is not None:
            ahead = 0.0
        else:
            ahead = 1 / (1 + exp(strength(state, other) - own_strength))
        if state.table.rules.series_to:
            ahead = 0.5 + (ahead * _stake(state, other) - (1 - ahead) * _stake(state, seat)) / 2
        total += ahead
    return total / (len(places) - len(state.resigned) - 1)


def _stake(state: State, seat: int) -> float:
    """T5: what losing this hand would cost, about 1 for an ordinary hand."""
    points = state.table.rules.variant.points
    return sum([points[card] for card in state.hands[seat]]) / _POINTS_PER_STAKE


def strength(state: State, seat: int) -> float:
    table, hand = state.table, state.hands[seat]
    if not hand:  # S7: waiting for the last attack to be taken
        return CAN_GO_OUT
    shape, plays = _shape(table, hand)
    if seat != state.turn:
        return shape
    if openers(table, state.pile[-1], state.pending).isdisjoint(hand):
        return shape + ON_TURN
    goes_out = plays == 1 and not (len(hand) == 1 and hand[0] in table.last_attacks)
    return shape + ON_TURN + CAN_PLAY + CAN_PLAY_PER_PLAY / plays + CAN_GO_OUT * goes_out


@lru_cache(maxsize=2048)
def _shape(table: Table, hand: Cards) -> tuple[float, int]:
    """The strength of the cards by themselves, and about how many plays would shed them."""
    powers = _powers(table)
    quality = (
        sum([powers[card] for card in hand])
        + PER_REPEATED_RANK * (len(hand) - len({card.rank for card in hand}))
        + PER_SUIT * len({card.suit for card in hand})
    )
    plays = _plays_needed(table, hand)
    total = PER_CARD * len(hand) + PER_LOG_PLAY * log(plays) + quality / sqrt(len(hand))
    if len(hand) == 1 and hand[0] in table.last_attacks:
        total += STUCK_WITH_ATTACK
    return total, plays


def _plays_needed(table: Table, hand: Cards) -> int:
    if table.rules.multi == "single":
        return len(hand)
    if table.rules.multi == "triples":
        ranks = [card.rank for card in hand]
        return len(hand) - 2 * sum([ranks.count(rank) // 3 for rank in set(ranks)])
    if table.rules.multi == "no_pairs":
        sizes = Counter([card.rank for card in hand]).values()
        return sum([1 if size > 2 else size for size in sizes])
    follows = neighbours(table)
    left, groups = set(hand), 0
    for card in hand:
        if card in left:
            groups += 1
            reached = [card]
            left.remove(card)
            while reached:
                joined = left & follows[reached.pop()]
                left -= joined
                reached += joined
    return groups


@lru_cache(maxsize=256)
def _powers(table: Table) -> Mapping[Card, float]:
    return {card: _power(role) for card, role in table.roles.items()}


def _power(role: Role) -> float:
    return (
        0.56 * role.wild
        + 1.76 * role.stands_in
        + 0.17 * bool(role.goes_on)
        + 0.40 * bool(role.answers)
        + 0.04 * role.attack
        + 0.33 * (role.skips or role.deceives)
        + 0.61 * role.plays_again
        + 0.21 * isinstance(role.asks, AsksSuit)
        + 0.51 * isinstance(role.asks, AsksRank)
    )
