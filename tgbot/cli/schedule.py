"""`makao schedule`: the starts that a typed schedule stands for."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated
from zoneinfo import ZoneInfo

import typer

from ladder.tournaments.plan import FEWEST_LEAGUE_ROUNDS, MOST_LEAGUE_ROUNDS, League
from ladder.tournaments.schedule.endings import last_days
from ladder.tournaments.schedule.pace import WEEK, split_pace
from ladder.tournaments.schedule.parser import parse_schedule
from ladder.tournaments.schedule.problems import (
    LONGEST_TEXT,
    AmbiguousScheduleError,
    Problem,
    UnreadableScheduleError,
)
from ladder.tournaments.schedule.recurrence import Recurrence, next_starts
from ladder.tournaments.schedule.timetable import read_timetable
from ladder.tournaments.schedule.zones import find_zone, split_zone
from tgbot.cli.refusal import refuse

_USUAL_COUNT = 3
_REASONS = {
    Problem.TOO_LONG: f"A schedule can be at most {LONGEST_TEXT} characters long.",
    Problem.NOT_UNDERSTOOD: "Did not understand {words!r}. Try 'every Friday 20:00'.",
    Problem.NO_SUCH_TIME: "{words!r} is not a time of day.",
    Problem.NO_SUCH_DATE: "{words!r} is not a date in the calendar.",
    Problem.NO_TIME: "The time of day is missing, as in 'every Friday 20:00'.",
    Problem.NO_DAY: "The day is missing, as in 'every Friday 20:00' or 'first Sunday 17:00'.",
    Problem.PAST: "{words!r} is in the past.",
    Problem.ODD_PACE: "{words!r}: a league has one round a week, or one a fortnight.",
    Problem.NO_FIRST_DAY: "{words!r} is no single day for a league to begin on.",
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
    count: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=1000,
            help="How many starts to list.",
            show_default=f"{_USUAL_COUNT}, or every round of a league",
        ),
    ] = None,
) -> None:
    """Print the next starts of a tournament schedule or a league's rounds, one UTC time a line."""
    rest, named = split_zone(text) if len(text) <= LONGEST_TEXT else (text, None)
    given = (named or ZoneInfo("UTC")) if zone is None else find_zone(zone)
    if given is None:
        refuse(f"Unknown time zone {zone!r}. Give a name such as Europe/Budapest.")
    now = datetime.now(UTC) if after is None else _moment(after, given)
    found = named or given
    if found.key != given.key:
        typer.echo(f"Read in {found.key}, which the text names, not in {given.key}.", err=True)
    try:
        starts = _starts(rest, found, now, count)
    except UnreadableScheduleError as error:
        refuse(_REASONS[error.problem].format(words=error.words))
    except AmbiguousScheduleError as error:
        readings = _either(error.readings)
        refuse(f"{text!r} is ambiguous: it could mean {readings}. Give one of those.")
    for start in starts:
        typer.echo(start.isoformat())


def _starts(text: str, zone: ZoneInfo, now: datetime, count: int | None) -> list[datetime]:
    if len(text) > LONGEST_TEXT:
        raise UnreadableScheduleError(Problem.TOO_LONG)
    text, round_days = split_pace(text)
    timetable = read_timetable(text, now, is_league=round_days is not None)
    rule = _read(timetable.schedule, zone, now, first_only=timetable.is_league)
    starts = next_starts(rule, zone, now, count or _USUAL_COUNT)
    if timetable.ending is None:
        if timetable.is_league:
            refuse("A league needs a last day, as in 'until 30 June' or 'for 12 weeks'.")
        return starts
    first, round_days = (
        starts[0].astimezone(zone).date(),
        round_days or timetable.round_days or WEEK,
    )
    last, *others = last_days(timetable.ending, first, round_days)
    if others:
        refuse(f"The last day is ambiguous: it could mean '{last}' or '{others[0]}'.")
    if last < first:
        refuse(f"The last day, {last}, is before the first, {first}.")
    if not timetable.is_league:
        return [start for start in starts if start.astimezone(zone).date() <= last]
    league = League(round_days, last)
    rounds = league.rounds_from(first)
    if not league.fits(first):
        refuse(
            f"A league has {FEWEST_LEAGUE_ROUNDS} to {MOST_LEAGUE_ROUNDS} rounds, "
            f"and {first} to {last} has room for {rounds}."
        )
    return [league.close_of(n, starts[0], zone) for n in range(rounds)][:count]


def _read(text: str, zone: ZoneInfo, now: datetime, *, first_only: bool) -> Recurrence:
    """A script cannot be asked, so a literal reading stands and the others are only named."""
    try:
        return parse_schedule(text, zone, now, first_only=first_only)
    except AmbiguousScheduleError as doubt:
        try:
            rule = parse_schedule(text, zone, now, literally=True, first_only=first_only)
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
