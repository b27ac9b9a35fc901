"""Building a move step by step, from a player's view alone.

`selected` is the cards chosen so far, bottom first, with any Joker already named where the variant
asks for that. A selection that is no longer legal has no next cards and no endings.
"""

from collections.abc import Sequence
from random import Random

from core import legality
from core.cards import NAMED_JOKERS, Card, Cards
from core.mechanics.deception import faced_out_of_turn
from core.moves import DRAW, PASS, IllegalMove, Move, Play, Reason
from core.pending import Pending
from core.rules import Table
from core.views import PlayerView, PublicView


def playable_cards(view: PublicView) -> Cards:
    """The cards of the pack, in its order, that could start a play by the player on turn.

    A Joker that stands for another card is left out: it goes wherever that card does.
    """
    if view.over:
        return ()
    allowed = legality.openers(view.table, view.top, view.pending)
    return tuple(card for card in dict.fromkeys(view.table.pack) if card in allowed)


def can_pass(view: PlayerView) -> bool:
    return view.on_turn and legality.may_pass(view.public.pending, view.drawn)


def can_draw(view: PlayerView) -> bool:
    return view.on_turn and not legality.may_pass(view.public.pending, view.drawn)


def can_play_late_four(view: PlayerView) -> bool:
    """W5: whether this player has a play although it is not their turn."""
    return not view.on_turn and bool(next_cards(view))


def next_cards(view: PlayerView, selected: Cards = ()) -> Cards:
    """The cards in hand, each once, that lead on from `selected` to a legal play."""
    return tuple(dict.fromkeys([card.held for card in _steps(view, selected)]))


def needs_name(view: PlayerView, card: Card) -> bool:
    """W3: whether this card from the hand is a Joker that has to be named."""
    return view.public.table.roles[card].stands_in


def joker_names(view: PlayerView, selected: Cards, joker: Card) -> Cards:
    """The ways (`XR=KH`, …) in which `joker` may come next; `face` is the card it stands for."""
    return tuple(card for card in _steps(view, selected) if card.held is joker is not card)


def endings(view: PlayerView, selected: Cards) -> tuple[Play, ...]:
    """Every legal play of exactly these cards, without `call`: requests, attack, then neither."""
    public = view.public
    try:
        faced, rest = _check(view, selected)
    except IllegalMove:
        return ()
    if not selected or _is_barred_pair(public.table, selected):
        return ()
    found = legality.endings(public.table, public.top, faced, selected[-1], rest)
    return tuple(Play(selected, ask, attack) for ask, attack in found)


def is_whole_play(view: PlayerView, selected: Cards) -> bool:
    return bool(endings(view, selected))


def why_not(view: PlayerView, selected: Cards, card: Card) -> Reason | None:
    """Why `card` cannot come next, or None if it can. A Joker may be given with a name or not."""
    if any(card in (step, step.held) for step in _steps(view, selected)):
        return None
    if card in view.hand and needs_name(view, card):
        # No name will do, so the most promising one tells why.
        card = card.standing_for(selected[-1].face if selected else view.public.table.pack[0])
    try:
        _check(view, (*selected, card))
    except IllegalMove as refusal:
        return refusal.reason
    return legality.PAIR_REFUSALS.get(view.public.rules.multi, Reason.ONE_OR_THREE)


def random_move(view: PlayerView, rng: Random) -> Move:
    """A random legal move for the player on turn, who draws only if they must and always calls."""
    public, hand, drawn = view.public, view.hand, view.drawn
    if view.seat != public.turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    table, top, faced = public.table, public.pile[-1], public.pending
    steps = _first_cards(table, top, faced, hand, drawn)
    if not steps:
        return PASS if legality.may_pass(faced, drawn) else DRAW
    cards: Cards = ()
    rest = [*hand]
    while steps:
        card = steps[int(rng.random() * len(steps))] if len(steps) > 1 else steps[0]
        cards += (card,)
        rest.remove(card.held)
        steps = [] if drawn else _further_cards(table, top, faced, cards, rest)
        if steps and not _is_barred_pair(table, cards) and rng.random() < 0.5:
            break
    found = legality.endings(table, top, faced, card, rest)
    ask, attack = found[int(rng.random() * len(found))] if len(found) > 1 else found[0]
    return Play(cards, ask, attack, len(rest) == 1)


def _check(view: PlayerView, selected: Cards) -> tuple[Pending | None, Cards]:
    """What the player faces and has left, or `IllegalMove` if no play can begin like this."""
    public = view.public
    if public.over:
        raise IllegalMove(Reason.GAME_OVER)
    if public.places[view.seat] is not None:
        raise IllegalMove(Reason.NOT_IN_GAME)
    faced = public.pending
    if not view.on_turn:
        faced = faced_out_of_turn(faced, public.turn)
        if faced is None:
            raise IllegalMove(Reason.NOT_YOUR_TURN)
    if not selected:
        return faced, view.hand
    rest = legality.check_cards(public.table, public.top, faced, view.hand, view.drawn, selected)
    return faced, rest


def _steps(view: PlayerView, selected: Cards) -> list[Card]:
    try:
        faced, rest = _check(view, selected)
    except IllegalMove:
        return []
    table, top = view.public.table, view.public.top
    if not selected:
        steps = _first_cards(table, top, faced, view.hand, view.drawn)
    else:
        steps = [] if view.drawn else _further_cards(table, top, faced, selected, rest)
    return list(dict.fromkeys(steps))


def _with_names(cards: Sequence[Card]) -> list[Card]:
    """The cards, with each Joker replaced by all its names."""
    return [way for card in cards for way in NAMED_JOKERS.get(card, (card,))]


def _first_cards(
    table: Table, top: Card, faced: Pending | None, hand: Cards, drawn: Card | None
) -> list[Card]:
    if len(hand) == 1 and hand[0] in table.last_attacks:
        return []
    allowed = legality.openers(table, top, faced)
    cards = (drawn,) if drawn else hand
    ways = _with_names(cards) if table.names_jokers else cards
    return [card for card in ways if card in allowed]


def _further_cards(
    table: Table, top: Card, faced: Pending | None, selected: Cards, rest: Sequence[Card]
) -> list[Card]:
    multi, below = table.rules.multi, selected[-1]
    if multi == "single" or (multi == "triples" and len(selected) >= 3):
        return []
    followers = []
    for card in _with_names(rest) if table.names_jokers else rest:
        related = card.rank == below.rank or (multi == "runs" and card.suit == below.suit)
        if related and not legality.follower_refusal(table, top, faced, below, card):
            followers.append(card)
    if followers and multi in legality.PAIR_REFUSALS and len(selected) == 1:
        fitting = {card.held for card in followers}
        return followers if sum(map(fitting.__contains__, rest)) >= 2 else []
    return followers


def _is_barred_pair(table: Table, selected: Cards) -> bool:
    return len(selected) == 2 and table.rules.multi in legality.PAIR_REFUSALS
