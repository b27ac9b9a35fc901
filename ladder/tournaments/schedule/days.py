"""Reads the days out of a typed schedule: one date, or a rule that repeats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from ladder.tournaments.schedule.dates import NTH_WEEKS, is_trailing_count, take_dates
from ladder.tournaments.schedule.problems import Problem, UnreadableScheduleError
from ladder.tournaments.schedule.recurrence import (
    EVERY_DAY,
    LAST,
    Fortnightly,
    MonthlyOnDay,
    MonthlyOnWeekday,
    Once,
    Recurrence,
    Weekly,
    next_starts,
)
from ladder.tournaments.schedule.times import PARTS_OF_DAY, TIME_KINDS_AND_WORDS
from ladder.tournaments.schedule.tokens import Token, Tokens, not_understood
from ladder.tournaments.schedule.vocabulary import (
    ALTERNATING,
    BARE_WEEKS,
    COUNTED_MONTHS,
    Kind,
)

# One reading of the days, still waiting for its time of day.
Days = Callable[[time], Recurrence]
_OneDay = Callable[[time], Once]


@dataclass(frozen=True)
class Context:
    now: datetime
    """On the wall clock."""
    literally: bool = False
    edited: Recurrence | None = None


def take_days(tokens: Tokens, clock: Token | None, context: Context) -> Sequence[Days]:
    """Every reading of the days. `clock` is the time of day, if that is evident already."""
    _refuse_counted_months(tokens)
    return (
        _fortnightly(tokens, clock, context)
        or _once(tokens, clock, context)
        or _monthly(tokens)
        or _weekly(tokens)
        or _vague(tokens, context.now)
    )


def _refuse_counted_months(tokens: Tokens) -> None:
    """The text "Every second month" is not the 2nd of each."""
    for month in tokens.find(Kind.MONTHLY):
        count = tokens.before(month, Kind.ORDINAL, Kind.NUMBER)
        if count and month.word in COUNTED_MONTHS and not month.after_filler:
            raise not_understood(tokens.before(count, Kind.EVERY), count, month)


def _fortnightly(tokens: Tokens, clock: Token | None, context: Context) -> list[Days]:
    said = tokens.take(Kind.FORTNIGHTLY) or _take_every_second(tokens)
    if said is None:
        return []
    tokens.take_all(Kind.EVERY, Kind.STARTING)
    firsts, weekdays = _once(tokens, clock, context), tokens.find(Kind.WEEKDAY)
    if firsts:
        for weekday in weekdays:  # "on Fridays, from 12 March"
            if all((first(time()).day.weekday(),) == weekday.values for first in firsts):
                tokens.use(weekday)
        return [partial(_every_fortnight_from, first) for first in firsts]
    if not weekdays and tokens.are_all(*TIME_KINDS_AND_WORDS):
        raise UnreadableScheduleError(Problem.NO_DAY)
    if len(weekdays) != 1 or len(weekdays[0].values) > 1:
        raise not_understood(said, *weekdays, *tokens.find(Kind.DAY, Kind.MONTHLY))
    (day,) = tokens.use(weekdays[0]).values
    readings: list[Days] = [partial(_every_fortnight_on, day, context)]
    if said.kind is Kind.EVERY and said.word not in ALTERNATING and not context.literally:
        readings.append(partial(MonthlyOnWeekday, 2, day))
    return readings


def _take_every_second(tokens: Tokens) -> Token | None:
    """The "every" of "every second Friday", unless that goes on "of the month"."""
    for every in [] if tokens.find(Kind.MONTHLY) else tokens.find(Kind.EVERY):
        nth = tokens.after(every, Kind.ORDINAL)
        if nth and nth.values == (2,) and tokens.after(nth, Kind.WEEKDAY):
            tokens.use(nth)
            return tokens.use(every)
    return None


def _every_fortnight_from(first: _OneDay, at: time) -> Fortnightly:
    return Fortnightly(first(at).day, at)


def _every_fortnight_on(weekday: int, context: Context, at: time) -> Fortnightly:
    """From the next such day. An edit stays in the weeks that its schedule is played in."""
    if not isinstance(context.edited, Fortnightly):
        return Fortnightly(
            _first_of(partial(Weekly, frozenset({weekday})), context.now, at).day, at
        )
    first = context.edited.first
    if weekday == first.weekday():
        return Fortnightly(first, at)
    moved = partial(Fortnightly, first + timedelta(days=weekday - first.weekday()))
    return Fortnightly(_first_of(moved, context.now, at).day, at)


def _once(tokens: Tokens, clock: Token | None, context: Context) -> list[_OneDay]:
    now = context.now
    if dates := take_dates(tokens, now.date(), clock):
        return [partial(Once, day) for day in dates]
    which, weekdays = tokens.find(Kind.WEEKS_AHEAD, Kind.THIS, Kind.NEXT), tokens.find(Kind.WEEKDAY)
    if tokens.find(Kind.WEEKS_AHEAD) and tokens.are_all(Kind.WEEKS_AHEAD, *TIME_KINDS_AND_WORDS):
        raise UnreadableScheduleError(Problem.NO_DAY)
    if not which or len(weekdays) != 1 or len(weekdays[0].values) > 1:
        return []
    if weekdays[0].repeats:
        raise not_understood(which[0], weekdays[0])
    (weekday,) = tokens.use(weekdays[0]).values
    this_week = now.date() + timedelta(days=weekday - now.weekday())
    if weeks := tokens.take(Kind.WEEKS_AHEAD):
        return [partial(Once, this_week + timedelta(weeks=weeks.values[0]))]
    if tokens.take(Kind.THIS):
        tokens.take_all(Kind.THIS)  # "this coming Friday"
        return [partial(_first_of, partial(Weekly, frozenset({weekday})), now)]
    tokens.take(Kind.NEXT)
    ahead = [day for day in (this_week, this_week + timedelta(weeks=1)) if day > now.date()]
    return [partial(Once, day) for day in (ahead[:1] if context.literally else ahead)]


def _monthly(tokens: Tokens) -> list[Days]:
    weekdays = tokens.find(Kind.WEEKDAY)
    said_monthly = tokens.take_all(Kind.MONTHLY)
    if not said_monthly and not (weekdays and tokens.find(Kind.ORDINAL)):
        return []
    for every in [] if said_monthly else tokens.find(Kind.EVERY):
        count = tokens.after(every, Kind.ORDINAL)
        if count and every.word in ALTERNATING and count.values[0] > 2:
            raise not_understood(every, count, weekdays[0])  # it counts weeks, and not a month's
    tokens.take_all(Kind.EVERY)
    nth = tokens.take(Kind.ORDINAL, Kind.DAY_OF_MONTH) or tokens.take(Kind.NUMBER)
    if nth is None:
        raise UnreadableScheduleError(Problem.NO_DAY)
    if not weekdays:
        tokens.take(Kind.DAY)
        return [partial(MonthlyOnDay, _day_of_month(nth))]
    weekday = weekdays[0]
    # In "Thursday the 4th of each month" it is no count of Thursdays.
    is_before = nth.kind is not Kind.DAY_OF_MONTH and tokens.after(nth, Kind.WEEKDAY)
    counts_it = is_before or is_trailing_count(nth)
    if not counts_it or nth.values[0] not in NTH_WEEKS or len(weekday.values) > 1:
        raise not_understood(nth, weekday)
    return [partial(MonthlyOnWeekday, nth.values[0], tokens.use(weekday).values[0])]


def _day_of_month(token: Token) -> int:
    (day,) = token.values
    if day == LAST:
        return 31
    if not 1 <= day <= 31:
        raise UnreadableScheduleError(Problem.NO_SUCH_DATE, token.typed)
    return day


def _weekly(tokens: Tokens) -> list[Days]:
    for every in tokens.find(Kind.EVERY):
        count = tokens.after(every, Kind.NUMBER)
        if count and tokens.after(count, Kind.DAY, Kind.WEEKLY, Kind.WEEKDAY):
            raise not_understood(count)  # "every 2 day" has no time in it
    for weekly in tokens.find(Kind.WEEKLY):
        count = tokens.before(weekly, Kind.NUMBER)
        if count and weekly.word == "hetente" and count.values[0] < 10:
            raise not_understood(count, weekly)
        if weekly.word in BARE_WEEKS and not tokens.find(Kind.EVERY):
            raise not_understood(weekly)
    if weekdays := _take_weekdays(tokens):
        tokens.take_all(Kind.EVERY, Kind.WEEKLY)
        return [partial(Weekly, weekdays)]
    if not tokens.find(Kind.EVERY, Kind.WEEKLY):
        return []
    if not tokens.take(Kind.DAY) and not tokens.find(*PARTS_OF_DAY):
        raise UnreadableScheduleError(Problem.NO_DAY)
    tokens.take_all(Kind.EVERY)
    return [partial(Weekly, EVERY_DAY)]


def _take_weekdays(tokens: Tokens) -> frozenset[int]:
    weekdays: set[int] = set()
    for token in tokens.find(Kind.WEEKDAY):
        weekdays.update(token.values)
        link = tokens.after(token, Kind.THROUGH)
        # "Hétfőtől péntekig" has no word between the two.
        end = tokens.after(link or token, Kind.WEEKDAY)
        if end and (link or token.word.endswith("tol")):
            first, last = token.values[0], end.values[0]
            weekdays.update((first + step) % 7 for step in range((last - first) % 7))
            if link:
                tokens.use(link)
    tokens.take_all(Kind.WEEKDAY)
    return frozenset(weekdays)


def _vague(tokens: Tokens, now: datetime) -> list[Days]:
    """A bare "20:00" or "the 15th, 20:00" may be meant once or again and again."""
    if ordinal := tokens.take(Kind.ORDINAL, Kind.DAY_OF_MONTH):
        repeating: Days = partial(MonthlyOnDay, _day_of_month(ordinal))
    else:
        repeating = partial(Weekly, EVERY_DAY)
    once = partial(_first_of, repeating, now)
    return [once] if tokens.take(Kind.THIS) else [once, repeating]


def _first_of(repeating: Days, after: datetime, at: time) -> Once:
    utc = ZoneInfo("UTC")  # stands in for the wall clock, which is all that `after` holds
    (start,) = next_starts(repeating(at), utc, after.replace(tzinfo=utc), 1)
    return Once(start.date(), at)
