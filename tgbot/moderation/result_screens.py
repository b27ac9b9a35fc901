"""What an admin sees of a group's results, in private."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from ladder.groups import GroupInfo
from ladder.moderation.forecasts import Forecast, SeasonShift, Shift
from ladder.moderation.results import MembersGames, Roster
from ladder.players import PlayerInfo
from tgbot.delivery.screens import Button, Screen, pager, rows_of
from tgbot.language import Language
from tgbot.language.text import bold, code, join, lines, paragraphs, tidy
from tgbot.moderation.result_actions import ExportGroup, ShowGames, ShowRoster, Strike
from tgbot.wording.past_games import game_entry
from tgbot.wording.seasons import season_name

_MOST_NAMED = 8
_MOST_COMMANDS = 30


def group_title(group: GroupInfo) -> str:
    return tidy(group.title, 32)


def roster_screen(group: GroupInfo, roster: Roster, language: Language) -> Screen:
    say = language.say
    text = paragraphs(
        bold(f"🛡 {group_title(group)}"),
        say("Choose a player to see their games in this group, or to strike one.")
        if roster.players
        else say("Nobody has a rating in this group yet."),
    )
    players = [
        Button(language.name(each.name), ShowGames(group.id, each.id, 0)) for each in roster.players
    ]
    arrows = pager(roster.page, roster.page + 1 + roster.has_more, partial(ShowRoster, group.id))
    return Screen(text, [*rows_of(players, 2), arrows, [_export_button(group, language)]])


def games_screen(group: GroupInfo, games: MembersGames, language: Language) -> Screen:
    say, past = language.say, games.history
    beaten = [
        f"{language.name(each.name)} · {each.ahead} : {each.behind}" for each in games.most_beaten
    ]
    text = paragraphs(
        bold(f"🛡 {language.name(past.name)} · {group_title(group)}"),
        lines(say("Beaten most often (ahead : behind)"), *beaten) if beaten else None,
        *(game_entry(game, language, in_group=True) for game in past.games),
    )
    ask = partial(Strike, group.id, confirmed=False, player=past.player_id, page=past.page)
    strikes = [
        Button(say("Strike #{n}", n=game.match_id), ask(game.match_id, whole_tournament=False))
        for game in past.games
        if not game.voided
    ]
    tournaments = [
        Button(
            say("Strike the tournament of #{n}", n=match_id), ask(match_id, whole_tournament=True)
        )
        for match_id in games.tournaments
    ]
    turn_to, pages = partial(ShowGames, group.id, past.player_id), past.page + 1 + past.has_older
    keyboard = [
        *rows_of(strikes, 2),
        *rows_of(tournaments, 1),
        pager(past.page, pages, turn_to, (say("Newer"), say("Older"))),
        [Button(say("All players"), ShowRoster(group.id, 0)), _export_button(group, language)],
    ]
    return Screen(text, keyboard)


def question(
    asked: Strike,
    found: Forecast,
    people: Mapping[int, PlayerInfo],
    admin_id: int,
    language: Language,
) -> Screen:
    say, what = language.say, found.target
    names = {each: language.name(person.name) for each, person in people.items()}
    if what.match_id is None and what.day:
        heading = say("Strike the tournament of {date}?", date=language.day(what.day))
        scope = say("Games that will no longer count: {n}.", n=len(what.games))
    else:
        heading, scope = say("Strike match {n}?", n=what.match_id), None
    changes = list(_changes(found, names, language))
    text = paragraphs(
        bold(heading),
        join(" ", [scope, _spared(found, language)]),
        say("The league’s table keeps its result.") if what.still_competing else None,
        *([bold(say("As things stand")), *changes] if changes else [say("No rating changes.")]),
        say("Later games are rated again, so other ratings may move too.") if changes else None,
        say(
            "This cannot be undone. I tell the group that {name} did it, even if you are "
            "anonymous there.",
            name=names[admin_id],
        ),
    )
    keep = Button(say("Let it stand"), ShowGames(asked.group, asked.player, asked.page))
    return Screen(
        text, [[keep, Button(say("Strike it"), replace(asked, confirmed=True), "danger")]]
    )


def struck_screen(done: Strike, language: Language) -> Screen:
    text = language.say("Struck. The group is told, and the ratings and season follow.")
    return Screen(text, [[_back_button(done, language)]])


def refusal_screen(asked: Strike, why: str, match_ids: list[int], language: Language) -> Screen:
    """An admin who has met a real cheat needs to know what they can do instead."""
    say = language.say
    commands = [code(f"makao void {each}") for each in match_ids[-_MOST_COMMANDS:]]
    more = say("The CSV files list the other games.") if len(match_ids) > _MOST_COMMANDS else None
    text = paragraphs(
        bold(why),
        lines(say("Whoever runs this bot can strike it. Send them this:"), *commands, more),
        say("To keep a cheat from the tables meanwhile, reply to them with /kick in the group."),
    )
    return Screen(text, [[_back_button(asked, language)]])


def _back_button(asked: Strike, language: Language) -> Button:
    label = language.say("Back to the games")
    return Button(label, ShowGames(asked.group, asked.player, asked.page))


def _export_button(group: GroupInfo, language: Language) -> Button:
    return Button("📄 " + language.say("CSV files"), ExportGroup(group.id))


def _spared(found: Forecast, language: Language) -> str | None:
    if not found.spared:
        return None
    return language.say("Games that stand because an admin lost them: {n}.", n=found.spared)


def _changes(found: Forecast, names: Mapping[int, str], language: Language) -> Iterator[str]:
    say, struck = language.say, {each: names[each] for each in sorted(found.players)}
    if moved := _figures(found.ratings, struck):
        yield lines(say("Ratings"), *moved)
    for season in found.seasons:
        if moved := _figures(season.points, struck):
            heading = say("Season points, {month}", month=season_name(season.period, language))
            yield lines(heading, *moved, _new_winners(season, names, language))
    if found.deposed_id:
        yield say(
            "{name} loses the tournament’s title. It passes to nobody.",
            name=names[found.deposed_id],
        )


def _new_winners(season: SeasonShift, names: Mapping[int, str], language: Language) -> str | None:
    if (winners := season.new_winners) is None:
        return None
    shown = ", ".join(names[each] for each in sorted(winners)[:_MOST_NAMED]) or "–"
    return language.say("That season’s title goes to: {names}", names=shown)


def _figures(shift: Shift, names: Mapping[int, str]) -> list[str]:
    """The greatest losses first."""
    rows = [
        (name, round(shift.before[each]), round(shift.after[each]) if each in shift.after else None)
        for each, name in names.items()
        if each in shift.before
    ]
    moved = sorted((row for row in rows if row[1] != row[2]), key=lambda r: (r[2] or 0) - r[1])
    shown = [f"{name}: {before} → {after or '–'}" for name, before, after in moved[:_MOST_NAMED]]
    return shown + [f"+{len(moved) - _MOST_NAMED}"] * (len(moved) > _MOST_NAMED)
