"""Guessing the hidden cards: whole positions that agree with everything a player has seen.

Each card in a rival's hand is a `Slot`, which remembers what that card probably is not. The
rival's failures to play apply to the cards held at the time, never to those drawn later.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from core.cards import Card, Cards
from core.history import (
    Caught,
    Drew,
    Event,
    NewHand,
    Passed,
    Played,
    Reshuffled,
    Resigned,
    Skipped,
    TookAttack,
)
from core.legality import openers
from core.pending import Attack, Pending, Skip
from core.roles import AsksRank
from core.rules import Table
from core.state import State
from core.views import PlayerView

READINGS = 16
"""The history is read this many times, with the doubts settled afresh in each."""
TRUST_IN_FAILURE = 0.9
"""How often a player who played nothing had nothing to play, rather than held a card back."""
TRUST_IN_REQUEST = 0.6
"""How often a player holds what they asked for."""
TRUST_IN_SET = 0.5
"""How often a player who could add cards of one rank has played them all."""


class Slot(NamedTuple):
    taken_at: int
    """The index of the event that brought the card; -1 for the deal."""
    unlikely: frozenset[Card] = frozenset()


def deals(view: PlayerView, rng: Random) -> Iterator[State]:
    """An endless supply of positions that would give the player this view."""
    public = view.public
    if public.open_hands is not None and public.open_stock is not None:
        while True:
            yield _position(view, public.open_hands, public.pile, public.open_stock, rng)
    events = _this_hand(public.history)
    unseen = Counter(public.table.pack) - Counter(card.held for card in public.pile)
    in_stock: Counter[Card] | None
    if view.drawn is not None and not public.stock_size:
        # The view is from before the draw, and the draw has turned the pile into the stock.
        pile, in_stock = public.pile[-1:], Counter(card.held for card in public.pile[:-1])
        unseen += in_stock
        stock_size = len(public.pile) - 2
    else:
        pile, in_stock = public.pile, _last_reshuffled(events)
        stock_size = public.stock_size - (view.drawn is not None)
    unseen -= Counter(view.hand)
    # Since a reshuffle, a card that was not part of it can only be in a hand.
    held = Counter[Card]() if in_stock is None else unseen - in_stock
    surely_held, anywhere = list(held.elements()), list((unseen - held).elements())
    # A set position may hold more cards than its packs do.
    missing = sum(public.counts) - public.counts[view.seat] + stock_size - unseen.total()
    anywhere += rng.choices(public.table.pack, k=max(missing, 0))

    for reading in cycle(_read(view, events, rng) for _ in range(READINGS)):
        older, stock = surely_held.copy(), anywhere.copy()
        hands: list[Cards] = [()] * len(public.counts)
        hands[view.seat] = view.hand
        for slot, seat in reading:
            hands[seat] += (_take(older or stock, slot, rng),)
        stock.sort(key=lambda _: rng.random())  # faster than `rng.shuffle`
        yield _position(view, tuple(hands), pile, tuple(stock[:stock_size]), rng)


def _take(cards: list[Card], slot: Slot, rng: Random) -> Card:
    """Remove a random card that fits the slot, or any card if none does."""
    fitting = [card for card in cards if card not in slot.unlikely] if slot.unlikely else cards
    card = rng.choice(fitting or cards)
    cards.remove(card)
    return card


def _position(
    view: PlayerView, hands: tuple[Cards, ...], pile: Cards, stock: Cards, rng: Random
) -> State:
    public = view.public
    return State(
        public.table,
        hands,
        pile,
        stock,
        public.places,
        public.misses,
        turn=view.seat,
        direction=public.direction,
        pending=public.pending,
        extra_turns=public.extra_turns,
        drawn=view.drawn,
        resigned=public.resigned,
        seed=f"{rng.getrandbits(32):x}",
    )


def _this_hand(history: Sequence[Event]) -> Sequence[Event]:
    starts = [index for index, event in enumerate(history) if isinstance(event, NewHand)]
    return history[max(starts, default=0) :]


def _last_reshuffled(events: Sequence[Event]) -> Counter[Card] | None:
    """The cards that the stock was last made of, or None if it may hold others too."""
    pile: list[Card] = []
    whole_pile = False  # the history may begin in the middle of a hand
    reshuffled = None
    for event in events:
        if isinstance(event, NewHand):
            pile, whole_pile = [event.starter], True
        elif isinstance(event, Played):
            pile += [card.held for card in event.play.cards]
        elif isinstance(event, Reshuffled):
            reshuffled = Counter(pile[:-1]) if whole_pile else None
            pile = pile[-1:]
            whole_pile = bool(pile)
        elif isinstance(event, Resigned):
            reshuffled = None
    return reshuffled


def _read(view: PlayerView, events: Sequence[Event], rng: Random) -> list[tuple[Slot, int]]:
    """One reading of the history: every card of every rival with its seat, oldest first."""
    public = view.public
    slots = [
        (slot, seat)
        for seat, count in enumerate(public.counts)
        if count and seat != view.seat
        for slot in _follow(public.table, events, seat, count, rng)
    ]
    return sorted(slots, key=lambda pair: (pair[0].taken_at, -len(pair[0].unlikely)))


def _follow(
    table: Table, events: Sequence[Event], seat: int, count: int, rng: Random
) -> list[Slot]:
    """The `count` cards that one rival holds after these events."""
    own = [(at, event) for at, event in enumerate(events) if getattr(event, "seat", None) == seat]
    slots = [Slot(-1)] * (count - sum(_cards_gained(event) for _, event in own))
    for at, event in own:
        if isinstance(event, Played):
            slots = _after_play(table, slots, event, rng)
            continue
        new = [Slot(at)] * _cards_gained(event)
        if isinstance(event, Drew) and table.rules.play_after_draw:
            # If this card could be played and was, the next event takes its slot away.
            slots, new = slots + new, []
        declined = _declined(table, event)
        if isinstance(event, TookAttack) and declined and table.rules.first_card_saves:
            # X1: the first card would have been played too, had it been an answer.
            slots, new = slots + new[:1], new[1:]
        if declined and rng.random() < TRUST_IN_FAILURE:
            if len(slots) - isinstance(event, Drew) <= 1:
                declined -= table.last_attacks  # S7
            slots = _rule_out(slots, declined)
        slots += new
    return slots


def _cards_gained(event: Event) -> int:
    if isinstance(event, Played):
        return -len(event.play.cards)
    return event.count if isinstance(event, Drew | TookAttack | Caught) else 0


def _declined(table: Table, event: Event) -> frozenset[Card]:
    """The cards that the player could have played instead."""
    faced: Pending | None
    if isinstance(event, Drew | Passed):
        top, faced = event.top, event.pending
    elif isinstance(event, TookAttack) and event.unanswered is not None:
        top, faced = event.unanswered, Attack(event.count)
    elif isinstance(event, Skipped):
        top, faced = table.pack[0], Skip(event.turns)  # any skip card goes on any other
    else:
        return frozenset()
    return frozenset([card.held for card in openers(table, top, faced)]).intersection(table.pack)


def _after_play(table: Table, slots: list[Slot], event: Played, rng: Random) -> list[Slot]:
    if event.just_drawn:
        slots = slots[:-1]
    else:
        for card in event.play.cards:
            slots = _without(table, slots, card.held, rng)
        if table.rules.multi in ("sets", "runs") and rng.random() < TRUST_IN_SET:
            rank = event.play.cards[-1].rank
            slots = _rule_out(slots, frozenset(c for c in table.pack if c.rank == rank))
    ask = event.play.ask
    if ask is None or rng.random() >= TRUST_IN_REQUEST:
        return slots
    for_rank = isinstance(table.roles[event.play.cards[-1]].asks, AsksRank)
    wanted = {card for card in table.pack if (card.rank if for_rank else card.suit) == ask}
    if able := [index for index, slot in enumerate(slots) if wanted - slot.unlikely]:
        index = rng.choice(able)
        slots[index : index + 1] = _rule_out([slots[index]], frozenset(table.pack) - wanted)
    return slots


def _without(table: Table, slots: list[Slot], card: Card, rng: Random) -> list[Slot]:
    """Take away the slot that `card` came from. The less else a slot can be, the likelier it is."""
    kinds = len(table.pack) + 1
    weights = [(card not in slot.unlikely) / (kinds - len(slot.unlikely)) for slot in slots]
    index = rng.choices(range(len(slots)), weights)[0] if any(weights) else 0
    return slots[:index] + slots[index + 1 :]


def _rule_out(slots: list[Slot], cards: frozenset[Card]) -> list[Slot]:
    return [Slot(slot.taken_at, slot.unlikely | cards) for slot in slots]
