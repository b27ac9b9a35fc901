"""Who meets whom next in an arena, and when."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

WAIT_FOR_SOMEONE_NEW = timedelta(minutes=2)
"""With two tables, the other one is mostly over by then."""
# How long it is worth waiting for an opponent who is one point nearer.
_WAIT_FOR_A_POINT = timedelta(seconds=1)


@dataclass(frozen=True, slots=True)
class Candidate:
    key: int
    """A seed; in a match between groups, an entrant's id."""
    points: int
    free_at: datetime
    """Still to come for someone who rests after a game."""
    last_opponent: int | None = None

    def has_just_met(self, other: "Candidate") -> bool:
        return self.last_opponent == other.key or other.last_opponent == self.key


@dataclass(frozen=True, slots=True)
class Duel:
    first: Candidate
    second: Candidate
    due_at: datetime


def duels(candidates: Iterable[Candidate], now: datetime, *, others_play: bool) -> list[Duel]:
    """Earliest first. Those not yet due are only a forecast, made anew when anything changes."""
    left = sorted(candidates, key=lambda each: (each.free_at, each.key))
    has_other_choice = others_play or len(left) > 2
    pairs: list[tuple[Candidate, Candidate]] = []
    stranded: list[Candidate] = []
    while left:
        chooser = left.pop(0)
        if new := [each for each in left if not each.has_just_met(chooser)]:
            opponent = min(new, key=lambda each: _distance(chooser, each, now))
            left.remove(opponent)
            pairs.append((chooser, opponent))
        else:
            stranded.append(chooser)
    if len(stranded) > 1:
        _fit_in(stranded[0], stranded[1], pairs)
    planned = []
    for first, second in pairs:
        due_at = max(first.free_at, second.free_at)
        if has_other_choice and first.has_just_met(second):
            due_at += WAIT_FOR_SOMEONE_NEW
        planned.append(Duel(first, second, due_at))
    return sorted(planned, key=lambda duel: duel.due_at)


def _distance(chooser: Candidate, other: Candidate, now: datetime) -> tuple[timedelta, int]:
    wait = max(other.free_at - max(chooser.free_at, now), timedelta(0))
    gap = abs(other.points - chooser.points)
    return wait + gap * _WAIT_FOR_A_POINT, abs(other.key - chooser.key)


def _fit_in(one: Candidate, other: Candidate, pairs: list[tuple[Candidate, Candidate]]) -> None:
    """Two who have just met swap partners with another pair, if that makes both duels new."""
    for index in reversed(range(len(pairs))):
        for first, second in (pairs[index], pairs[index][::-1]):
            if not (first.has_just_met(one) or second.has_just_met(other)):
                pairs[index : index + 1] = [(first, one), (second, other)]
                return
    pairs.append((one, other))
