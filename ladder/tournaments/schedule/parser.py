"""Reads a schedule as people type it: "every Friday 20:00", "péntek este 8", "14/3 6pm"."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from ladder.tournaments.schedule.problems import (
    LONGEST_TEXT,
    AmbiguousScheduleError,
    Problem,
    UnreadableScheduleError,
)
from ladder.tournaments.schedule.recurrence import (
    EVERY_DAY,
    LAST,
    MonthlyOnDay,
    MonthlyOnWeekday,
    Once,
    Recurrence,
    Weekly,
    next_starts,
)
from ladder.tournaments.schedule.times import (
    DAWN_HOUR,
    names_the_night,
    read_times,
    take_evident_time,
)
from ladder.tournaments.schedule.tokens import Token, Tokens
from ladder.tournaments.schedule.vocabulary import Kind

# One reading of the days, still waiting for its time of day.
_Days = Callable[[time], Recurrence]

_YEARS = range(1970, 3000)


def parse_schedule(text: str, zone: ZoneInfo, now: datetime) -> Recurrence:
    """The one reading of `text` that starts after `now`.

    Raises `AmbiguousScheduleError` if there are several, `UnreadableScheduleError` if none.
    """
    if len(text) > LONGEST_TEXT:
        raise UnreadableScheduleError(Problem.TOO_LONG)
    readings = _readings(text, now.astimezone(zone).replace(tzinfo=None))
    coming = tuple(rule for rule in readings if next_starts(rule, zone, now, 1))
    if not coming:
        raise UnreadableScheduleError(Problem.PAST, text.strip())
    if len(coming) > 1:
        raise AmbiguousScheduleError(coming)
    return coming[0]


def restore(stored: str) -> Recurrence:
    """The recurrence whose `str` this is. That form never depends on the day it is read."""
    (rule,) = _readings(stored, datetime.combine(date(_YEARS[0], 1, 1), time()))
    return rule


def _readings(text: str, now: datetime) -> list[Recurrence]:
    tokens = Tokens(text)
    clock = take_evident_time(tokens)
    days = _dated(tokens, now) or _monthly(tokens) or _weekly(tokens, now) or _vague(tokens, now)
    clock = clock or tokens.take(Kind.NUMBER, Kind.FOUR_DIGITS)
    if clock is None:
        raise UnreadableScheduleError(Problem.NO_TIME)
    is_night = names_the_night(clock, tokens)
    times = read_times(clock, tokens)
    tokens.take_all(Kind.THROUGH)  # "Friday - 20:00"
    tokens.refuse_the_rest()
    rules = [reading(at) for reading in days for at in times]
    if is_night and times[0].hour < DAWN_HOUR:
        rules += filter(None, (_night_after(reading(time.max), times[0]) for reading in days))
    return list(dict.fromkeys(rules))


def _night_after(evening: Recurrence, at: time) -> Recurrence | None:
    """Friday night at 1 may be on Saturday. A monthly rule has no form for its day after."""
    if isinstance(evening, Once):
        return Once(evening.day + timedelta(days=1), at)
    if isinstance(evening, Weekly):
        return Weekly(frozenset((weekday + 1) % 7 for weekday in evening.weekdays), at)
    return None


def _dated(tokens: Tokens, now: datetime) -> list[_Days]:
    if ahead := tokens.take(Kind.DAYS_AHEAD):
        dates = [now.date() + timedelta(days=ahead.values[0])]
    elif full := tokens.take(Kind.FULL_DATE):
        year, month, day = full.values
        dates = _real_dates([(month, day)], year, now, full.typed.rstrip("tT"))
    elif short := tokens.take(Kind.SHORT_DATE, Kind.DOTTED):
        first, second, *years = short.values
        century = 2000 if years and years[0] < 100 else 0
        given = years[0] + century if years else None
        dates = _real_dates([(second, first), (first, second)], given, now, short.typed)
    elif named := tokens.take(Kind.MONTH):
        dates = _dates_in(named, tokens, now)
    else:
        return []
    tokens.take_all(Kind.THIS)
    for weekday in tokens.find(Kind.WEEKDAY):
        if agreeing := [day for day in dates if day.weekday() in weekday.values]:
            tokens.use(weekday)
            dates = agreeing
    return [partial(Once, day) for day in dates]


def _dates_in(month: Token, tokens: Tokens, now: datetime) -> list[date]:
    day = tokens.take(Kind.ORDINAL, Kind.NUMBER)
    if day is None:
        raise UnreadableScheduleError(Problem.NO_DAY)
    year = tokens.take(Kind.FOUR_DIGITS)
    typed = " ".join(token.typed for token in (day, month, year) if token)
    return _real_dates([month.values + day.values], year.values[0] if year else None, now, typed)


def _real_dates(
    months_and_days: Iterable[tuple[int, ...]], year: int | None, now: datetime, typed: str
) -> list[date]:
    """Those that are in the calendar; without a year, the next time each comes round."""
    dates = []
    for month, day in months_and_days:
        # 29 February can be eight years away.
        for candidate in range(now.year, now.year + 9) if year is None else [year]:
            with suppress(ValueError):
                found = date(candidate, month, day)
                if candidate in _YEARS and (year is not None or found >= now.date()):
                    dates.append(found)
                    break
    if not dates:
        raise UnreadableScheduleError(Problem.NO_SUCH_DATE, typed)
    return dates


def _monthly(tokens: Tokens) -> list[_Days]:
    weekdays = tokens.find(Kind.WEEKDAY)
    said_monthly = tokens.take_all(Kind.MONTHLY)
    if not said_monthly and not (weekdays and tokens.find(Kind.ORDINAL)):
        return []
    every = tokens.take_all(Kind.EVERY)
    nth = tokens.take(Kind.ORDINAL) or tokens.take(Kind.NUMBER)
    if nth is None:
        raise UnreadableScheduleError(Problem.NO_DAY)
    if not weekdays:
        tokens.take(Kind.DAY)
        return [partial(MonthlyOnDay, _day_of_month(nth))]
    weekday = tokens.use(weekdays[0])
    if every and not said_monthly and nth.values == (2,):
        # "Every second Friday" usually means fortnightly, which is not on offer.
        raise UnreadableScheduleError(Problem.NOT_UNDERSTOOD, f"{every[0].typed} {nth.typed}")
    if nth.values[0] not in (1, 2, 3, 4, LAST) or len(weekday.values) > 1:
        raise UnreadableScheduleError(Problem.NOT_UNDERSTOOD, f"{nth.typed} {weekday.typed}")
    return [partial(MonthlyOnWeekday, nth.values[0], weekday.values[0])]


def _day_of_month(token: Token) -> int:
    (day,) = token.values
    if day == LAST:
        return 31
    if not 1 <= day <= 31:
        raise UnreadableScheduleError(Problem.NO_SUCH_DATE, token.typed)
    return day


def _weekly(tokens: Tokens, now: datetime) -> list[_Days]:
    weekdays = _take_weekdays(tokens)
    if len(weekdays) == 1 and (once := tokens.take(Kind.THIS, Kind.NEXT)):
        after = datetime.combine(now, time.max) if once.kind is Kind.NEXT else now
        return [partial(_first_of, partial(Weekly, weekdays), after)]
    if weekdays:
        tokens.take_all(Kind.EVERY, Kind.WEEKLY)
        return [partial(Weekly, weekdays)]
    if not tokens.find(Kind.EVERY, Kind.WEEKLY):
        return []
    if not tokens.take(Kind.DAY) and not tokens.find(Kind.MORNING, Kind.EVENING, Kind.NIGHT):
        raise UnreadableScheduleError(Problem.NO_DAY)
    tokens.take_all(Kind.EVERY)
    return [partial(Weekly, EVERY_DAY)]


def _take_weekdays(tokens: Tokens) -> frozenset[int]:
    weekdays: set[int] = set()
    for token in tokens.take_all(Kind.WEEKDAY):
        weekdays.update(token.values)
        link = tokens.beside(token, 1)
        end = tokens.beside(token, 2)
        if link and link.kind is Kind.THROUGH:
            tokens.use(link)
        elif token.typed.lower().endswith(("tol", "tól", "től")):  # "hétfőtől péntekig"
            end = link
        else:
            continue
        if end and end.kind is Kind.WEEKDAY:
            first, last = token.values[0], end.values[0]
            weekdays.update((first + step) % 7 for step in range((last - first) % 7))
    return frozenset(weekdays)


def _vague(tokens: Tokens, now: datetime) -> list[_Days]:
    """A bare "20:00" or "the 15th, 20:00" may be meant once or again and again."""
    if ordinal := tokens.take(Kind.ORDINAL):
        day = _day_of_month(ordinal)
        repeating: _Days = partial(MonthlyOnDay, day)
    else:
        repeating = partial(Weekly, EVERY_DAY)
    once = partial(_first_of, repeating, now)
    return [once] if tokens.take(Kind.THIS) else [once, repeating]


def _first_of(repeating: _Days, after: datetime, at: time) -> Once:
    utc = ZoneInfo("UTC")  # stands in for the wall clock, which is all that `after` holds
    (start,) = next_starts(repeating(at), utc, after.replace(tzinfo=utc), 1)
    return Once(start.date(), at)
