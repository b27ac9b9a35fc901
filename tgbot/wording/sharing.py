"""The buttons that share something to another chat. `tgbot/sharing` answers their queries."""

from enum import StrEnum, auto

from tgbot.delivery.screens import Button, ChooseChat
from tgbot.language import Language


class Shared(StrEnum):
    """The first word of the query. An id may follow it."""

    RESULT = auto()
    TITLE = auto()
    PUZZLE = auto()


def share_button(what: Shared, its_id: int, language: Language) -> Button:
    return Button(language.say("Share"), ChooseChat(f"{what} {its_id}"))


def share_titles_button(language: Language) -> Button:
    """It lists the titles of whoever taps it."""
    return Button("👑 " + language.say("Share my title"), ChooseChat(f"{Shared.TITLE}"))
