"""The screens of `/tournaments` and `/champions`."""

from ladder.tournaments.champions import HallOfFame
from ladder.tournaments.models import Phase
from ladder.tournaments.schedule.recurrence import Once
from ladder.tournaments.views import Programme, SeriesView, TournamentView
from tgbot.delivery.screens import Button, Screen, rows_of
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, paragraphs, tidy
from tgbot.routing.links import Links
from tgbot.rules.picker import house_rules
from tgbot.tournaments import actions, wording
from tgbot.tournaments.announcement import ready_button, sign_up_button


def listing(
    programme: Programme, links: Links, language: Language, *, in_group: bool, may_organise: bool
) -> Screen:
    say = language.say
    entries: list[str] = []
    buttons: list[list[Button]] = []

    def add(title: str, text: str, target: actions.ShowTournament | actions.ShowSeries) -> None:
        label = f"{len(entries) + 1}. {title}"
        entries.append(lines(bold(label), text))
        buttons.append([Button(label + " ›", target)])

    for tournament in (*programme.running, *programme.entered_elsewhere):
        plan = tournament.plan
        title = wording.title(plan.system, plan.rules.name, language)
        add(
            title,
            _state(tournament, language, in_group=in_group),
            actions.ShowTournament(tournament.id),
        )
        if may_organise and tournament in programme.running:
            buttons[-1].append(Button(say("Call it off"), actions.CallOff(tournament.id)))
    for series in programme.series:
        title = wording.title(series.plan.system, series.plan.rules.name, language)
        add(title, _timetable(series, language), actions.ShowSeries(series.id))
    command = links.command("tournament", in_group=in_group)
    if entries:
        return Screen(paragraphs(bold("🏆 " + say("Tournaments")), *entries), buttons)
    if in_group:
        return Screen(
            say(
                "No tournament is planned. An admin can set one up with {command}.", command=command
            )
        )
    return Screen(
        say(
            "No public tournament is planned. In a group, any admin can set one up with {command}.",
            command=command,
        )
    )


def series_page(series: SeriesView, language: Language, *, may_organise: bool) -> Screen:
    say, coming = language.say, series.coming
    enter, organise = [], []
    if coming:
        button = ready_button if coming.phase is Phase.CHECK_IN else sign_up_button
        enter.append(button(coming.id, language))
    if may_organise:
        organise.append(Button(say("Edit"), actions.Edit(series.id)))
        if coming and not isinstance(series.recurrence, Once):
            organise.append(Button(say("Skip the next"), actions.Skip(series.id, coming.id)))
        label = say("Pause") if coming else say("Resume")
        organise.append(Button(label, actions.Pause(series.id, paused=coming is not None)))
        organise.append(Button(say("Delete"), actions.Delete(series.id)))
    back = Button("↩ " + say("Back"), actions.ShowProgramme())
    return Screen(_description(series, language), [enter, *rows_of(organise, 2), [back]])


def confirm_deletion(series: SeriesView, language: Language) -> Screen:
    say = language.say
    warning = say("Delete this schedule? The next tournament is called off; past champions stay.")
    buttons = [
        Button(say("Keep it"), actions.ShowSeries(series.id)),
        Button(say("Yes, delete"), actions.Delete(series.id, sure=True), "danger"),
    ]
    return Screen(paragraphs(_description(series, language), bold(warning)), [buttons])


def confirm_calling_off(tournament: TournamentView, language: Language) -> Screen:
    say = language.say
    warning = lines(
        bold(say("Call off this tournament? There will be no more rounds and no champion.")),
        say("Games in hand are played to their end, and count for the ladder."),
    )
    buttons = [
        Button(say("Keep it"), actions.ShowProgramme()),
        Button(say("Yes, call it off"), actions.CallOff(tournament.id, sure=True), "danger"),
    ]
    return Screen(paragraphs(wording.heading(tournament.plan, language), warning), [buttons])


def saved(series: SeriesView, links: Links, language: Language) -> Screen:
    say = language.say
    command = links.command("tournaments", in_group=series.group is not None)
    invitation = None
    if series.group is None and series.coming:
        link = links.private_chat(actions.SHOW_LINK, series.coming.id)
        invitation = say("Anyone can join from there, or by this link: {link}", link=link)
    return Screen(
        lines(
            "✅ "
            + say(
                "Saved: {tournament}",
                tournament=wording.title(series.plan.system, series.plan.rules.name, language),
            ),
            wording.schedule(series.recurrence, series.zone, language),
            say("{command} edits, skips, pauses or deletes it.", command=command),
            invitation,
        )
    )


def champions(hall: HallOfFame, links: Links, language: Language, *, in_group: bool) -> Screen:
    say = language.say
    if not hall.latest:
        command = links.command("tournaments", in_group=in_group)
        return Screen(
            say("Nobody has won a tournament yet. {command} shows what is coming.", command=command)
        )
    latest = [
        lines(
            join(
                " · ",
                [bold(language.name(title.champion.name)), language.date(title.won_at, title.zone)],
            ),
            join(
                " · ",
                [
                    wording.title(title.system, title.variant, language),
                    language.count("{n} player", "{n} players", title.starters),
                ],
            ),
        )
        for title in hall.latest
    ]
    most = ", ".join(f"{language.name(person.name)} ×{n}" for person, n in hall.most_titles)
    heading = say("Champions") if in_group else say("Champions of the public tournaments")
    most_titles = say("Most titles: {names}", names=most) if len(latest) > 1 else None
    return Screen(paragraphs(bold("👑 " + heading), most_titles, *latest))


def _description(series: SeriesView, language: Language) -> str:
    return paragraphs(
        lines(
            wording.heading(series.plan, language),
            wording.terms(series.plan, language),
            house_rules(series.plan.rules, language),
        ),
        _timetable(series, language),
    )


def _timetable(series: SeriesView, language: Language) -> str:
    coming = _next(series.coming, language) if series.coming else "⏸ " + language.say("Paused")
    return lines(wording.schedule(series.recurrence, series.zone, language), coming)


def _state(tournament: TournamentView, language: Language, *, in_group: bool) -> str:
    number, group = max(1, len(tournament.rounds)), tournament.group
    state = _next(tournament, language)
    if tournament.phase is Phase.RUNNING:
        state = "▶️ " + language.say(
            "Round {n} of {rounds}", n=number, rounds=tournament.round_count
        )
    return lines(None if in_group or group is None else tidy(group.title, 32) or None, state)


def _next(tournament: TournamentView, language: Language) -> str:
    start = wording.start(tournament.starts_at, tournament.zone, language)
    entrants = len(tournament.entrants)
    signed_up = language.count("{n} player", "{n} players", entrants) if entrants else None
    return join(" · ", [language.say("Next: {start}", start=start), signed_up])
