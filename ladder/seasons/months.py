"""Which season a moment belongs to."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlmodel import Session, select

from ladder.groups import GroupInfo
from ladder.seasons.models import Season


def day_in(group: GroupInfo, now: datetime) -> date:
    return now.astimezone(_zone(group)).date()


def end_of(month: date, group: GroupInfo) -> datetime:
    return datetime.combine(_after(month), time(), _zone(group)).astimezone(UTC)


def find(session: Session, group_id: int, month: date) -> Season | None:
    that = select(Season).where(Season.group_id == group_id, Season.month == month)
    return session.exec(that).first()


def current(session: Session, group: GroupInfo, now: datetime) -> tuple[date, Season | None]:
    """The running month, and its season once somebody has played."""
    month = day_in(group, now).replace(day=1)
    # A change of zone can turn the calendar back, but it reopens nothing.
    while (season := find(session, group.id, month)) and season.closes_at is None:
        month = _after(month)
    return month, season


def _zone(group: GroupInfo) -> ZoneInfo:
    return ZoneInfo(group.time_zone or "UTC")


def _after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)
