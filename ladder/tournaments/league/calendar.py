"""The hours of a league, all in its own time zone."""

from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from ladder.tournaments.models import Tournament

DAY_BEGINS, DAY_ENDS = time(9), time(22)
_REMINDER_AT = time(12)


def local(tournament: Tournament, moment: datetime) -> datetime:
    return moment.astimezone(ZoneInfo(tournament.time_zone))


def is_daytime(tournament: Tournament, moment: datetime) -> bool:
    return DAY_BEGINS <= local(tournament, moment).time() < DAY_ENDS


def close_of_round(tournament: Tournament, now: datetime) -> datetime:
    """If an outage has left a round less than half of its days, it takes the next one's too."""
    league, zone = tournament.league, ZoneInfo(tournament.time_zone)
    assert league
    earliest = now + timedelta(days=league.round_days) / 2
    closes = (league.close_of(n, tournament.starts_at, zone) for n in count(tournament.round))
    return next(close for close in closes if close >= earliest)


def reminder_before(tournament: Tournament, close: datetime) -> datetime:
    """At noon on the day before, so that it wakes nobody and leaves time for an offer."""
    eve = local(tournament, close) - timedelta(days=1)
    return datetime.combine(eve.date(), _REMINDER_AT, eve.tzinfo).astimezone(UTC)
