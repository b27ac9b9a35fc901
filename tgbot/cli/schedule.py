"""`makao schedule`: the starts that a typed schedule stands for."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated
from zoneinfo import ZoneInfo

import typer

from ladder.tournaments.schedule.parser import parse_schedule
from ladder.tournaments.schedule.problems import (
    LONGEST_TEXT,
    AmbiguousScheduleError,
    Problem,
    UnreadableScheduleError,
)
from ladder.tournaments.schedule.recurrence import Recurrence, next_starts
from ladder.tournaments.schedule.zones import find_zone, split_zone
from tgbot.cli.refusal import refuse

_REASONS = {
    Problem.TOO_LONG: f"A schedule can be at most {LONGEST_TEXT} characters long.",
    Problem.NOT_UNDERSTOOD: "Did not understand {words!r}. Try 'every Friday 20:00'.",
    Problem.NO_SUCH_TIME: "{words!r} is not a time of day.",
    Problem.NO_SUCH_DATE: "{words!r} is not a date in the calendar.",
    Problem.NO_TIME: "The time of day is missing, as in 'every Friday 20:00'.",
    Problem.NO_DAY: "The day is missing, as in 'every Friday 20:00' or 'first Sunday 17:00'.",
    Problem.PAST: "{words!r} is in the past.",
}


def schedule(
    text: Annotated[str, typer.Argument(help="As typed to the bot, such as 'every Friday 20:00'.")],
    zone: Annotated[
        str | None,
        typer.Option(
            help="The time zone of TEXT, such as Europe/Budapest, unless it names one.",
            show_default="UTC",
        ),
    ] = None,
    after: Annotated[
        str | None,
        typer.Option(
            metavar="ISO-TIME",
            help="List starts later than this; without an offset it is read in the zone.",
            show_default="now",
        ),
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=1000, help="How many starts to list.")] = 3,
) -> None:
    """Print the next starts of a tournament schedule, one UTC time a line."""
    rest, named = split_zone(text) if len(text) <= LONGEST_TEXT else (text, None)
    given = (named or ZoneInfo("UTC")) if zone is None else find_zone(zone)
    if given is None:
        refuse(f"Unknown time zone {zone!r}. Give a name such as Europe/Budapest.")
    now = datetime.now(UTC) if after is None else _moment(after, given)
    found = named or given
    if found.key != given.key:
        typer.echo(f"Read in {found.key}, which the text names, not in {given.key}.", err=True)
    try:
        rule = _read(rest, found, now)
    except UnreadableScheduleError as error:
        refuse(_REASONS[error.problem].format(words=error.words))
    except AmbiguousScheduleError as error:
        readings = _either(error.readings)
        refuse(f"{text!r} is ambiguous: it could mean {readings}. Give one of those.")
    for start in next_starts(rule, found, now, count):
        typer.echo(start.isoformat())


def _read(text: str, zone: ZoneInfo, now: datetime) -> Recurrence:
    """A script cannot be asked, so a literal reading stands and the others are only named."""
    try:
        return parse_schedule(text, zone, now)
    except AmbiguousScheduleError as doubt:
        try:
            rule = parse_schedule(text, zone, now, literally=True)
        except UnreadableScheduleError:
            raise doubt from None
        others = _either(reading for reading in doubt.readings if reading != rule)
        typer.echo(f"Read as '{rule}'. It could also mean {others}.", err=True)
        return rule


def _either(readings: Iterable[Recurrence]) -> str:
    return " or ".join(f"'{reading}'" for reading in readings)


def _moment(text: str, zone: ZoneInfo) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        refuse(f"--after {text!r} is not an ISO time such as 2027-03-14T18:00:00Z.")
    if not 1970 <= moment.year < 3000:
        refuse(f"--after {text!r} is not between the years 1970 and 2999.")
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
