"""Picking a group's time zone with buttons."""

from collections.abc import Callable

from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Keyboard, rows_of, ticked
from tgbot.language import Language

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


def zone_rows(current: str | None, language: Language, choose: Callable[[str], Action]) -> Keyboard:
    cities = {zone: language.city(zone) for zone in _COMMON}
    buttons = [Button(ticked(city, on=z == current), choose(z)) for z, city in cities.items()]
    return rows_of(buttons, 3)
