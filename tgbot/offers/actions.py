from dataclasses import dataclass

from tgbot.delivery.buttons import Action


@dataclass(frozen=True)
class Accept(Action, code="rca"):
    offer: int
    best_of: int


@dataclass(frozen=True)
class AcceptAside(Action, code="rct"):
    offer: int
    best_of: int


@dataclass(frozen=True)
class Decline(Action, code="rcd"):
    offer: int


@dataclass(frozen=True)
class SetLength(Action, code="rcl"):
    offer: int
    best_of: int


@dataclass(frozen=True)
class RefuseRematches(Action, code="rpn"):
    pass


@dataclass(frozen=True)
class OldAnswer(Action, code="rpa"):
    """No longer sent, like the rest. Proposal `n` was migrated to the offer `-2n`."""

    number: int
    accepts: bool


@dataclass(frozen=True)
class OldReady(Action, code="ror"):
    """The queue's table `n` was migrated to the offer `-2n - 1`."""

    number: int


@dataclass(frozen=True)
class OldDecline(Action, code="rod"):
    number: int


@dataclass(frozen=True)
class ReadyForAny(Action, code="rr"):
    pass


@dataclass(frozen=True)
class DeclineAny(Action, code="rd"):
    pass
