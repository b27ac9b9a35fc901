"""Reads the time of day out of a typed schedule."""

from datetime import time

from ladder.tournaments.schedule.problems import Problem, UnreadableScheduleError
from ladder.tournaments.schedule.tokens import Token, Tokens
from ladder.tournaments.schedule.vocabulary import Kind

DAWN_HOUR = 6
_PARTS_OF_DAY = (Kind.AM, Kind.PM, Kind.MORNING, Kind.EVENING, Kind.NIGHT)


def take_evident_time(tokens: Tokens) -> Token | None:
    """The piece that can only be the time. A bare number has to wait until the day is read."""
    if clock := tokens.take(Kind.CLOCK):
        return clock
    for token in reversed(tokens.find(Kind.NUMBER, Kind.DOTTED)):
        before, after = tokens.beside(token, -1), tokens.beside(token, 1)
        if (before and before.kind is Kind.AT) or (
            after and after.kind in (Kind.O_CLOCK, Kind.AM, Kind.PM)
        ):
            return tokens.use(token)
    dotted = tokens.find(Kind.DOTTED)
    return tokens.use(dotted[-1]) if dotted else None


def names_the_night(token: Token, tokens: Tokens) -> bool:
    """Whether words such as "tonight" or "midnight" go with the time that `token` gives."""
    is_midnight = token.values == (0, 0) and token.typed.isalpha()
    return is_midnight or bool(tokens.find(Kind.EVENING, Kind.NIGHT))


def read_times(token: Token, tokens: Tokens) -> list[time]:
    """The time that `token` gives, or both of them for a bare "at 8"."""
    hour, minute = (*token.values, 0)[:2]
    if token.kind is Kind.FOUR_DIGITS:
        hour, minute = divmod(hour, 100)
    tokens.take_all(Kind.AT)
    hour_marks = [mark.typed.lower() for mark in tokens.take_all(Kind.O_CLOCK)]
    part = tokens.take(Kind.AM, Kind.PM) or tokens.take(*_PARTS_OF_DAY)
    tokens.take(Kind.MORNING, Kind.EVENING, Kind.NIGHT)  # "tonight at 8pm"
    clipped_minutes = token.kind is Kind.DOTTED and token.typed[-2] == "."
    if hour > 23 or minute > 59 or clipped_minutes:
        raise UnreadableScheduleError(Problem.NO_SUCH_TIME, token.typed)
    if part:
        return [time(_hour_in(part, hour, token), minute)]
    padded = token.typed.startswith("0")
    if token.kind is Kind.NUMBER and hour < 12 and not padded and "h" not in hour_marks:
        return [time(hour), time(hour + 12)]
    return [time(hour, minute)]


def _hour_in(part: Token, hour: int, token: Token) -> int:
    match part.kind:
        case Kind.AM | Kind.PM if 1 <= hour <= 12:
            return hour % 12 + (12 if part.kind is Kind.PM else 0)
        case Kind.MORNING if hour < 12:
            return hour
        case Kind.EVENING:
            return hour % 12 + 12 if hour else 0
        case Kind.NIGHT:
            return (hour + 12) % 24 if DAWN_HOUR <= hour <= 12 else hour
    raise UnreadableScheduleError(Problem.NO_SUCH_TIME, f"{token.typed} {part.typed}")
