"""Reads a single date out of a typed schedule: "tomorrow", "17.04.", "second Sunday of May"."""

from calendar import monthrange
from collections.abc import Callable, Iterable, Iterator
from datetime import date, time, timedelta
from functools import partial

from ladder.tournaments.schedule.problems import Problem, UnreadableScheduleError
from ladder.tournaments.schedule.recurrence import LAST, MonthlyOnWeekday
from ladder.tournaments.schedule.tokens import Token, Tokens, not_understood
from ladder.tournaments.schedule.vocabulary import Kind

YEARS = range(1970, 3000)
NTH_WEEKS = (1, 2, 3, 4, LAST)
_DAY_NUMBERS = (Kind.DAY_OF_MONTH, Kind.ORDINAL, Kind.NUMBER)
_YEARS_TO_A_LEAP_DAY = 8
# A day of the month falls on each weekday within this long; the 31st is the slowest.
_DAYS_TO_ANY_WEEKDAY = 700
_DAYS_FOR_A_BARE_NUMBER = 62


def take_dates(tokens: Tokens, today: date, clock: Token | None) -> list[date]:
    """Every date that the text can mean; none if it names no date. `clock` is its time."""
    if ahead := tokens.take(Kind.DAYS_AHEAD):
        dates = [today + timedelta(days=ahead.values[0])]
        for number in tokens.find(Kind.DAY_OF_MONTH, Kind.ORDINAL):
            if number.values == (dates[0].day,):
                tokens.use(number)
    elif full := tokens.take(Kind.FULL_DATE):
        year, month, day = full.values
        dates = _coming([(month, partial(_nth_day, day))], year, today, full.typed.rstrip("tT"))
    elif short := tokens.take(Kind.SHORT_DATE):
        dates = _in_either_order(short, today)
    elif named := tokens.take(Kind.MONTH, Kind.MONTHS_AHEAD):
        dates = _in_month(named, tokens, today)
    elif dotted := _dotted_date(tokens, today, clock):
        dates = _in_either_order(tokens.use(dotted), today)
    else:
        return _weekday_with_number(tokens, today, clock)
    tokens.take_all(Kind.THIS)
    for weekday in tokens.find(Kind.WEEKDAY):
        agreeing = [day for day in dates if day.weekday() in weekday.values]
        if agreeing and not weekday.repeats:
            tokens.use(weekday)
            dates = agreeing
    return dates


def _dotted_date(tokens: Tokens, today: date, clock: Token | None) -> Token | None:
    """Of pieces such as "17.04" and "19.30", the one that is a date."""
    dotted = tokens.find(Kind.DOTTED)
    if not dotted:
        return None
    if clock or len(dotted) > 1 or (tokens.find(Kind.NUMBER) and 1 <= dotted[0].values[1] <= 12):
        return next(filter(_looks_like_a_date, dotted), dotted[0])
    if tokens.find(Kind.EVERY, Kind.WEEKLY, Kind.MONTHLY) or not _looks_like_a_date(dotted[0]):
        return None
    weekdays = {day for token in tokens.find(Kind.WEEKDAY) for day in token.values}
    if weekdays and weekdays.isdisjoint(d.weekday() for d in _in_either_order(dotted[0], today)):
        return None
    return dotted[0]


def _looks_like_a_date(dotted: Token) -> bool:
    first, second = dotted.values
    if not (1 <= min(first, second) <= 12 and max(first, second) <= 31):
        return False
    if second > 12:  # the month first, as in Hungarian
        return dotted.typed.endswith(".") and (second % 15 != 0 or dotted.typed[0] == "0")
    # Nobody starts at four minutes past.
    return dotted.typed.endswith(".") or first > 23 or second % 5 != 0


def _in_either_order(token: Token, today: date) -> list[date]:
    first, second, *years = token.values
    year = years[0] + (2000 if years[0] < 100 else 0) if years else None
    orders = [(second, partial(_nth_day, first)), (first, partial(_nth_day, second))]
    return _coming(orders, year, today, token.typed)


def _in_month(month: Token, tokens: Tokens, today: date) -> list[date]:
    pick: _Pick
    if counted := _take_counted_weekday(month, tokens):
        nth, weekday = counted
        pick, named = partial(_nth_weekday, nth.values[0], weekday.values[0]), list(counted)
    else:
        day = tokens.take(Kind.DAY_OF_MONTH, Kind.ORDINAL) or _take_number_beside(month, tokens)
        tokens.take(Kind.DAY)
        pick, named = partial(_nth_day, day.values[0]), [day]
    if month.kind is Kind.MONTHS_AHEAD:
        years, months = divmod(today.month - 1 + month.values[0], 12)
        typed = " ".join(token.typed for token in (*named, month))
        return _coming([(months + 1, pick)], today.year + years, today, typed)
    year = tokens.take(Kind.FOUR_DIGITS)
    typed = " ".join(token.typed for token in (*named, month, year) if token)
    return _coming([(month.values[0], pick)], year.values[0] if year else None, today, typed)


def _take_number_beside(month: Token, tokens: Tokens) -> Token:
    day = tokens.before(month, Kind.NUMBER) or tokens.after(month, Kind.NUMBER)
    if day is None:
        raise UnreadableScheduleError(Problem.NO_DAY)
    return tokens.use(day)


def _take_counted_weekday(month: Token, tokens: Tokens) -> tuple[Token, Token] | None:
    """The "second Sunday" of May, but not "May 2nd, Sunday"."""
    for weekday in tokens.find(Kind.WEEKDAY):
        nth = tokens.before(weekday, Kind.ORDINAL, Kind.NUMBER)
        if nth is None:
            continue
        # The Hungarian "vasárnapján" says "of the month" by itself.
        of_the_month = tokens.after(weekday, Kind.MONTHLY)
        is_day = nth is tokens.after(month, *_DAY_NUMBERS) and nth.typed[0].isdigit()
        has_day = tokens.before(month, *_DAY_NUMBERS) or tokens.after(month, *_DAY_NUMBERS)
        if not of_the_month and (is_day or (nth.kind is Kind.NUMBER and has_day)):
            continue
        if nth.values[0] not in NTH_WEEKS or len(weekday.values) > 1:
            raise not_understood(nth, weekday)
        if of_the_month and of_the_month.typed == weekday.typed:
            tokens.use(of_the_month)
        return tokens.use(nth), tokens.use(weekday)
    return None


def _weekday_with_number(tokens: Tokens, today: date, clock: Token | None) -> list[date]:
    """The text "Friday the 2nd" is the next 2nd that is a Friday."""
    weekdays = tokens.find(Kind.WEEKDAY)
    if len(weekdays) != 1 or tokens.find(Kind.EVERY, Kind.WEEKLY, Kind.MONTHLY):
        return []
    (weekday,) = weekdays
    day = next(iter(tokens.find(Kind.DAY_OF_MONTH)), None) or tokens.after(weekday, *_DAY_NUMBERS)
    if day is None or len(weekday.values) > 1 or weekday.repeats:
        return []
    is_bare = day.kind is Kind.NUMBER
    if is_trailing_count(day) or (is_bare and _may_be_an_hour(day, tokens, clock)):
        return []
    for ahead in range(_DAYS_FOR_A_BARE_NUMBER if is_bare else _DAYS_TO_ANY_WEEKDAY):
        found = today + timedelta(days=ahead)
        if (found.day, found.weekday()) == (*day.values, *weekday.values):
            tokens.use(day)
            tokens.use(weekday)
            tokens.take_all(Kind.THIS, Kind.NEXT)
            return [found]
    raise not_understood(weekday, day)


def is_trailing_count(token: Token) -> bool:
    """Whether it counts weekdays as in "Sunday first", unlike in "Sunday the first"."""
    return token.kind is Kind.ORDINAL and token.typed.isalpha() and not token.after_filler


def _may_be_an_hour(number: Token, tokens: Tokens, clock: Token | None) -> bool:
    """With no other time it is one, and so it is in "7-9pm" and "19 óra 15"."""
    link = tokens.after(number, Kind.THROUGH, Kind.AT)
    if link and (link.kind is Kind.THROUGH or link.word == "ora"):
        return True
    return not (clock or tokens.find(Kind.DOTTED))


# Finds a day in the month of a year, if it has one.
_Pick = Callable[[int, int], date | None]


def _nth_day(day: int, year: int, month: int) -> date | None:
    length = monthrange(year, month)[1]
    day = length if day == LAST else day
    return date(year, month, day) if 1 <= day <= length else None


def _nth_weekday(nth: int, weekday: int, year: int, month: int) -> date | None:
    days = (date(year, month, day + 1) for day in range(monthrange(year, month)[1]))
    return next(filter(MonthlyOnWeekday(nth, weekday, time()).falls_on, days))


def _coming(
    readings: Iterable[tuple[int, _Pick]], year: int | None, today: date, typed: str
) -> list[date]:
    """Those that are in the calendar; without a year, the next time each comes round."""

    def candidates(month: int, pick: _Pick) -> Iterator[date]:
        coming_years = range(today.year, today.year + _YEARS_TO_A_LEAP_DAY + 1)
        for each in coming_years if year is None else [year]:
            found = pick(each, month) if each in YEARS and 1 <= month <= 12 else None
            if found and (year is not None or found >= today):
                yield found

    dates = [found for reading in readings if (found := next(candidates(*reading), None))]
    if not dates:
        raise UnreadableScheduleError(Problem.NO_SUCH_DATE, typed)
    return dates
