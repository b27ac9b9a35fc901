"""A tournament before its start: the group's announcement, and the same for one player."""

from collections.abc import Sequence

from ladder.engagements import Busy, Entered
from ladder.tournaments.models import Phase
from ladder.tournaments.plan import System
from ladder.tournaments.steps import FEWEST_ENTRANTS
from ladder.tournaments.views import TournamentView
from tgbot.delivery.screens import Button, Screen, ticked
from tgbot.language import Language, phrase
from tgbot.language.text import bold, italic, join, lines, paragraphs
from tgbot.rules.picker import house_rules
from tgbot.tournaments import wording
from tgbot.tournaments.actions import (
    EveryTime,
    Pause,
    Ready,
    ReadyAnyway,
    ShowTournament,
    SignUp,
    SignUpForNext,
    StopEveryTime,
    Withdraw,
)
from tgbot.wording import versus
from tgbot.wording.leagues import how_a_league_works
from tgbot.wording.maintenance import ON_HOLD
from tgbot.wording.whereabouts import ENTERED, SIGNED_UP_FOR_LEAGUE

_NAMES_SHOWN = 24
_CLASHES = {
    Busy.IN_GAME: phrase("You are in another timed game."),
    Busy.IN_TOURNAMENT: phrase("You are already playing in another tournament."),
}


def announcement(tournament: TournamentView, language: Language) -> Screen:
    say, is_match = language.say, tournament.plan.system is System.VERSUS
    top = _top(wording.heading(tournament.plan, language), tournament, language)
    if tournament.phase.is_called_off:
        text = paragraphs(top, say(wording.CALLED_OFF[tournament.phase]))
        if tournament.phase is Phase.TOO_FEW_AGAIN and tournament.series_id:
            resume = Button(say("Resume"), Pause(tournament.series_id, paused=False))
            return Screen(text, [[resume]])
        came_to_nothing = tournament.phase is Phase.TOO_FEW and not tournament.is_scheduled
        return Screen(text, is_spent=came_to_nothing and not is_match)
    if not tournament.phase.is_coming:
        players = language.count("{n} player", "{n} players", tournament.starters)
        return Screen(paragraphs(top, join(" · ", [say("Play has begun"), players])))
    if tournament.phase is Phase.CHECK_IN:
        call: str = bold("🔔 " + say("It is about to start! Only those who tap Ready will play."))
        enter = ready_button(tournament.id, language)
    else:
        call = say("The games are played in your private chat with me.")
        enter = sign_up_button(tournament.id, language)
    text = paragraphs(top, call, _who_is_in(tournament, language))
    rows = [[enter, withdraw_button(tournament.id, language)]]
    if tournament.series_id and tournament.phase is not Phase.CHECK_IN:
        rows.append([every_time_button(tournament.series_id, language)])
    return Screen(text, rows, is_invitation=not (tournament.is_scheduled or is_match))


def own_announcement(tournament: TournamentView, player_id: int, language: Language) -> Screen:
    say, entrant = language.say, tournament.entrant(player_id)
    top = _top(wording.heading_in_private(tournament, language), tournament, language)
    if tournament.phase.is_called_off:
        text = paragraphs(top, say(wording.CALLED_OFF[tournament.phase]))
        return Screen(text, [next_tournament_buttons(tournament, language)])
    if entrant and entrant.ready:
        status = "✅ " + say(ENTERED[Entered.READY])
    elif tournament.phase is Phase.CHECK_IN:
        status = "🔔 " + say("It is about to start! Only those who tap Ready will play.")
    elif entrant and tournament.plan.league:
        status = "✅ " + say(SIGNED_UP_FOR_LEAGUE)
    elif entrant:
        status = "✅ " + say(ENTERED[Entered.SIGNED_UP])
    else:
        status = say("You are not signed up for this tournament.")
    rows: list[list[Button]] = []
    habit = None
    if (series_id := tournament.series_id) and player_id in tournament.regulars:
        habit = "🔁 " + say("I sign you up for each new one, until you miss three in a row.")
        # Counted from the bottom, each row keeps its place, so a double tap undoes nothing.
        refresh = ShowTournament(tournament.id, in_place=True)
        rows.append([stop_every_time_button(series_id, language, in_place=True)])
        rows.append([Button(ticked(say("Every time"), on=True), refresh)])
    elif series_id and tournament.phase is not Phase.CHECK_IN:
        rows.append([every_time_button(series_id, language, in_place=True)])
    text = paragraphs(top, lines(bold(status), habit), _who_is_in(tournament, language))
    return Screen(text, [*rows, entry_buttons(tournament, player_id, language)])


def confirm_clash(tournament: TournamentView, why: Busy, language: Language) -> Screen:
    say = language.say
    warning = lines(
        bold("⚠️ " + say(_CLASHES[why])),
        say("You may get two games at once, and each clock runs whether you look or not."),
    )
    # Ready is in the first row, so a double tap on it does not answer this.
    buttons = [
        [Button(say("Not now"), ShowTournament(tournament.id, in_place=True))],
        [Button(say("Play in both"), ReadyAnyway(tournament.id), "danger")],
    ]
    return Screen(paragraphs(wording.full_heading(tournament, language), warning), buttons)


def entry_buttons(tournament: TournamentView, player_id: int, language: Language) -> list[Button]:
    """The way in is on the left and the way out on the right, so a double tap undoes nothing."""
    entrant, refresh = tournament.entrant(player_id), refresh_button(tournament.id, language)
    if tournament.phase is Phase.CHECK_IN and not (entrant and entrant.ready):
        left = ready_button(tournament.id, language)
    else:
        left = refresh if entrant else sign_up_button(tournament.id, language)
    return [left, withdraw_button(tournament.id, language) if entrant else refresh]


def next_tournament_buttons(tournament: TournamentView, language: Language) -> list[Button]:
    if tournament.next_id is None:
        return []
    return [Button(language.say("Next tournament"), ShowTournament(tournament.next_id))]


def refresh_button(tournament_id: int, language: Language) -> Button:
    return Button(language.say("Refresh"), ShowTournament(tournament_id, in_place=True))


def sign_up_button(tournament_id: int, language: Language) -> Button:
    return Button(language.say("Sign up"), SignUp(tournament_id), "success")


def every_time_button(series_id: int, language: Language, *, in_place: bool = False) -> Button:
    return Button("🔁 " + language.say("Every time"), EveryTime(series_id, in_place))


def stop_every_time_button(series_id: int, language: Language, *, in_place: bool = False) -> Button:
    return Button(language.say("Stop signing me up"), StopEveryTime(series_id, in_place))


def next_time_buttons(next_id: int, series_id: int | None, language: Language) -> list[Button]:
    sign_up = Button(language.say("Sign up"), SignUpForNext(next_id), "success")
    return [sign_up, every_time_button(series_id, language)] if series_id else [sign_up]


def ready_button(tournament_id: int, language: Language) -> Button:
    return Button(language.say("Ready"), Ready(tournament_id), "success")


def withdraw_button(tournament_id: int, language: Language) -> Button:
    return Button(language.say("Withdraw"), Withdraw(tournament_id))


def _top(heading: str, tournament: TournamentView, language: Language) -> str:
    terms = lines(
        heading,
        join(" ", ["📅", wording.start(tournament.starts_at, tournament.zone, language)]),
        wording.terms(tournament.plan, language),
        house_rules(tournament.plan.rules, language),
    )
    if tournament.is_held and tournament.phase.is_coming:
        return paragraphs(terms, bold("⏸ " + language.say(ON_HOLD)))
    if tournament.plan.system is System.VERSUS and tournament.phase.is_coming:
        return paragraphs(terms, italic(versus.rules(tournament.plan.minutes, language)))
    if tournament.plan.system is System.ARENA and tournament.phase.is_coming:
        return paragraphs(terms, italic(wording.how_an_arena_works(language)))
    if tournament.plan.league and tournament.phase.is_coming:
        return paragraphs(terms, italic(how_a_league_works(tournament.zone.key, language)))
    if tournament.phase is Phase.CHECK_IN:
        return lines(terms, language.say("Whoever keeps running out of time is withdrawn."))
    return terms


def _who_is_in(tournament: TournamentView, language: Language) -> str:
    say = language.say
    if not tournament.entrants:
        return say("Nobody has signed up yet.")
    named = list(zip(wording.entrant_names(tournament, language), tournament.entrants, strict=True))
    ready = [name for name, entrant in named if entrant.ready]
    others = [name for name, entrant in named if not entrant.ready]
    if tournament.phase is not Phase.CHECK_IN:
        signed_up = say("Signed up ({n}): {names}", n=len(others), names=_listed(others))
        return lines(signed_up, _early_end(tournament, language))
    return lines(
        say("Ready ({n}): {names}", n=len(ready), names=_listed(ready)) if ready else None,
        say("Not ready yet ({n}): {names}", n=len(others), names=_listed(others))
        if others
        else None,
    )


def _early_end(tournament: TournamentView, language: Language) -> str | None:
    """A league's field decides how much of its dates it fills."""
    league, field = tournament.plan.league, len(tournament.entrants)
    if league is None or field < FEWEST_ENTRANTS:
        return None
    rounds = tournament.format.round_count(field)
    if rounds == league.rounds_from(tournament.starts_at.astimezone(tournament.zone).date()):
        return None
    return language.say("With this many players, it ends after round {n}.", n=rounds)


def _listed(names: Sequence[str]) -> str:
    return ", ".join([*names[:_NAMES_SHOWN], *(["…"] if names[_NAMES_SHOWN:] else [])])
