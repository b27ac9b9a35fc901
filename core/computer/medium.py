"""A player of good habits."""

from core.cards import Cards
from core.choices import can_pass, endings, joker_names, needs_name, next_cards
from core.moves import DRAW, PASS, TurnMove
from core.views import PlayerView


def choose(view: PlayerView) -> TurnMove:
    cards: Cards = ()
    while following := next_cards(view, cards):
        card = following[0]
        cards += (joker_names(view, cards, card)[0] if needs_name(view, card) else card,)
    if not cards:
        return PASS if can_pass(view) else DRAW
    return endings(view, cards)[0]._replace(call=len(view.hand) - len(cards) == 1)
