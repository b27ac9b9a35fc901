"""Picking a group's time zone with buttons."""

from collections.abc import Callable

from tgbot.buttons import Action
from tgbot.screens import Button, Keyboard, rows_of, ticked

_COMMON = (
    "Europe/Budapest",
    "Europe/Warsaw",
    "Europe/Bucharest",
    "Europe/London",
    "Europe/Berlin",
    "Asia/Jerusalem",
    "America/New_York",
    "America/Los_Angeles",
    "UTC",
)


def zone_rows(current: str | None, choose: Callable[[str], Action]) -> Keyboard:
    cities = {zone: zone.rpartition("/")[2].replace("_", " ") for zone in _COMMON}
    buttons = [Button(ticked(city, on=z == current), choose(z)) for z, city in cities.items()]
    return rows_of(buttons, 3)
