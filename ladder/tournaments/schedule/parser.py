"""Reads a schedule as people type it: "every Friday 20:00", "péntek este 8", "14/3 6pm".

Each step takes the pieces that it understands, and whatever is left over refuses the whole text.
"""

from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from ladder.tournaments.schedule.dates import YEARS
from ladder.tournaments.schedule.days import Context, take_days
from ladder.tournaments.schedule.problems import (
    LONGEST_TEXT,
    AmbiguousScheduleError,
    Problem,
    UnreadableScheduleError,
)
from ladder.tournaments.schedule.recurrence import (
    Fortnightly,
    Once,
    Recurrence,
    Weekly,
    next_starts,
)
from ladder.tournaments.schedule.times import (
    DAWN_HOUR,
    TIME_KINDS,
    TIME_KINDS_AND_WORDS,
    names_the_night,
    read_times,
    take_evident_time,
)
from ladder.tournaments.schedule.tokens import Token, Tokens, not_understood
from ladder.tournaments.schedule.vocabulary import Kind


def parse_schedule(
    text: str,
    zone: ZoneInfo,
    now: datetime,
    *,
    literally: bool = False,
    edited: Recurrence | None = None,
    first_only: bool = False,
) -> Recurrence:
    """The one reading of `text` that starts after `now`.

    Raises `AmbiguousScheduleError` if there are several, `UnreadableScheduleError` if none.
    Read `literally`, "7:30" is in the morning and "next Friday" is the first one after today.
    `edited` is the rule that `text` is to replace: a fortnightly one keeps its weeks.
    With `first_only` it names the start of a league, so "Mondays" is the next Monday.
    """
    if len(text) > LONGEST_TEXT:
        raise UnreadableScheduleError(Problem.TOO_LONG)
    tokens = Tokens(text)
    if first_only:
        tokens.take_all(Kind.STARTING, Kind.EVERY)
        tokens.make_weekdays_single()
    if delay := tokens.take(Kind.MINUTES_AHEAD):
        readings = [_after(delay, tokens, zone, now)]
    else:
        wall_clock = now.astimezone(zone).replace(tzinfo=None)
        readings = _readings(tokens, Context(wall_clock, literally, edited))
    if first_only:
        readings = _first_starts(readings, text, zone, now)
    coming = tuple(rule for rule in readings if next_starts(rule, zone, now, 1))
    if not coming:
        raise UnreadableScheduleError(Problem.PAST, text.strip())
    if len(coming) > 1:
        raise AmbiguousScheduleError(coming)
    return coming[0]


@lru_cache(maxsize=1024)  # every view of a tournament asks
def restore(stored: str) -> Recurrence:
    """The recurrence whose `str` this is. That form never depends on the day it is read."""
    (rule,) = _readings(Tokens(stored), Context(datetime.combine(date(YEARS[0], 1, 1), time())))
    return rule


def is_time_alone(text: str, zone: ZoneInfo, now: datetime) -> bool:
    """Whether `text` gives a time of day and says nothing of the days."""
    try:
        if not Tokens(text).are_all(*TIME_KINDS_AND_WORDS):
            return False
        parse_schedule(text, zone, now)
    except AmbiguousScheduleError as doubt:
        # With no day it can be meant daily, which "3.4. 18" cannot.
        return any(isinstance(rule, Weekly) for rule in doubt.readings)
    except UnreadableScheduleError:
        pass
    return False


def _first_starts(
    readings: list[Recurrence], text: str, zone: ZoneInfo, now: datetime
) -> list[Recurrence]:
    firsts: list[Recurrence] = []
    for rule in readings:
        if isinstance(rule, Once):
            firsts.append(rule)
        elif isinstance(rule, Weekly) and len(rule.weekdays) == 1:
            (start,) = next_starts(rule, zone, now, 1)
            firsts.append(Once(start.astimezone(zone).date(), rule.at))
    if not firsts:
        raise UnreadableScheduleError(Problem.NO_FIRST_DAY, text.strip())
    return firsts


def _after(delay: Token, tokens: Tokens, zone: ZoneInfo, now: datetime) -> Recurrence:
    start = (now.astimezone(UTC) + timedelta(minutes=delay.values[0])).astimezone(zone)
    if start.date() == now.astimezone(zone).date():
        for today in tokens.find(Kind.DAYS_AHEAD):
            if today.values == (0,):
                tokens.use(today)
    tokens.refuse_the_rest()
    if start.fold:  # a rule can only name the first pass of an hour that the clocks repeat
        raise UnreadableScheduleError(Problem.NO_SUCH_TIME, delay.typed)
    return Once(start.date(), time(start.hour, start.minute))


def _readings(tokens: Tokens, context: Context) -> list[Recurrence]:
    clock = take_evident_time(tokens)
    days = take_days(tokens, clock, context)
    clock = clock or tokens.take(Kind.DOTTED) or tokens.take(*TIME_KINDS)
    if clock is None:
        # Or the time would be asked for, only for the text to be refused then.
        tokens.take_all(*TIME_KINDS_AND_WORDS)
        _refuse_all_but_dashes(tokens)
        raise UnreadableScheduleError(Problem.NO_TIME)
    is_night = names_the_night(clock, tokens)
    times = read_times(clock, tokens, literally=context.literally)
    _refuse_all_but_dashes(tokens)
    rules = [reading(at) for reading in days for at in times]
    if is_night and times[0].hour < DAWN_HOUR:
        rules += filter(None, (_night_after(reading(time.max), times[0]) for reading in days))
    return list(dict.fromkeys(rules))


def _refuse_all_but_dashes(tokens: Tokens) -> None:
    """The text "Friday - 20:00" is a schedule, and "to Friday 20:00" is none."""
    if words := [link for link in tokens.take_all(Kind.THROUGH) if link.typed.isalpha()]:
        raise not_understood(*words)
    tokens.refuse_the_rest()


def _night_after(evening: Recurrence, at: time) -> Recurrence | None:
    """Friday night at 1 may be on Saturday. A monthly rule has no form for its day after."""
    if isinstance(evening, Once):
        return Once(evening.day + timedelta(days=1), at)
    if isinstance(evening, Fortnightly):
        return Fortnightly(evening.first + timedelta(days=1), at)
    if isinstance(evening, Weekly):
        return Weekly(frozenset((weekday + 1) % 7 for weekday in evening.weekdays), at)
    return None
