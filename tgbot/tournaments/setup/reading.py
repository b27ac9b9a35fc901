"""What a draft's schedule says so far, and what a reply makes of it."""

from datetime import datetime

from ladder.tournaments.drafts import DraftView
from ladder.tournaments.schedule.parser import is_time_alone, parse_schedule
from ladder.tournaments.schedule.problems import (
    AmbiguousScheduleError,
    Problem,
    UnreadableScheduleError,
)
from ladder.tournaments.schedule.recurrence import Recurrence, without_time

Reading = Recurrence | UnreadableScheduleError | AmbiguousScheduleError


def reading_of(text: str | None, draft: DraftView, now: datetime) -> Reading | None:
    """None while there is no text, or no zone to read it in."""
    if not text or draft.zone is None:
        return None
    try:
        is_league = draft.plan.league is not None
        return parse_schedule(text, draft.zone, now, edited=draft.saved_rule, first_only=is_league)
    except (UnreadableScheduleError, AmbiguousScheduleError) as error:
        return error


def lacks_time(reading: Reading | None) -> bool:
    return isinstance(reading, UnreadableScheduleError) and reading.problem is Problem.NO_TIME


def chosen_days(draft: DraftView, now: datetime) -> str | None:
    """The draft's schedule without its time of day, if its days are settled."""
    reading = reading_of(draft.schedule, draft, now)
    if reading is None or isinstance(reading, UnreadableScheduleError):
        return draft.schedule if lacks_time(reading) else None
    rules = reading.readings if isinstance(reading, AmbiguousScheduleError) else (reading,)
    days = set(map(without_time, rules))
    return days.pop() if len(days) == 1 else None


def with_reply(reply: str, draft: DraftView, now: datetime) -> str:
    """A time alone goes with the days chosen so far; anything else is a whole schedule."""
    days = chosen_days(draft, now)
    if days and draft.zone and is_time_alone(reply, draft.zone, now):
        return f"{days} {reply}"
    return reply
