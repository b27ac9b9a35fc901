"""The buttons over the hand that play a card and make its request in one tap, as in the chat."""

from collections import Counter
from collections.abc import Collection

from core.cards import Card
from core.drafts import worthwhile_endings
from core.moves import Play
from core.roles import AsksSuit
from core.views import PlayerView
from tgbot.language import Language
from tgbot.live.parts import Json, button
from tgbot.wording.story import play_label, request_of

# More would leave a phone no room for the pile.
_MOST_ROWS, _MOST_IN_A_ROW = 2, 4


def shortcuts(view: PlayerView, fitting: Collection[Card], language: Language) -> list[Json]:
    """A row for each card that asks. A tap on the card itself offers every request."""
    public = view.public
    asking = public.rules.deck.sort(card for card in fitting if public.table.roles[card].asks)
    return [
        {"card": card.code, "choices": [_choice(play, view, language) for play in plays]}
        for card in asking[:_MOST_ROWS]
        if (plays := _likely(view, card))
    ]


def _likely(view: PlayerView, card: Card) -> list[Play]:
    """Every suit, or else the ranks of which the player holds most."""
    plays = worthwhile_endings(view, (card,))
    if _asks_suit(view, card):
        return [play for play in plays if play.ask in view.public.rules.deck.suits]
    held = Counter(each.rank for each in view.hand) - Counter([card.rank])
    by_rank = {play.ask: play for play in plays}
    return [by_rank[rank] for rank, _ in held.most_common() if rank in by_rank][:_MOST_IN_A_ROW]


def _choice(play: Play, view: PlayerView, language: Language) -> Json:
    choice = button(play_label(play, view.public, language), "move", move=str(play))
    if _asks_suit(view, play.cards[0]):
        return choice | {"suit": play.ask}
    return choice | {"rank": request_of(play, view.public, language)}


def _asks_suit(view: PlayerView, card: Card) -> bool:
    return isinstance(view.public.table.roles[card].asks, AsksSuit)
