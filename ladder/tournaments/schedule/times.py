"""Reads the time of day out of a typed schedule."""

from datetime import time

from ladder.tournaments.schedule.problems import Problem, UnreadableScheduleError
from ladder.tournaments.schedule.tokens import Token, Tokens
from ladder.tournaments.schedule.vocabulary import Kind

DAWN_HOUR = 6
PARTS_OF_DAY = (Kind.MORNING, Kind.AFTERNOON, Kind.EVENING, Kind.NIGHT)
_BEFORE_AN_HOUR = (Kind.AT, Kind.HALF_TO, Kind.HALF_PAST)
_AFTER_AN_HOUR = (Kind.O_CLOCK, Kind.AM, Kind.PM, Kind.HALF_PAST)
TIME_KINDS = (Kind.CLOCK, Kind.DOTTED, Kind.NUMBER, Kind.FOUR_DIGITS)
TIME_KINDS_AND_WORDS = (*TIME_KINDS, *PARTS_OF_DAY, *_BEFORE_AN_HOUR, *_AFTER_AN_HOUR, Kind.MINUTES)
_EARLIEST_EVENING_HOUR = 4


def take_evident_time(tokens: Tokens) -> Token | None:
    """The piece that can only be the time. A bare number has to wait until the day is read."""
    if clock := tokens.take(Kind.CLOCK) or _take_hour_and_minutes(tokens):
        return clock
    for token in reversed(tokens.find(Kind.NUMBER, Kind.DOTTED)):
        if tokens.before(token, *_BEFORE_AN_HOUR) or tokens.after(token, *_AFTER_AN_HOUR):
            return tokens.use(token)
    return None


def _take_hour_and_minutes(tokens: Tokens) -> Token | None:
    """Two numbers, as in "19 óra 30" or "at 8 45", where the second can be no day and no hour."""
    for hour in tokens.find(Kind.NUMBER):
        mark = tokens.after(hour, Kind.AT, Kind.O_CLOCK, Kind.MINUTES)
        minute = tokens.after(mark or hour, Kind.NUMBER)
        if minute is None or hour.values[0] > 23 or tokens.after(minute, Kind.MONTH):
            continue
        is_unit = mark and mark.kind is Kind.MINUTES
        unit = mark if is_unit else tokens.after(minute, Kind.MINUTES)
        is_time = mark or tokens.before(hour, Kind.AT) or tokens.after(minute, Kind.AM, Kind.PM)
        # Without its accent it may be the Romanian "ora", which follows a day: "joi 4 ora 20".
        is_no_hour = minute.values[0] > 23 or (mark and mark.typed.lower() == "óra")
        if is_time and (unit or (is_no_hour and minute.values[0] % 5 == 0)):
            for token in filter(None, (hour, minute, unit)):
                tokens.use(token)
            hours = hour.typed if hour.typed.isdigit() else hour.values[0]
            typed = f"{hours}:{minute.values[0]:02}"
            return Token(Kind.CLOCK, (*hour.values, *minute.values), typed)
    return None


def names_the_night(token: Token, tokens: Tokens) -> bool:
    """Whether words such as "tonight" or "midnight" go with the time that `token` gives."""
    is_midnight = token.values == (0, 0) and token.typed[-1].isalpha()
    return is_midnight or bool(tokens.find(Kind.EVENING, Kind.NIGHT))


def read_times(token: Token, tokens: Tokens, *, literally: bool) -> list[time]:
    """The time that `token` gives, or both of them for "at 8" and, unless `literally`, "7:30"."""
    hour, minute = (*token.values, 0)[:2]
    if token.kind is Kind.FOUR_DIGITS:
        hour, minute = divmod(hour, 100)
    clipped_minutes = token.kind is Kind.DOTTED and token.typed.rstrip(".")[-2] == "."
    if hour > 23 or minute > 59 or clipped_minutes:
        raise UnreadableScheduleError(Problem.NO_SUCH_TIME, token.typed)
    if token.kind is Kind.NUMBER and hour and (half := tokens.take(Kind.HALF_TO, Kind.HALF_PAST)):
        hour, minute = (hour - 1 or 12) if half.kind is Kind.HALF_TO else hour, 30
    marks = {mark.word for mark in tokens.take_all(Kind.AT, Kind.O_CLOCK)}
    if parts := tokens.take_all(Kind.AM, Kind.PM) + tokens.take_all(*PARTS_OF_DAY):
        hours = {_hour_in(part, hour) for part in parts}
        if len(hours) > 1 or (agreed := hours.pop()) is None:
            words = dict.fromkeys(each.typed for each in (token, *parts))
            raise UnreadableScheduleError(Problem.NO_SUCH_TIME, " ".join(words))
        return [time(agreed, minute)]
    if hour < 12 and _may_be_after_noon(token, marks, literally=literally):
        return [time(hour, minute), time(hour + 12, minute)]
    return [time(hour, minute)]


def _may_be_after_noon(token: Token, marks: set[str], *, literally: bool) -> bool:
    if token.typed.startswith("0") or token.kind is Kind.FOUR_DIGITS or "h" in marks:
        return False
    if token.kind is Kind.NUMBER:
        return True
    if literally or any(letter.isalpha() for letter in token.typed):  # "7h30", "midnight"
        return False
    # "10:30" has no zero to tell by. Bare, it is how times are stored; "at 10:30" is speech.
    return token.values[0] < 10 or bool(marks)


def _hour_in(part: Token, hour: int) -> int | None:
    match part.kind:
        case Kind.AM | Kind.PM if 1 <= hour <= 12:
            return hour % 12 + (12 if part.kind is Kind.PM else 0)
        case Kind.MORNING if hour < 12:
            return hour
        case Kind.AFTERNOON if hour:
            return hour % 12 + 12
        case Kind.EVENING | Kind.NIGHT:
            earliest = _EARLIEST_EVENING_HOUR if part.kind is Kind.EVENING else DAWN_HOUR
            return (hour + 12) % 24 if earliest <= hour <= 12 else hour
    return None
