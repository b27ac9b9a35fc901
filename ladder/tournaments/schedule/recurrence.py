"""A rule for local start times. Its `str` is the stored form, which `parser` reads back."""

from calendar import monthrange
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

LAST = -1
EVERY_DAY = frozenset(range(7))

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", LAST: "last"}


@dataclass(frozen=True)
class Once:
    day: date
    at: time

    def __str__(self) -> str:
        return f"{self.day} {self.at:%H:%M}"


@dataclass(frozen=True)
class Weekly:
    """On the given weekdays, Monday being 0. A daily rule has all seven."""

    weekdays: frozenset[int]
    at: time

    def falls_on(self, day: date) -> bool:
        return day.weekday() in self.weekdays

    def __str__(self) -> str:
        names = ",".join(_WEEKDAYS[weekday] for weekday in sorted(self.weekdays))
        return f"{'daily' if self.weekdays == EVERY_DAY else names} {self.at:%H:%M}"


@dataclass(frozen=True)
class Fortnightly:
    """On its first date and every 14 calendar days after it."""

    first: date
    at: time

    def falls_on(self, day: date) -> bool:
        return day >= self.first and (day - self.first).days % 14 == 0

    def __str__(self) -> str:
        return f"fortnightly {self.first} {self.at:%H:%M}"


@dataclass(frozen=True)
class MonthlyOnDay:
    """On a day of the month, or on the last day of a month that is too short for it."""

    day: int
    at: time

    def falls_on(self, day: date) -> bool:
        return day.day == min(self.day, _month_length(day))

    def __str__(self) -> str:
        return f"monthly {self.day} {self.at:%H:%M}"


@dataclass(frozen=True)
class MonthlyOnWeekday:
    """On the first to fourth, or the `LAST`, such weekday of each month."""

    nth: int
    weekday: int
    at: time

    def falls_on(self, day: date) -> bool:
        if day.weekday() != self.weekday:
            return False
        if self.nth == LAST:
            return day.day + 7 > _month_length(day)
        return (day.day + 6) // 7 == self.nth

    def __str__(self) -> str:
        return f"{_ORDINALS[self.nth]} {_WEEKDAYS[self.weekday]} {self.at:%H:%M}"


Recurrence = Once | Weekly | Fortnightly | MonthlyOnDay | MonthlyOnWeekday


def without_time(rule: Recurrence) -> str:
    """The stored form of its days, which any typed time completes."""
    return str(rule).rpartition(" ")[0]


def next_starts(rule: Recurrence, zone: ZoneInfo, after: datetime, count: int) -> list[datetime]:
    """Up to `count` starts strictly later than `after`, in UTC."""
    # fold=0 puts a repeated time at its first pass, and a skipped one after the gap.
    starts = (
        datetime.combine(day, rule.at, zone).astimezone(UTC)
        for day in _days(rule, after.astimezone(zone).date())
    )
    return list(islice((start for start in starts if start > after), count))


def free_starts(
    rule: Recurrence, zone: ZoneInfo, after: datetime, count: int, spent: Collection[datetime]
) -> list[datetime]:
    """`next_starts` less the spent ones. A rule that repeats leaves out their whole days."""
    if isinstance(rule, Once):
        return [start for start in next_starts(rule, zone, after, count) if start not in spent]
    days_off = {start.astimezone(zone).date() for start in spent if start > after}
    starts = next_starts(rule, zone, after, count + len(days_off))
    return [start for start in starts if start.astimezone(zone).date() not in days_off][:count]


def _days(rule: Recurrence, today: date) -> Iterator[date]:
    if isinstance(rule, Once):
        yield rule.day
        return
    # A skipped hour before midnight carries yesterday's start into today.
    day = today - timedelta(days=1)
    if isinstance(rule, Fortnightly):
        day = max(day, rule.first)
    while True:
        if rule.falls_on(day):
            yield day
        day += timedelta(days=1)


def _month_length(day: date) -> int:
    return monthrange(day.year, day.month)[1]
