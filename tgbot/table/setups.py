"""The table that a command asks for."""

from core.computer import Level
from core.rules import make_rules
from ladder.groups import GroupInfo
from ladder.matches.lobby import Setup
from ladder.matches.models import Kind
from ladder.matches.views import MatchView
from tgbot.language import CODES, speak
from tgbot.language.text import fold
from tgbot.runtime.settings import Settings
from tgbot.wording.names import LEVEL_NAMES


def practice_setup(variant: str, settings: Settings) -> Setup:
    return Setup(
        kind=Kind.PRACTICE,
        rules=make_rules(variant),
        turn_seconds=settings.practice_turn_seconds,
        rated=False,
    )


def group_setup(
    group: GroupInfo, thread_id: int | None, variant: str | None, settings: Settings
) -> Setup:
    return Setup(
        kind=Kind.GROUP,
        rules=make_rules(variant) if variant and variant != group.rules.name else group.rules,
        turn_seconds=group.turn_seconds or settings.turn_seconds,
        rated=True,
        group_id=group.id,
        thread_id=thread_id,
        has_board=True,
    )


def setup_like(old: MatchView, kind: Kind, *, rated: bool) -> Setup:
    return Setup(
        kind=kind,
        rules=old.rules,
        turn_seconds=old.turn_seconds,
        rated=rated,
        group_id=old.group.id if old.group else None,
        thread_id=old.thread_id,
        has_board=old.has_board,
    )


def find_level(word: str) -> Level | None:
    for level, name in LEVEL_NAMES.items():
        if fold(word) in {fold(speak(code).say(name)) for code in CODES}:
            return level
    return None
