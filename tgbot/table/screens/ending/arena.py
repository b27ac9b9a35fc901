"""What the ending of an arena's game adds for each player: their points, and what comes next."""

from dataclasses import dataclass
from datetime import UTC, datetime

from ladder.engagements import Entered
from ladder.tournaments.arena.results import REST
from ladder.tournaments.arena.versus.views import AfterDuel
from ladder.tournaments.arena.views import AfterGame, Next
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, moment
from tgbot.wording import versus
from tgbot.wording.maintenance import ON_HOLD
from tgbot.wording.whereabouts import ALONE, ENTERED

TIME_IS_UP = phrase("Time is up. The games in hand are played out and count.")
_NEXT = {
    Next.OPPONENT: ENTERED[Entered.AWAITING_OPPONENT],
    Next.NOBODY: ALONE,
    Next.PAUSE: ENTERED[Entered.PAUSED],
    Next.PAUSE_FOR_TIMEOUT: phrase(
        "You ran out of time, so I have paused you. You keep your points."
    ),
    Next.TIME_IS_UP: TIME_IS_UP,
}
_NEXT_FOR_A_SIDE = {
    Next.PAUSE: [versus.PAUSED],
    Next.PAUSE_FOR_TIMEOUT: [phrase("You ran out of time."), versus.PAUSED],
}


@dataclass(frozen=True)
class PauseArena(Action, code="tap"):
    tournament: int
    match: int = 0
    """Whose ending holds the button, if one does."""


@dataclass(frozen=True)
class BackToArena(Action, code="tab"):
    tournament: int
    match: int


@dataclass(frozen=True)
class ShowArena(Action, code="tas"):
    tournament: int


def arena_ending(after: AfterGame, match_id: int, language: Language) -> Screen:
    say, score = language.say, after.score
    total = language.count("{n} point in all", "{n} points in all", score.points)
    gain = f" +{score.gained}" if score.gained else ""
    points: str = bold(join(" · ", ["🏟 " + say("Arena") + gain, total]))
    unearned = say("A game that did not count gives no points.") if after.is_unearned else None
    goes_on = after.next in (Next.GAME, Next.OPPONENT, Next.NOBODY, Next.PAUSE)
    streak = (
        "🔥 " + say("Your next game counts double.") if score.doubles_next and goes_on else None
    )
    until = new_games_until(after.ends_at, language) if after.ends_at and goes_on else None
    # Pause and Come back are on opposite sides, so that a double tap undoes nothing.
    buttons = [Button(say("Standings"), ShowArena(after.tournament_id))]
    following = say(_NEXT[after.next]) if after.next in _NEXT else None
    if after.next is Next.GAME:
        following = say(
            "Unless you pause, I deal again in {time}, or as soon after as an opponent is free.",
            time=language.duration(REST.seconds),
        )
    if after.duel:
        points, unearned, streak = _for_the_side(after.duel, language), None, None
        if after.next in _NEXT_FOR_A_SIDE:
            following = " ".join(map(say, _NEXT_FOR_A_SIDE[after.next]))
    if after.next is Next.OPPONENT and after.place_in_line:
        following = versus.waiting_in_line(after.place_in_line, language)
    if after.is_held and goes_on:
        following, until = say(ON_HOLD), None
    if after.next in (Next.GAME, Next.OPPONENT, Next.NOBODY, Next.DEALT):
        buttons.append(pause_button(after.tournament_id, language, match_id))
    elif after.next in (Next.PAUSE, Next.PAUSE_FOR_TIMEOUT):
        back = BackToArena(after.tournament_id, match_id)
        buttons.insert(0, Button(come_back(language), back, "success"))
    return Screen(lines(points, unearned, streak, following, until), [buttons])


def _for_the_side(duel: AfterDuel, language: Language) -> str:
    say, remark = language.say, None
    if duel.is_at_limit:
        remark = say(
            "With {n} more losses than wins, you now play friendlies: they score for neither side.",
            n=duel.loss_limit,
        )
    elif duel.was_friendly:
        remark = say("Your opponent plays only friendlies now, so this game gave no point.")
    return lines(bold("⚔️ " + versus.score(duel.own, duel.rival, language)), remark)


def pause_button(tournament_id: int, language: Language, match_id: int = 0) -> Button:
    return Button("⏸ " + language.say_as("an arena", "Pause"), PauseArena(tournament_id, match_id))


def new_games_until(ends_at: datetime, language: Language) -> str:
    time = moment(ends_at, f"{ends_at.astimezone(UTC):%H:%M} UTC", "t")
    return language.say("New games until {time}", time=time)


def come_back(language: Language) -> str:
    return "▶️ " + language.say("Come back")
