"""The picture of a position, from what one player sees of it."""

from collections.abc import Collection
from functools import partial

from core.cards import HUNGARIAN, Card, Cards
from core.views import PlayerView
from tgbot.delivery.screens import Picture
from tgbot.language import Language
from tgbot.language.cards import rank_label
from tgbot.pictures.board import Face
from tgbot.pictures.position import PositionPicture, Spread, draw_position
from tgbot.wording.situation import face_of, token_of

_MOST_OF_THE_STOCK = 18


def position_picture(
    view: PlayerView,
    language: Language,
    *,
    rival: tuple[int, str] | None = None,
    marked: Collection[Card] = (),
    reusable: bool = False,
) -> Picture:
    """`rival` is a seat and its name. Their cards and the stock show only under open cards.

    The `marked` cards of the player's own hand get a frame.
    """
    public, deck = view.public, view.public.rules.deck

    def faces(cards: Cards) -> tuple[Face, ...]:
        if deck is HUNGARIAN:
            return tuple(Face(c.rank, c.suit, rank_label(c.rank, deck, language)) for c in cards)
        return tuple(face_of(card, deck, language) for card in cards)

    hand, held = deck.sort(view.hand), {card.held for card in marked}
    framed = frozenset(place for place, card in enumerate(hand) if card in held)
    above = stock = None
    if rival:
        seat, name = rival
        hidden = (None,) * public.counts[seat]
        above = Spread(
            name, faces(deck.sort(public.open_hands[seat])) if public.open_hands else hidden
        )
    if public.open_stock is not None:
        stock = Spread(
            language.say("Stock, in drawing order"), faces(public.open_stock[:_MOST_OF_THE_STOCK])
        )
    top = public.top
    position = PositionPicture(
        "hungarian" if deck is HUNGARIAN else "french",
        Spread(language.say("Your hand"), faces(hand), framed),
        Spread(
            language.say_as("of cards", "Pile"), faces(tuple(dict.fromkeys([top.held, top.face])))
        ),
        token_of(public, language),
        above,
        stock,
    )
    return Picture(position.key, partial(draw_position, position), reusable)
