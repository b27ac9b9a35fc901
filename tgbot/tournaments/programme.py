"""The screens of `/tournaments` and `/champions`."""

from ladder.tournaments.champions import HallOfFame
from ladder.tournaments.models import Phase
from ladder.tournaments.views import Programme, SeriesView, TournamentView
from tgbot.delivery.screens import Button, Screen, ticked
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, paragraphs, tidy
from tgbot.routing.links import Links
from tgbot.tournaments import actions, wording
from tgbot.tournaments.arena_standings import state as arena_state
from tgbot.tournaments.series_pages import next_start, timetable
from tgbot.tournaments.versus.actions import ShowRivals
from tgbot.wording.names import tournament_title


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
        title = wording.title_of(tournament.plan, language)
        add(
            title,
            _state(tournament, language, in_group=in_group),
            actions.ShowTournament(tournament.id),
        )
        if may_organise and tournament in programme.running:
            buttons[-1].append(Button(say("Call it off"), actions.CallOff(tournament.id)))
    for series in programme.series:
        title = wording.title_of(series.plan, language)
        add(title, timetable(series, language), actions.ShowSeries(series.id))
    command = links.command("tournament", in_group=in_group)
    text: str = paragraphs(bold("🏆 " + say("Tournaments")), *entries)
    if not entries and in_group:
        text = say(
            "No tournament is planned. An admin can set one up with {command}.", command=command
        )
    elif not entries:
        text = say(
            "No public tournament is planned. In a group, any admin can set one up with {command}.",
            command=command,
        )
    return Screen(text, [*buttons, *_switches(programme, language, in_group=in_group)])


def _switches(programme: Programme, language: Language, *, in_group: bool) -> list[list[Button]]:
    say, allowed, follows = language.say, programme.members_may_start, programme.is_followed
    if not in_group:
        label = ticked(say("Tell me of public tournaments"), on=follows)
        return [[Button(label, actions.ChooseInvitations(wanted=not follows))]]
    label = ticked(say("Any member may start one"), on=allowed)
    return [
        [Button("⚡ " + say("Start one in 3 minutes"), actions.StartNow())],
        [Button("🏟 " + say("Arena in 3 minutes") + " ›", actions.OfferArenaNow())],
        [Button("⚔️ " + say("Matches between groups") + " ›", ShowRivals())],
        [Button(label, actions.LetMembersStart(allowed=not allowed))],
    ]


def saved(series: SeriesView, links: Links, language: Language) -> Screen:
    say = language.say
    command = links.command("tournaments", in_group=series.group is not None)
    invitation = None
    if series.group is None:
        link = links.private_chat(actions.SERIES_LINK, series.id)
        invitation = say("Anyone can join from there, or by this link: {link}", link=link)
    return Screen(
        lines(
            "✅ "
            + say(
                "Saved: {tournament}",
                tournament=wording.title_of(series.plan, language),
            ),
            wording.schedule_of(series, language),
            say("{command} edits, skips, pauses or deletes it.", command=command),
            invitation,
        )
    )


def champions(hall: HallOfFame, links: Links, language: Language, *, in_group: bool) -> Screen:
    say = language.say
    if not hall.latest:
        command = links.command("tournaments", in_group=in_group)
        nobody = phrase("Nobody has won a tournament yet. {command} shows what is coming.")
        if not in_group:
            nobody = phrase(
                "Nobody has won a public tournament yet. {command} shows what is coming."
            )
        return Screen(say(nobody, command=command))
    latest = [
        lines(
            join(
                " · ",
                [bold(language.name(title.champion.name)), language.date(title.won_at, title.zone)],
            ),
            join(
                " · ",
                [
                    tournament_title(
                        title.system, title.variant, language, title.name, is_league=title.is_league
                    ),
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


def own_titles(won: list[tuple[str, int]], language: Language) -> str | None:
    groups = ", ".join(f"{tidy(title, 32)} ×{n}" for title, n in won)
    return "👑 " + language.say("Your titles in groups: {groups}", groups=groups) if won else None


def _state(tournament: TournamentView, language: Language, *, in_group: bool) -> str:
    number, group = max(1, len(tournament.rounds)), tournament.group
    state = next_start(tournament, language)
    if tournament.arena:
        state = join(" ", ["▶️", arena_state(tournament.arena, language)])
    elif tournament.phase is Phase.RUNNING:
        state = "▶️ " + language.say(
            "Round {n} of {rounds}", n=number, rounds=tournament.round_count
        )
    return lines(None if in_group or group is None else tidy(group.title, 32) or None, state)
