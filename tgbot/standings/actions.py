from dataclasses import dataclass

from tgbot.delivery.buttons import Action

OWN_PAGE = -1


@dataclass(frozen=True)
class ShowTop(Action, code="st"):
    ladder: str
    page: int


@dataclass(frozen=True)
class ShowCareer(Action, code="sm"):
    player: int
    ladder: str


@dataclass(frozen=True)
class ShowHistory(Action, code="sh"):
    player: int
    rival: int
    """0 for none."""
    page: int


@dataclass(frozen=True)
class Forget(Action, code="sg"):
    player: int
    confirmed: bool


@dataclass(frozen=True)
class ForgetPresser(Action, code="sf"):
    """No longer sent: it does not say which of a person's accounts was asked about."""

    confirmed: bool


@dataclass(frozen=True)
class ShowSeason(Action, code="ss"):
    group: int
    month: int
    """As 202703; 0 for the running one."""
    page: int


@dataclass(frozen=True)
class ShowSeasonOfDay(Action, code="sd"):
    group: int
    day: int
    """As 20270314."""
    page: int
