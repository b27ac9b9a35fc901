"""What one player's judged turns say about a hand."""

from enum import Enum, auto
from typing import NamedTuple

from core.moves import TurnMove
from core.review.hands import Hand, Made
from core.review.judging import Judgement

MOST_MOMENTS = 3
SLIPS_THAT_ADD_UP = 0.12
"""Unclear losses that come to this much may have lost the hand between them."""


class Verdict(Enum):
    MISTAKES = auto()
    CLEAN = auto()
    """No clear mistake, and no more can be said."""
    LOST_TO_THE_CARDS = auto()
    NO_DECISIONS = auto()


class Point(NamedTuple):
    """The chances of winning after so many moves of the hand."""

    moves: int
    chance: float


class Review(NamedTuple):
    hand: Hand
    seat: int
    judgements: tuple[Judgement, ...]

    @property
    def decisions(self) -> int:
        return sum(each.is_decision for each in self.judgements)

    @property
    def mistakes(self) -> list[Judgement]:
        return [each for each in self.judgements if each.mistake]

    @property
    def moments(self) -> list[Judgement]:
        """The costliest mistakes, in the order of play."""
        worst = sorted(self.mistakes, key=lambda each: -each.slip)[:MOST_MOMENTS]
        return sorted(worst, key=lambda each: each.number)

    @property
    def verdict(self) -> Verdict:
        if self.mistakes:
            return Verdict.MISTAKES
        slips = sum(each.slip for each in self.judgements)
        if self._was_beaten and slips < SLIPS_THAT_ADD_UP:
            return Verdict.LOST_TO_THE_CARDS
        return Verdict.CLEAN if self.decisions else Verdict.NO_DECISIONS

    @property
    def curve(self) -> list[Point]:
        """At each of the player's turns, then the result. A mistake has a point on either side."""
        points = []
        for each in filter(self.is_for_the_win, self.judgements):
            moves = self.place_in_hand(each)
            if each.mistake:
                points.append(Point(moves - 1, each.chance + each.mistake.loss))
            points.append(Point(moves, each.chance))
        if self.hand.is_over:
            has_won = self.hand.end.places[self.seat] == 1
            share = 1 / self.hand.end.places.count(1) if has_won else 0.0
            decided = (n for n, made in enumerate(self.hand.moves, 1) if 1 in made.after.places)
            points.append(Point(next(decided, len(self.hand.moves)), share))
        return points

    def is_for_the_win(self, judgement: Judgement) -> bool:
        """False once somebody has won, and the rest play on for the other places."""
        return 1 not in self.made(judgement).before.places

    def place_in_hand(self, judgement: Judgement) -> int:
        """1 for the hand's first move."""
        return judgement.number - self.hand.moves[0].number + 1

    def made(self, judgement: Judgement) -> Made:
        return self.hand.moves[self.place_in_hand(judgement) - 1]

    @property
    def _was_beaten(self) -> bool:
        """By a rival who went out, in a hand that this player played through themselves."""
        end, seat = self.hand.end, self.seat
        own_turns = sum(
            made.seat == seat == made.before.turn and isinstance(made.move, TurnMove)
            for made in self.hand.moves
        )
        return (
            self.hand.is_over
            and end.places[seat] != 1
            and not end.hands[end.places.index(1)]
            and seat not in end.resigned
            and own_turns == len(self.judgements)
        )
