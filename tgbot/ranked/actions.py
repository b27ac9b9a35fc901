"""A choice says what is wanted rather than "toggle", so that a repeated press changes nothing."""

from dataclasses import dataclass

from tgbot.delivery.buttons import Action, Choice


@dataclass(frozen=True)
class OpenMenu(Action, code="rm"):
    pass


@dataclass(frozen=True)
class ChooseVariant(Choice, code="rv"):
    variant: str
    wanted: bool


@dataclass(frozen=True)
class ChooseSize(Choice, code="rs"):
    size: int
    wanted: bool


@dataclass(frozen=True)
class ChooseAlerts(Choice, code="rn"):
    wanted: bool


@dataclass(frozen=True)
class JoinQueue(Action, code="rj"):
    pass


@dataclass(frozen=True)
class LeaveQueue(Action, code="rl"):
    pass
