"""A tournament's name, which is typed in quotes."""

import re

from ladder.tournaments.drafts import DraftView
from ladder.tournaments.plan import LONGEST_NAME
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import tidy
from tgbot.tournaments.actions import Configure

NAME = "name"
_QUOTED = re.compile(r'["“”„«»]([^"“”„«»]*)["“”„«»]')


def split_name(line: str) -> tuple[str, str | None]:
    """The line without its quoted part, and that part."""
    quoted = _QUOTED.search(line)
    if quoted is None:
        return line, None
    return f"{line[: quoted.start()]} {line[quoted.end() :]}".strip(), as_name(quoted[1])


def as_name(typed: str) -> str | None:
    return " ".join(typed.split()) if tidy(typed) else None


def name_too_long(name: str | None, language: Language) -> str | None:
    if name is None or len(name) <= LONGEST_NAME:
        return None
    return language.say("That name is too long: the most is {n} characters.", n=LONGEST_NAME)


def name_page(draft: DraftView, language: Language) -> Screen:
    say = language.say
    text = say("Reply to this message with a name, such as “Friday Cup”.")
    return Screen(text, [[Button(say("No name"), Configure(draft.id, NAME, ""))]])
