"""A move that a player is still putting together. It lives in memory only."""

from dataclasses import dataclass

from core import choices
from core.cards import Card, Cards
from core.moves import Play
from core.views import PlayerView
from tgbot.table.actions import ATTACK


@dataclass(frozen=True)
class Draft:
    cards: Cards = ()
    naming: Card | None = None
    """A Joker that waits for the card it will stand for."""

    def copies(self, card: Card) -> int:
        return sum(picked.held is card.held for picked in self.cards)


def worthwhile_endings(hand: PlayerView, cards: Cards) -> list[Play]:
    """The ways to end a play, without requests that nobody would be left to meet."""
    view = hand.public
    others_play_on = view.rules.play_on and view.places.count(None) > 2
    is_last = len(cards) == len(hand.hand) and not others_play_on
    return [play for play in choices.endings(hand, cards) if not (is_last and play.ask)]


def ending_of(play: Play) -> str:
    return ATTACK if play.attack else play.ask or ""


def with_ending(cards: Cards, ending: str) -> Play:
    return Play(cards, attack=True) if ending == ATTACK else Play(cards, ending or None)
