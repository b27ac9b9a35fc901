"""What the chat says while it is not kept up to date, since people are at the live table."""

from datetime import datetime

from ladder.matches.views import MatchView
from tgbot.delivery.screens import Button, Keyboard, Picture, Screen
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.pictures.board import FACE_DOWN_KEY, draw_face_down
from tgbot.table.buttons.actions import PlayHere
from tgbot.wording.names import heading, seat_names

# A message with a photo cannot be edited into one without.
_FACE_DOWN = Picture(FACE_DOWN_KEY, draw_face_down, reusable=True)


def resting_board(match: MatchView, at: datetime, keyboard: Keyboard, language: Language) -> Screen:
    assert match.game
    names, counts = seat_names(match, language), match.game.counts
    cards = (join(" ", [name, f"({count})"]) for name, count in zip(names, counts, strict=True))
    text = paragraphs(
        heading(match, language),
        lines(
            bold(language.say("This game is being played at the live table.")),
            language.say(
                "Cards at {time}: {cards}", time=language.time(at), cards=join(", ", cards)
            ),
        ),
    )
    return Screen(text, keyboard, _picture(match), is_silent=True)


def resting_panel(match: MatchView, language: Language, *, in_private: bool) -> Screen:
    text = paragraphs(
        heading(match, language, away_from_group=True) if in_private else None,
        language.say("You are at the live table. When you leave it, your cards come back here."),
    )
    keyboard = [[Button(language.say("Show my cards here"), PlayHere(match.id))]]
    return Screen(text, keyboard, _picture(match) if in_private else None, is_silent=True)


def _picture(match: MatchView) -> Picture | None:
    return None if match.group and not match.group.pictures else _FACE_DOWN
