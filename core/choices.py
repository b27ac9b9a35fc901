"""Building a move step by step, from a player's view alone.

`selected` is the cards chosen so far, bottom first, with any Joker already named where the variant
asks for that. A selection that is no longer legal has no next cards and no endings.
"""

from random import Random

from core import legality
from core.cards import NAMED_JOKERS, Card, Cards
from core.mechanics.deception import faced_out_of_turn
from core.moves import DRAW, PASS, IllegalMove, Move, Play, Reason
from core.pending import Pending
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
    if not selected or _is_half_a_triple(public, selected):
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
    return Reason.ONE_OR_THREE


def random_move(view: PlayerView, rng: Random) -> Move:
    """A random legal move for the player on turn, who draws only if they must and always calls."""
    public, seat, hand, drawn = view
    if seat != public.turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    table, faced = public.table, public.pending
    steps = _first_cards(view, faced)
    if not steps:
        return PASS if legality.may_pass(faced, drawn) else DRAW
    cards: Cards = ()
    rest = list(hand)
    while steps:
        card = steps[int(rng.random() * len(steps))]
        cards += (card,)
        rest.remove(card.held)
        if drawn or not (_is_half_a_triple(public, cards) or rng.random() < 0.5):
            break
        steps = _further_cards(public, faced, cards, rest)
    found = legality.endings(table, public.pile[-1], faced, cards[-1], tuple(rest))
    ask, attack = found[int(rng.random() * len(found))]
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
    if not selected:
        steps = _first_cards(view, faced)
    else:
        steps = [] if view.drawn else _further_cards(view.public, faced, selected, list(rest))
    return list(dict.fromkeys(steps))


def _as_played(view: PublicView, cards: Cards | list[Card]) -> Cards | list[Card]:
    """The cards, with each Joker that needs a name replaced by all its names."""
    roles = view.table.roles
    if _A_NAMED_JOKER not in roles:
        return cards
    return [way for card in cards for way in NAMED_JOKERS.get(card, (card,))]


_A_NAMED_JOKER = next(iter(NAMED_JOKERS.values()))[0]


def _first_cards(view: PlayerView, faced: Pending | None) -> list[Card]:
    public, _, hand, drawn = view
    table = public.table
    if len(hand) == 1 and hand[0] in table.last_attacks:
        return []
    allowed = legality.openers(table, public.pile[-1], faced)
    return [card for card in _as_played(public, (drawn,) if drawn else hand) if card in allowed]


def _further_cards(
    view: PublicView, faced: Pending | None, selected: Cards, rest: list[Card]
) -> list[Card]:
    table, top, below = view.table, view.pile[-1], selected[-1]
    multi = table.rules.multi
    if multi == "single" or (multi == "triples" and len(selected) >= 3):
        return []
    followers = [
        card
        for card in _as_played(view, rest)
        if (card.rank == below.rank or (multi == "runs" and card.suit == below.suit))
        and legality.follower_refusal(table, top, faced, below, card) is None
    ]
    if followers and multi == "triples" and len(selected) == 1:
        fitting = {card.held for card in followers}
        return followers if sum(card in fitting for card in rest) >= 2 else []
    return followers


def _is_half_a_triple(view: PublicView, selected: Cards) -> bool:
    return len(selected) == 2 and view.table.rules.multi == "triples"
