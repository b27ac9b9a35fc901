from dataclasses import dataclass
from enum import StrEnum, auto

from tgbot.delivery.buttons import Action, Choice

SET_UP_LINK = "rivals"
"""Followed by the id of the admin's own group, and of its topic."""
CHALLENGE_LINK = "versus"
"""Followed by a challenge's token, and sent in the group that it is brought to."""


class Page(StrEnum):
    TERMS = auto()
    VARIANT = auto()
    DAYS = auto()
    HOURS = auto()
    LINK = auto()
    """Makes the challenge."""


@dataclass(frozen=True)
class ShowRivals(Action, code="gvr"):
    pass


@dataclass(frozen=True)
class BeginChallenge(Action, code="gvb"):
    begins_game = True


@dataclass(frozen=True)
class Compose(Choice, code="gvc"):
    """It carries all that has been chosen, so nothing is stored until the challenge is made."""

    group: int
    thread: int
    page: str
    variant: str
    minutes: int
    start: int
    """In minutes since the epoch, or 0 for as soon as it is accepted. For `HOURS`, a midnight."""


@dataclass(frozen=True)
class ChooseZone(Choice, code="gvz"):
    group: int
    thread: int
    zone: str


@dataclass(frozen=True)
class WithdrawChallenge(Choice, code="gvw"):
    group: int
    token: str


@dataclass(frozen=True)
class AcceptChallenge(Action, code="gva"):
    begins_game = True
    token: str
