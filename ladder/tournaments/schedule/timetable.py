"""Parts a typed schedule into its start, its ending and, for a league, its pace."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from ladder.tournaments.schedule.endings import counts_rounds, split_ending, with_range_spelled_out
from ladder.tournaments.schedule.pace import split_interval, split_recurs
from ladder.tournaments.schedule.parser import parse_schedule
from ladder.tournaments.schedule.problems import (
    AmbiguousScheduleError,
    Problem,
    UnreadableScheduleError,
)
from ladder.tournaments.schedule.recurrence import Once, Recurrence

_UTC = ZoneInfo("UTC")


@dataclass(frozen=True)
class Timetable:
    schedule: str
    ending: str | None = None
    is_league: bool = False
    round_days: int | None = None
    recurs: bool = False


def read_timetable(
    text: str, now: datetime, *, is_league: bool, says_league: bool = False
) -> Timetable:
    """`is_league` if that is settled. Otherwise an ending makes it one, unless its days repeat.

    The word "league" is also a name of the round robin, so `says_league` needs an ending too.
    """
    if is_league:
        text = with_range_spelled_out(text, now.date())
    rest, ending = (text, None) if _is_whole(text, now) else split_ending(text, now.date())
    if not is_league:
        repeats = any(not isinstance(rule, Once) for rule in _rules(rest, now))
        if ending is None or (counts_rounds(ending) and not says_league):
            return Timetable(text)
        if not says_league and (repeats or not rest.strip()):
            return Timetable(rest.strip(), ending)
    rest, round_days = split_interval(rest)
    rest, recurs = split_recurs(rest)
    return Timetable(rest.strip(" ,;"), ending, True, round_days, recurs)


def _is_whole(text: str, now: datetime) -> bool:
    """A text such as "17.04. - 19.10" is a schedule as it stands, and has no ending."""
    try:
        parse_schedule(text, _UTC, now)
    except UnreadableScheduleError as error:
        return error.problem is Problem.NO_TIME
    except AmbiguousScheduleError:
        pass
    return True


def _rules(text: str, now: datetime) -> tuple[Recurrence, ...]:
    """What it can mean, at any time of day if it gives none."""
    for whole in (text, f"{text} 23:59"):
        try:
            return (parse_schedule(whole, _UTC, now),)
        except AmbiguousScheduleError as doubt:
            return doubt.readings
        except UnreadableScheduleError:
            continue
    return ()
