"""A choice says what is wanted rather than "toggle", so that a repeated press changes nothing."""

from dataclasses import dataclass

from tgbot.delivery.buttons import Action


@dataclass(frozen=True)
class OpenMenu(Action, code="rm"):
    pass


@dataclass(frozen=True)
class ChooseVariant(Action, code="rv"):
    variant: str
    wanted: bool


@dataclass(frozen=True)
class ChooseSize(Action, code="rs"):
    size: int
    wanted: bool


@dataclass(frozen=True)
class ChooseAlerts(Action, code="rn"):
    wanted: bool


@dataclass(frozen=True)
class JoinQueue(Action, code="rj"):
    pass


@dataclass(frozen=True)
class LeaveQueue(Action, code="rl"):
    pass


@dataclass(frozen=True)
class Ready(Action, code="ror"):
    offer: int


@dataclass(frozen=True)
class DeclineOffer(Action, code="rod"):
    offer: int


@dataclass(frozen=True)
class ReadyForAny(Action, code="rr"):
    """No longer sent, like the next one: they do not say which offer they were under."""


@dataclass(frozen=True)
class DeclineAny(Action, code="rd"):
    pass


@dataclass(frozen=True)
class SetLength(Action, code="rcl"):
    challenge: int
    best_of: int


@dataclass(frozen=True)
class AcceptChallenge(Action, code="rca"):
    challenge: int
    best_of: int


@dataclass(frozen=True)
class DeclineChallenge(Action, code="rcd"):
    challenge: int


@dataclass(frozen=True)
class AcceptAside(Action, code="rct"):
    challenge: int
    best_of: int
