"""What a command asks before it costs somebody a seat or a game."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from core.computer import Level
from ladder.matches.models import Kind, Status
from ladder.matches.views import MatchView
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import join, lines
from tgbot.language.variants import variant_name
from tgbot.table.buttons.actions import LetComputerPlay
from tgbot.wording.names import LEVEL_NAMES, heading, seat_names

ANY_ADMIN = 0
"""The asker of a question that any admin may answer."""


class Deed(StrEnum):
    UNSEAT = auto()
    RESIGN = auto()
    VOID = auto()
    REPLACE = auto()


@dataclass(frozen=True)
class Confirm(Action, code="qy"):
    match: int
    asker: int
    deed: str
    variant: str = ""
    level: str = ""
    """With `variant`, the practice game that replaces this one."""


@dataclass(frozen=True)
class Decline(Action, code="qn"):
    match: int
    asker: int
    deed: str


@dataclass(frozen=True)
class Question:
    match: int
    asker: int
    deed: str

    def applies_to(self, match: MatchView) -> bool:
        if match.status is not (Status.LOBBY if self.deed == Deed.UNSEAT else Status.PLAYING):
            return False
        seat = match.seat_of(self.asker)
        return self.asker == ANY_ADMIN or (seat is not None and match.is_playing(seat))


def question_screen(
    yes: Confirm, match: MatchView, language: Language, *, in_private: bool
) -> Screen:
    say, keep = language.say, language.say("Keep playing")
    takeover: list[Button] = []
    if yes.deed == Deed.UNSEAT:
        text, label, keep = say("Give up your seat at this table?"), say("Leave"), say("Stay")
    elif yes.deed == Deed.VOID:
        text = say(
            "Stop this rated game? Once somebody has made three moves or left, computers finish "
            "it and it counts. Before that it is void. An admin who is not playing must confirm."
        )
        label = say("Stop the game")
    elif yes.deed == Deed.REPLACE:
        text = say(
            "Give up this game for a new one ({variant}, {level})?",
            variant=variant_name(yes.variant, language),
            level=say(LEVEL_NAMES[Level(yes.level)]),
        )
        label = say("New game")
    else:
        text, label, takeover = resignation(match, language)
    if yes.deed == Deed.VOID:
        text = lines(heading(match, language), join(" – ", seat_names(match, language)), text)
    elif in_private:
        text = lines(heading(match, language, away_from_group=True), text)
    elif seat := match.seat_of(yes.asker):
        text = join(": ", [seat_names(match, language)[seat.number], text])
    no = Decline(yes.match, yes.asker, yes.deed)
    return Screen(text, [[Button(label, yes, "danger"), Button(keep, no)], takeover])


class Resignation(NamedTuple):
    """How a resignation is confirmed, whether a panel or a command has asked for it."""

    question: str
    yes_label: str
    alternatives: list[Button]


def resignation(match: MatchView, language: Language) -> Resignation:
    say = language.say
    costs = [
        say("Resign? You take the last free place and cannot come back."),
        say("You lose the whole match.") if match.best_of > 1 else None,
        say("The game is rated, so your rating can fall.") if match.rated else None,
        say("You get no season points.") if match.rated and match.group else None,
        say("You must then wait before your next ranked match.")
        if match.kind is Kind.RANKED
        else None,
    ]
    takeover = Button("🤖 " + say("Let a computer play for me"), LetComputerPlay(match.id))
    alternatives = [takeover] if match.allows_takeover else []
    return Resignation(join(" ", costs), "🏳 " + say("Resign"), alternatives)
