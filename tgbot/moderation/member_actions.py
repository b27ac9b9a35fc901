"""An admin's buttons about a member. The chat in which one is pressed says which group is meant."""

from dataclasses import dataclass

from tgbot.delivery.buttons import Action, Choice
from tgbot.delivery.screens import Button
from tgbot.language import Language


@dataclass(frozen=True)
class ShowMember(Action, code="mm"):
    player: int


@dataclass(frozen=True)
class Kick(Action, code="mk"):
    match: int
    player: int
    is_dealt: bool
    """As the admin saw it, so that a button for a lobby takes nobody out of a game."""


@dataclass(frozen=True)
class ImposeBar(Action, code="mb"):
    player: int
    term: str


@dataclass(frozen=True)
class LiftBar(Action, code="ml"):
    player: int


@dataclass(frozen=True)
class LeaveAsItIs(Action, code="mx"):
    pass


@dataclass(frozen=True)
class OpenRecord(Action, code="mo"):
    pass


@dataclass(frozen=True)
class TurnRecord(Choice, code="mr"):
    of_bars: bool
    page: int


def record_button(language: Language) -> Button:
    return Button("🛡 " + language.say("Bars and admins’ acts"), OpenRecord())
