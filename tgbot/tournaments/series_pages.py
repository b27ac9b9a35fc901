"""A schedule's own page, and the questions before an organiser calls anything off.

Each question has its yes on the other side from the button that led to it, so that a double tap
cannot answer it.
"""

from ladder.tournaments.models import Phase
from ladder.tournaments.plan import System
from ladder.tournaments.views import SeriesView, TournamentView
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.rules.picker import house_rules
from tgbot.tournaments import actions, wording
from tgbot.tournaments.announcement import every_time_button, ready_button, sign_up_button
from tgbot.wording import versus


def series_page(
    series: SeriesView, player_id: int, language: Language, *, may_organise: bool
) -> Screen:
    say, coming = language.say, series.coming
    rows = [[_entry_button(coming, player_id, language)]] if coming else []
    if coming and coming.series_id:
        rows[0].append(every_time_button(series.id, language))
    if may_organise:
        rows.append([Button(say("Edit"), actions.Edit(series.id))])
        if coming and coming.series_id:
            rows[-1].append(Button(say("Skip the next"), actions.AskToSkip(series.id, coming.id)))
        pause = Button(say("Pause"), actions.AskToPause(series.id))
        resume = Button(say("Resume"), actions.Pause(series.id, paused=False))
        rows.append([pause if coming else resume, Button(say("Delete"), actions.Delete(series.id))])
    back = Button("↩ " + say("Back"), actions.ShowProgramme())
    return Screen(_description(series, language), [*rows, [back]])


def confirm_skip(series: SeriesView, coming: TournamentView, language: Language) -> Screen:
    question = language.say(
        "Skip {start}? That day cannot be brought back.",
        start=language.date_and_time(coming.starts_at, coming.zone),
    )
    yes = _yes(language.say("Yes, skip"), actions.Skip(series.id, coming.id))
    return Screen(_asking(question, series, language), [[yes, _keep(series, language)]])


def confirm_pause(series: SeriesView, language: Language) -> Screen:
    question = language.say("Pause this schedule? The next tournament is called off.")
    yes = _yes(language.say("Yes, pause"), actions.Pause(series.id, paused=True))
    return Screen(_asking(question, series, language), [[_keep(series, language), yes]])


def confirm_deletion(series: SeriesView, language: Language) -> Screen:
    say = language.say
    question = say("Delete this schedule? The next tournament is called off; past champions stay.")
    yes = _yes(say("Yes, delete"), actions.Delete(series.id, sure=True))
    return Screen(_asking(question, series, language), [[yes, _keep(series, language)]])


def confirm_calling_off(tournament: TournamentView, language: Language) -> Screen:
    say = language.say
    warning = lines(
        bold(say("Call off this tournament? There will be no more rounds and no champion.")),
        say("Games in hand are played to their end, and count for the ladder."),
    )
    if tournament.plan.system is System.VERSUS:
        warning = bold(versus.calling_off(language, has_begun=bool(tournament.starters)))
    buttons = [
        _yes(say("Yes, call it off"), actions.CallOff(tournament.id, sure=True)),
        Button(say("Keep it"), actions.ShowProgramme()),
    ]
    return Screen(paragraphs(wording.full_heading(tournament, language), warning), [buttons])


def timetable(series: SeriesView, language: Language) -> str:
    say = language.say
    paused = say("Paused for lack of players") if series.lacks_players else say("Paused")
    coming = next_start(series.coming, language) if series.coming else "⏸ " + paused
    return lines(wording.schedule_of(series, language), coming)


def next_start(tournament: TournamentView, language: Language) -> str:
    start = wording.start(tournament.starts_at, tournament.zone, language)
    entrants = len(tournament.entrants)
    signed_up = language.count("{n} player", "{n} players", entrants) if entrants else None
    return join(" · ", [language.say("Next: {start}", start=start), signed_up])


def _entry_button(coming: TournamentView, player_id: int, language: Language) -> Button:
    """In a group others share the page, and each of these serves them too."""
    entrant = coming.entrant(player_id)
    if coming.phase is Phase.CHECK_IN and not (entrant and entrant.ready):
        return ready_button(coming.id, language)
    if entrant:
        return Button(language.say("My tournament"), actions.ShowTournament(coming.id))
    return sign_up_button(coming.id, language)


def _asking(question: str, series: SeriesView, language: Language) -> str:
    cost = None
    if series.coming and series.coming.entrants:
        cost = language.say(
            "Sign-ups that will be lost: {n}. I will tell those players.",
            n=len(series.coming.entrants),
        )
    return paragraphs(_description(series, language), lines(bold(question), cost))


def _yes(label: str, action: Action) -> Button:
    return Button(label, action, "danger")


def _keep(series: SeriesView, language: Language) -> Button:
    return Button(language.say("Keep it"), actions.ShowSeries(series.id))


def _description(series: SeriesView, language: Language) -> str:
    return paragraphs(
        lines(
            wording.heading(series.plan, language),
            wording.terms(series.plan, language),
            house_rules(series.plan.rules, language),
        ),
        timetable(series, language),
    )
