from dataclasses import dataclass

from tgbot.delivery.buttons import Action, Choice


@dataclass(frozen=True)
class AnnounceSeasons(Action, code="za"):
    wanted: bool


@dataclass(frozen=True)
class OnSeasonDates(Choice, code=None):
    """The buttons of the pages that set a season's dates. Days are as 20270314, and 0 is none."""


@dataclass(frozen=True)
class OpenSeasonDates(Action, code="zo"):
    """Opens a message of its own, since others may be reading the one that it is under."""


@dataclass(frozen=True)
class PickSeasonDates(OnSeasonDates, code="zp"):
    """Shows the page that asks for whatever is still missing."""

    first: int = 0
    last: int = 0
    month: int = 0
    """The one whose days are offered."""


@dataclass(frozen=True)
class SaveSeasonDates(OnSeasonDates, code="zs"):
    first: int
    last: int


@dataclass(frozen=True)
class BackToMonths(OnSeasonDates, code="zm"):
    sure: bool = False
