"""A match is reviewed one deal at a time: a game of a best-of-N, or a hand of a series."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.review.hands import Hand, Turn, hands_of
from ladder.matches.models import Cause
from ladder.matches.past import PastMatch
from ladder.matches.views import MatchView
from tgbot.review.actions import OVERVIEW, ShowReview


@dataclass(frozen=True)
class Part:
    match: MatchView
    seat: int
    number: int
    count: int
    game_number: int
    hand: Hand
    made_for_them: Mapping[int, Cause]

    @property
    def turns(self) -> list[Turn]:
        return self.hand.turns(self.seat, self.made_for_them)

    def page(self, section: str = OVERVIEW, page: int = 0) -> ShowReview:
        return ShowReview(self.match.id, self.number, section, page)


def part_of(past: PastMatch, number: int) -> Part:
    """A number that no part has means the last."""
    dealt = [
        (game_number, hand, game.made_for_them)
        for game_number, game in enumerate(past.games, start=1)
        for hand in hands_of(game.record)
        if hand.start.places[past.seat] is None
    ]
    number = number if 0 <= number < len(dealt) else len(dealt) - 1
    return Part(past.match, past.seat, number, len(dealt), *dealt[number])
