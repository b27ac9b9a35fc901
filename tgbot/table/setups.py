"""The table that a command asks for."""

from core.computer import Level
from core.rules import Rules, make_rules
from ladder.groups import GroupInfo
from ladder.matches.lobby import Setup
from ladder.matches.models import Kind
from tgbot.language import CODES, speak
from tgbot.language.text import fold
from tgbot.runtime.settings import Settings
from tgbot.wording.names import LEVEL_NAMES


def practice_setup(rules: Rules, settings: Settings) -> Setup:
    return Setup(
        kind=Kind.PRACTICE,
        rules=rules,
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
        thread_id=group.topic_for(thread_id),
        has_board=True,
    )


def find_level(word: str) -> Level | None:
    for level, name in LEVEL_NAMES.items():
        if fold(word) in {fold(speak(code).say(name)) for code in CODES}:
            return level
    return None
