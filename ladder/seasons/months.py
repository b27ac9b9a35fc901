"""Which season a moment belongs to."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam
from sqlmodel import Session, select

from ladder.groups import GroupInfo
from ladder.seasons.models import Season

_OF_MONTH = select(Season).where(
    Season.group_id == bindparam("group_id"), Season.month == bindparam("month")
)


def day_in(group: GroupInfo, now: datetime) -> date:
    return now.astimezone(_zone(group)).date()


def end_of(month: date, group: GroupInfo) -> datetime:
    return datetime.combine(after(month), time(), _zone(group)).astimezone(UTC)


def find(session: Session, group_id: int, month: date) -> Season | None:
    return session.exec(_OF_MONTH, params={"group_id": group_id, "month": month}).first()


def current(session: Session, group: GroupInfo, now: datetime) -> tuple[date, Season | None]:
    """The running month, and its season once somebody has played."""
    month = day_in(group, now).replace(day=1)
    # A change of zone can turn the calendar back, but it reopens nothing.
    while (season := find(session, group.id, month)) and season.closes_at is None:
        month = after(month)
    return month, season


def _zone(group: GroupInfo) -> ZoneInfo:
    return ZoneInfo(group.time_zone or "UTC")


def after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)
