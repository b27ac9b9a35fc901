"""A month of buttons, from which a day is picked."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta

from ladder.tournaments.schedule.dates import YEARS
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, rows_of
from tgbot.language import Language


def day_number(day: date) -> int:
    """As 20270314, the form in which a button carries a day."""
    return int(f"{day:%Y%m%d}")


def numbered_day(number: int) -> date | None:
    year = number // 10_000
    try:
        return date(year, number // 100 % 100, number % 100) if year in YEARS else None
    except ValueError:
        return None


def calendar_rows(
    offered: list[date],
    month: date | None,
    pick: Callable[[date], Action],
    turn: Callable[[date], Action],
    language: Language,
) -> list[Sequence[Button]]:
    """The months that have a day on offer or, once `month` is one of them, its days."""
    days = [day for day in offered if day.replace(day=1) == month]
    if days:
        return rows_of([Button(language.day(day), pick(day)) for day in days], 3)
    months = dict.fromkeys(day.replace(day=1) for day in offered)
    return rows_of([Button(language.month(each) + " ›", turn(each)) for each in months], 2)


def days_between(first: date, last: date, step: int = 1) -> list[date]:
    return [first + timedelta(days=n) for n in range(0, (last - first).days + 1, step)]
