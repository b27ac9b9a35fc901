from dataclasses import dataclass

from tgbot.delivery.buttons import Action, Choice
from tgbot.delivery.screens import Button
from tgbot.language import Language


@dataclass(frozen=True)
class OpenResults(Action, code="hao"):
    """In a group. It leads to the private chat."""

    player: int
    """0 for none."""


@dataclass(frozen=True)
class ShowRoster(Action, code="har"):
    group: int
    page: int


@dataclass(frozen=True)
class ShowGames(Action, code="hag"):
    group: int
    player: int
    page: int


@dataclass(frozen=True)
class Strike(Choice, code="has"):
    group: int
    match: int
    whole_tournament: bool
    confirmed: bool
    player: int
    """With `page`, the list to go back to."""
    page: int


@dataclass(frozen=True)
class ExportGroup(Choice, code="hae"):
    group: int


def admins_button(player_id: int, language: Language) -> Button:
    return Button("🛡 " + language.say("For admins"), OpenResults(player_id))
