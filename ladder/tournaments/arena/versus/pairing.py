"""Who meets whom next in a match between groups. Within a side, the longest wait goes first."""

from collections.abc import Iterable
from datetime import timedelta

from ladder.tournaments.arena.pairing import Candidate, Duel

WAIT_FOR_SOMEONE_NEW = timedelta(seconds=30)


def duels(one: Iterable[Candidate], other: Iterable[Candidate], *, others_play: bool) -> list[Duel]:
    """Earliest first. Those not yet due are only a forecast, made anew when anything changes."""
    shorter, longer = sorted((_line(one), _line(other)), key=len)
    planned = []
    for chooser in shorter:
        opponent = next((each for each in longer if not each.has_just_met(chooser)), longer[0])
        longer.remove(opponent)
        due_at = max(chooser.free_at, opponent.free_at)
        if others_play and opponent.has_just_met(chooser):
            # From the longer wait, or the other could put it off for ever by pausing and returning.
            due_at = max(due_at, min(chooser.free_at, opponent.free_at) + WAIT_FOR_SOMEONE_NEW)
        planned.append(Duel(chooser, opponent, due_at))
    return sorted(planned, key=lambda duel: duel.due_at)


def _line(side: Iterable[Candidate]) -> list[Candidate]:
    return sorted(side, key=lambda each: (each.free_at, each.key))
