"""The days of a season."""

from datetime import date, timedelta
from typing import NamedTuple, Self

DAY = timedelta(days=1)
FEWEST_DAYS_FOR_A_TITLE = 21


class Period(NamedTuple):
    first: date
    last: date

    @classmethod
    def month_of(cls, day: date) -> Self:
        first = day.replace(day=1)
        return cls(first, (first + timedelta(days=31)).replace(day=1) - DAY)

    @property
    def is_month(self) -> bool:
        return self == self.month_of(self.first)

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def gives_title(self) -> bool:
        """What a term leaves of a month may be too short to be won."""
        return self.days >= FEWEST_DAYS_FOR_A_TITLE
