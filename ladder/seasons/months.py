"""Which season a moment belongs to: a stored one, or else what those leave of its month."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, func
from sqlmodel import Session, col, select

from ladder.groups import GroupInfo
from ladder.seasons.models import Season
from ladder.seasons.periods import DAY, Period

_OF_GROUP = col(Season.group_id) == bindparam("group_id")
_LATEST_BEGUN = (
    select(Season)
    .where(_OF_GROUP, Season.month <= bindparam("day"))
    .order_by(col(Season.month).desc())
    .limit(1)
)
_NEXT_START = select(func.min(Season.month)).where(_OF_GROUP, Season.month > bindparam("day"))


def day_in(group: GroupInfo, now: datetime) -> date:
    return now.astimezone(_zone(group)).date()


def end_of(period: Period, group: GroupInfo) -> datetime:
    return datetime.combine(period.last + DAY, time(), _zone(group)).astimezone(UTC)


def latest_begun(session: Session, group_id: int, day: date) -> Season | None:
    return session.exec(_LATEST_BEGUN, params={"group_id": group_id, "day": day}).first()


def current(session: Session, group: GroupInfo, now: datetime) -> tuple[Period, Season | None]:
    """The running season's days, and its row if it is a term or somebody has played."""
    day = day_in(group, now)
    while (season := latest_begun(session, group.id, day)) and day <= season.period.last:
        if season.closes_at:
            return season.period, season
        # A change of zone can turn the calendar back, but it reopens nothing.
        day = season.period.last + DAY
    first, last = Period.month_of(day)
    if season:
        first = max(first, season.period.last + DAY)
    if start := session.exec(_NEXT_START, params={"group_id": group.id, "day": day}).one():
        last = min(last, start - DAY)
    return Period(first, last), None


def give_dates(season: Season, period: Period, group: GroupInfo) -> None:
    season.month, season.last_day = period.first, None if period.is_month else period.last
    season.closes_at = end_of(period, group)


def _zone(group: GroupInfo) -> ZoneInfo:
    return ZoneInfo(group.time_zone or "UTC")
