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
class Forget(Action, code="sf"):
    confirmed: bool
