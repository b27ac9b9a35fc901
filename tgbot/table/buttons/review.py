"""The way to a review, for the screens that lie below that feature or beside it."""

from dataclasses import dataclass

from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button
from tgbot.language import Language


@dataclass(frozen=True)
class OpenReview(Action, code="vo"):
    match: int


def review_button(match_id: int, language: Language, *, numbered: bool = False) -> Button:
    """In a list, the match's number tells the buttons apart."""
    label = language.say_as("a look back at a game", "Review")
    return Button(f"🔎 {label}" + (f" #{match_id}" if numbered else ""), OpenReview(match_id))
