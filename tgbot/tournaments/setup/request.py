"""A tournament asked for in one line: "Swiss, Hungarian, best of 3, every Friday at 20:00"."""

import re
from dataclasses import dataclass, replace
from functools import cache

from core.rules import make_rules
from ladder.tournaments.plan import ARENA_MINUTES, Plan, System
from tgbot.language import CODES, speak
from tgbot.language.text import fold
from tgbot.language.variants import find_variant
from tgbot.tournaments.setup.arena_length import split_length
from tgbot.wording.names import SYSTEM_NAMES

_LONGEST_NAME_IN_WORDS = 3
_WORD = re.compile(r"[^\s,;]+")
_BEST_OF = re.compile(r"(?:bestof|bo)([0-9])")
_DUELS = ("duel", "duels", "1v1", "parbaj", "pojedynki", "dueluri")
# Besides the names in every catalogue; without case, accents or spaces.
_OTHER_NAMES = {
    System.KNOCKOUT_TABLES: "ko cup elimination tablesoffour kieseses pucharowy eliminatoriu",
    System.SWISS: "svajci szwajcarski elvetian",
    System.ROUND_ROBIN: "league allplayall kormerkozes kolowy kazdyzkazdym",
}
_LEAGUE = "league"
_ONLY_LEAGUE = ("liga", "bajnoksag", "campionat")


@dataclass(frozen=True)
class Request:
    plan: Plan
    schedule: str
    """Whatever was left of the line."""
    has_odd_arena: bool = False
    """It asked for an arena on terms that are not on offer, and `plan` does not have them."""


def read_request(line: str, plan: Plan) -> Request:
    """`plan` supplies whatever the line does not name."""
    request = _read_words(line, plan)
    if request.plan.system is not System.ARENA:
        return request
    line, minutes = split_length(line)
    request = _read_words(line, replace(plan, best_of=1))
    is_odd = request.plan.best_of > 1 or minutes not in (None, *ARENA_MINUTES)
    minutes = minutes if minutes and minutes in ARENA_MINUTES else plan.minutes
    return Request(replace(request.plan, best_of=1, minutes=minutes), request.schedule, is_odd)


def names_format(word: str) -> bool:
    return fold(word) in (*_systems(), *_ONLY_LEAGUE)


def league_words(line: str) -> tuple[bool, bool]:
    """Whether the line says "league", and whether in a word that is no name of an evening too."""
    words = set(map(fold, _WORD.findall(line)))
    return _LEAGUE in words, not words.isdisjoint(_ONLY_LEAGUE)


def _read_words(line: str, plan: Plan) -> Request:
    words, left = _WORD.findall(line), []
    wants_duels = False
    while words:
        for size in range(min(_LONGEST_NAME_IN_WORDS, len(words)), 0, -1):
            name = fold(" ".join(words[:size]))
            if name in _DUELS:
                wants_duels = True
            elif changed := _with(plan, name):
                plan = changed
            else:
                continue
            del words[:size]
            break
        else:
            left.append(words.pop(0))
    if plan.system is System.KNOCKOUT_TABLES and (wants_duels or plan.best_of > 1):
        plan = replace(plan, system=System.KNOCKOUT_DUELS)
    return Request(plan, " ".join(left))


def _with(plan: Plan, name: str) -> Plan | None:
    if name in _ONLY_LEAGUE or (name == _LEAGUE and plan.league):
        return plan
    if system := _systems().get(name):
        return replace(plan, system=system)
    if best_of := _BEST_OF.fullmatch(name):
        longer = replace(plan, best_of=int(best_of[1]))
        return longer if replace(longer, system=System.SWISS).is_on_offer else None
    if variant := find_variant(name, forgiving=False):
        return plan if variant == plan.rules.name else replace(plan, rules=make_rules(variant))
    return None


@cache
def _systems() -> dict[str, System]:
    return {
        fold(spelling): system
        for system, name in SYSTEM_NAMES.items()
        for spelling in (
            *_OTHER_NAMES.get(system, "").split(),
            *(speak(code).say(name) for code in CODES),
        )
    }
