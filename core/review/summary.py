"""What one player's judged turns say about a hand."""

from collections.abc import Collection, Iterable
from enum import Enum, auto
from typing import NamedTuple

from core.moves import Catch, Play, TurnMove
from core.review.hands import Hand, Made
from core.review.hindsight import REPLAYS, wins_on_replay
from core.review.judging import Judgement, judge_all

MOST_MOMENTS = 3
SLIPS_THAT_ADD_UP = 0.12
"""Unclear losses that come to this much may have lost the hand between them."""
HOPELESS = REPLAYS // 5
"""Luck is blamed only for a deal that sound play wins in at most this many replays."""
HABITUAL_REFUSALS = 3
HABITUAL_CATCHES = 2


class Verdict(Enum):
    MISTAKES = auto()
    CLEAN = auto()
    """No clear mistake, and no more can be said."""
    LOST_TO_THE_CARDS = auto()
    NO_DECISIONS = auto()


class Habit(Enum):
    HOLDS_BACK = auto()
    """Draws or passes although a card fits."""
    FORGETS_TO_CALL = auto()


class Point(NamedTuple):
    """The chances of winning after so many moves of the hand."""

    moves: int
    chance: float


class Review(NamedTuple):
    hand: Hand
    seat: int
    judgements: tuple[Judgement, ...]
    replays_won: int
    """By sound play from this seat, out of `REPLAYS`."""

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
        if (
            self._was_beaten
            and self.replays_won <= HOPELESS
            and _losses(self.judgements) < SLIPS_THAT_ADD_UP
            and len(self._refusals) < HABITUAL_REFUSALS
            and not self._catches
        ):
            return Verdict.LOST_TO_THE_CARDS
        return Verdict.CLEAN if self.decisions else Verdict.NO_DECISIONS

    @property
    def habits(self) -> dict[Habit, int]:
        """Those of a lost hand, and how often each showed.

        A move is judged as if good play followed it, so a fault that is repeated on every turn
        can lose the hand without one clear mistake.
        """
        if not self.hand.is_over or self.hand.end.places[self.seat] == 1:
            return {}
        found, refusals = {}, self._refusals
        is_usual = 2 * len(refusals) >= self.decisions
        is_costly = _losses(refusals) >= SLIPS_THAT_ADD_UP
        if len(refusals) >= HABITUAL_REFUSALS and (is_usual or is_costly):
            found[Habit.HOLDS_BACK] = len(refusals)
        if self._catches >= HABITUAL_CATCHES:
            found[Habit.FORGETS_TO_CALL] = self._catches
        return found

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
    def _refusals(self) -> list[Judgement]:
        decisions = (each for each in self.judgements if each.is_decision)
        return [each for each in decisions if not isinstance(self.made(each).move, Play)]

    @property
    def _catches(self) -> int:
        return sum(made.move == Catch(self.seat) for made in self.hand.moves)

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


def review_of(hand: Hand, seat: int, unmade: Collection[int] = ()) -> Review:
    judgements = tuple(judge_all(hand.turns(seat, unmade)))
    return Review(hand, seat, judgements, wins_on_replay(hand.start.state, seat))


def _losses(judgements: Iterable[Judgement]) -> float:
    """A move that measured better than the search's must not cancel another's loss."""
    return sum(max(each.slip, 0) for each in judgements)
