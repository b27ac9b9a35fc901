"""A match is reviewed one deal at a time: a game of a best-of-N, or a hand of a series."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.review.hands import Hand, Turn, hands_of
from ladder.matches.models import Cause, Departure
from ladder.matches.past import RecordedGame
from ladder.matches.views import MatchView
from tgbot.review.actions import OVERVIEW, ShowReview


class Entry(NamedTuple):
    """A line of the move list."""

    move: int
    text: str


@dataclass(frozen=True)
class Deal:
    """A replayed hand. It is kept between pages, since a long match is slow to replay."""

    game_number: int
    hand: Hand
    made_for_them: Mapping[int, Cause]
    move_pages: dict[Hashable, list[list[Entry]]] = field(default_factory=dict)
    """The move list as it was last worded, under the language and the names that it uses."""


@dataclass(frozen=True)
class Part:
    match: MatchView
    seat: int
    number: int
    count: int
    deal: Deal

    @property
    def hand(self) -> Hand:
        return self.deal.hand

    @property
    def turns(self) -> list[Turn]:
        return self.hand.turns(self.seat, self.deal.made_for_them)

    def page(self, section: str = OVERVIEW, page: int = 0) -> ShowReview:
        return ShowReview(self.match.id, self.number, section, page)


def was_removed(match: MatchView, seat: int) -> bool:
    """The record shows a removal for timeouts as a resignation."""
    return match.seats[seat].departure is Departure.REMOVED


def deals_of(games: Iterable[RecordedGame]) -> list[Deal]:
    return [
        Deal(game_number, hand, game.made_for_them)
        for game_number, game in enumerate(games, start=1)
        for hand in hands_of(game.record)
    ]


def parts_of(match: MatchView, seat: int, deals: Sequence[Deal]) -> list[Part]:
    """The deals in which that seat took part."""
    own = [deal for deal in deals if deal.hand.start.places[seat] is None]
    return [Part(match, seat, number, len(own), deal) for number, deal in enumerate(own)]
