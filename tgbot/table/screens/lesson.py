"""What a beginner's panel and a practice game's ending have that others do not."""

from dataclasses import dataclass

from core.coaching import Basic
from core.computer import Level
from ladder.matches.models import Kind, Status
from ladder.matches.views import MatchView
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button
from tgbot.language import Language
from tgbot.language.text import bold, join, lines
from tgbot.matches.projections import Holding
from tgbot.rules.coach_lines import call_line, coach_line
from tgbot.wording.names import LEVEL_NAMES

_SIGN = "🎓"


@dataclass(frozen=True)
class SkipLesson(Action, code="ks"):
    match: int


@dataclass(frozen=True)
class StopCoaching(Action, code="kq"):
    match: int


@dataclass(frozen=True)
class NextGame(Action, code="kn"):
    match: int
    """The one that has ended."""
    level: str


@dataclass(frozen=True)
class PlayWithPeople(Action, code="kp"):
    pass


@dataclass(frozen=True)
class RulesOfTable(Action, code="kr"):
    match: int


@dataclass(frozen=True)
class BackToGame(Action, code="kb"):
    match: int


def coaching_text(holding: Holding, language: Language, *, in_chat: bool = True) -> str | None:
    view, coaching, say = holding.view, holding.coaching, language.say
    if coaching is None:
        return None
    said = []
    if view.exposed:
        said.append(say("You have one card left: tap Makaó! now, before you are caught."))
    if view.on_turn:
        outdated = {
            Basic.CALL: holding.is_announced,
            Basic.CATCH: view.public.exposed <= {view.seat},
        }
        topics = [t for t in coaching.showing if not (isinstance(t, Basic) and outdated.get(t))]
        said += [coach_line(topic, view, language, in_chat=in_chat) for topic in topics]
        if coaching.is_lesson and Basic.MATCH in topics:
            said.insert(0, bold(say("Your first game: get rid of your cards before the computer.")))
    return lines(*(join(" ", [_SIGN, line]) for line in said)) or None


def coaching_buttons(match_id: int, holding: Holding, language: Language) -> list[Button]:
    coaching = holding.coaching
    if coaching and coaching.is_lesson:
        return [Button(language.say("Skip the lesson"), SkipLesson(match_id))]
    if coaching and coaching.showing and holding.view.on_turn:
        return [Button(language.say("Stop explaining"), StopCoaching(match_id))]
    return []


def after_lesson(match: MatchView, language: Language) -> str | None:
    """It repeats the rule of the call, since a hand can end before the learner has needed it."""
    if not (match.is_lesson and _is_played_out(match)):
        return None
    closing = language.say(
        "That was the lesson. I will explain the other special cards as you meet them."
    )
    call = call_line(match.rules, language) if match.rules.catch_penalty else None
    return lines(*(join(" ", [_SIGN, line]) for line in (closing, call) if line))


def next_steps(match: MatchView, language: Language) -> list[list[Button]]:
    """A stronger computer after a win, a gentler one after a loss, and in the end people."""
    computers = [seat.level for seat in match.seats if seat.level]
    if match.kind is not Kind.PRACTICE or not computers or not _is_played_out(match):
        return []
    levels, has_won = list(Level), any(seat.person and seat.place == 1 for seat in match.seats)
    following = levels.index(computers[0]) + (1 if has_won else -1)
    rows = []
    if 0 <= following < len(levels):
        level = levels[following]
        label = language.say("Try the {level} computer", level=language.say(LEVEL_NAMES[level]))
        rows.append([Button(label, NextGame(match.id, level), "success" if has_won else None)])
    if match.is_lesson or following == len(levels):
        rows.append([Button(language.say("Play with people"), PlayWithPeople())])
    return rows


def _is_played_out(match: MatchView) -> bool:
    return match.status is Status.FINISHED and not any(seat.departure for seat in match.seats)
