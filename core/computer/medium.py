"""A player of good habits. Each play gets a score, counted in cards shed, and the best is made."""

from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from core.cards import Card, Cards
from core.computer.plays import Line, lines
from core.legality import PlayEnding, endings, may_pass, openers
from core.mechanics.attacks import acting_cards
from core.moves import ANY_RANK, DRAW, PASS, Play, TurnMove
from core.pending import Attack, Pending
from core.roles import AsksRank, Occasion, Role
from core.rules import Table
from core.views import PlayerView

GOING_OUT = 1000.0

# What a card is worth in the hand. These and the weights below were tuned by self-play.
KEEP_WILD = 3.7
KEEP_STAND_IN = 4.4
KEEP_NEARLY_WILD = 0.9
KEEP_ANSWER = 1.3
KEEP_PER_ATTACK_POINT = 0.35
KEEP_SKIP = 1.4
KEEP_SUIT_REQUEST = 2.0
KEEP_RANK_REQUEST = 1.2

# The hand that a play leaves.
PER_CARD_IN_SUIT = 0.35
PER_SUIT = -0.9
PER_RANK = -1.2
STUCK_WITH_ATTACK = -2.1

# What the play does. A threat weighs more the fewer cards the next player holds.
ATTACK_THREAT = 1.7
ATTACK_WITH_ANSWER_LEFT = 1.0
SKIP_THREAT = 1.5
PLAY_AGAIN = 1.0
SUIT_REQUEST = 0.4
RANK_REQUEST = 0.5
RANK_REQUEST_THREAT = 0.6
PER_CARD_OF_RANK = 0.9


class Situation(NamedTuple):
    """All that the habits look at."""

    table: Table
    top: Card
    pending: Pending | None
    hand: Cards
    drawn: Card | None
    rival_cards: int
    """How many cards the next player holds."""
    duel: bool
    """Two players are left, so the turn comes straight back after a skip."""
    extra_turns: int


def choose(view: PlayerView) -> TurnMove:
    return ranked(situation(view))[0]


def situation(view: PlayerView) -> Situation:
    public = view.public
    return Situation(
        public.table,
        public.top,
        public.pending,
        view.hand,
        view.drawn,
        public.counts[next_player(public.places, view.seat, public.direction)],
        public.places.count(None) == 2,
        public.extra_turns,
    )


def next_player(places: tuple[int | None, ...], seat: int, direction: int) -> int:
    seat = (seat + direction) % len(places)
    while places[seat] is not None:
        seat = (seat + direction) % len(places)
    return seat


def ranked(now: Situation) -> list[TurnMove]:
    """The plays, best first; if there is none, the move that is left."""
    found = lines(now.table, now.top, now.pending, now.hand, now.drawn)
    if not found:
        return [decline(now)]
    cards, rest = found[0]
    if len(found) == 1 and not now.table.roles[cards[-1]].asks:
        return [Play(cards, None, False, len(rest) == 1)]
    return [play for _, play in sorted(_scored(now, found), key=itemgetter(0), reverse=True)]


def decline(now: Situation) -> TurnMove:
    """The one move that plays no card."""
    return PASS if may_pass(now.pending, now.drawn) else DRAW


def _scored(now: Situation, found: list[Line]) -> list[tuple[float, Play]]:
    """Each of these plays with each of its endings, and its score."""
    table, top, pending = now[:3]
    relief = _relief(table)
    plays = []
    for cards, rest in found:
        last = cards[-1]
        suits = [card.suit for card in rest]
        score = PER_SUIT * len(set(suits)) + PER_RANK * len({card.rank for card in rest})
        for card in cards:
            score += relief[card.held]
        if not rest:
            score += GOING_OUT
        elif len(rest) == 1 and rest[0] in table.last_attacks:
            score += STUCK_WITH_ATTACK
        role = table.roles[last]
        call = len(rest) == 1
        for ending in endings(table, top, pending, last, rest):
            ask, attack = ending
            if ask is None:
                effect = PER_CARD_IN_SUIT * suits.count(last.suit)
                if role.attack or role.skips or role.deceives or role.plays_again:
                    effect += _action(now, role, cards, rest, ending)
            elif isinstance(role.asks, AsksRank):
                effect = _rank_request(now, ask, rest)
            else:
                effect = SUIT_REQUEST + PER_CARD_IN_SUIT * suits.count(ask)
            plays.append((score + effect, Play(cards, ask, attack, call)))
    return plays


def _action(now: Situation, role: Role, cards: Cards, rest: Cards, ending: PlayEnding) -> float:
    """What an attack, a skip or another turn is worth."""
    nearly_out = 1 / (now.rival_cards or 1)
    acting = acting_cards(cards)
    if role.attack:
        answering = isinstance(now.pending, Attack)
        if not (role.occasion is Occasion.ALWAYS or answering or ending[1]):
            return 0.0
        size = role.attack * len(acting)
        if now.extra_turns:  # W6: it would hit its own player
            return -size - GOING_OUT * (not rest)
        backed = not openers(now.table, cards[-1], _ANY_ATTACK).isdisjoint(rest)
        return ATTACK_THREAT * size * nearly_out + ATTACK_WITH_ANSWER_LEFT * backed
    if role.skips and not now.duel:
        return SKIP_THREAT * nearly_out
    return 0.0 if openers(now.table, cards[-1], None).isdisjoint(rest) else PLAY_AGAIN


_ANY_ATTACK = Attack(2)


def _rank_request(now: Situation, rank: str, rest: Cards) -> float:
    if rank == ANY_RANK:
        return 0.0
    held = [card.rank for card in rest].count(rank)
    return RANK_REQUEST + RANK_REQUEST_THREAT / (now.rival_cards or 1) + PER_CARD_OF_RANK * held


@lru_cache(maxsize=256)
def _relief(table: Table) -> Mapping[Card, float]:
    """What it is worth to be rid of each card: one, less whatever the card is good for."""
    return {card: 1 - _use(role) for card, role in table.roles.items()}


def _use(role: Role) -> float:
    return (
        KEEP_WILD * role.wild
        + KEEP_STAND_IN * role.stands_in
        + KEEP_NEARLY_WILD * bool(role.goes_on)
        + KEEP_ANSWER * bool(role.answers)
        + KEEP_PER_ATTACK_POINT * role.attack
        + KEEP_SKIP * (role.skips or role.deceives or role.plays_again)
        + (KEEP_RANK_REQUEST if isinstance(role.asks, AsksRank) else KEEP_SUIT_REQUEST)
        * bool(role.asks)
    )
