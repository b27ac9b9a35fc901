"""A page of a group's season."""

from datetime import date
from functools import partial

from ladder.ratings import ladders
from ladder.ratings.guards import FEWEST_FOR_A_TITLE
from ladder.seasons.points import BONUSES
from ladder.seasons.table import Line, SeasonPage
from tgbot.delivery.screens import Button, Screen, pager
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, paragraphs, told_apart
from tgbot.seasons.actions import AnnounceSeasons
from tgbot.seasons.date_pages import dates_button
from tgbot.standings import wording
from tgbot.standings.actions import OWN_PAGE, ShowSeason, ShowSeasonOfDay, ShowTop
from tgbot.table.screens.board import points
from tgbot.wording.calendar import day_number, numbered_day
from tgbot.wording.names import place_sign
from tgbot.wording.seasons import season_name, why_no_title


def season_screen(page: SeasonPage, language: Language, *, in_group: bool) -> Screen:
    say, own, ladder = language.say, page.readers_own, ladders.of_group(page.group.id)
    shown = [*page.lines, *([own] if own and own not in page.lines else [])]
    names = told_apart([language.name(line.name) for line in shown])
    rows = [
        bold(_row(line, name, language)) if line == own else _row(line, name, language)
        for line, name in zip(shown, names, strict=True)
    ]
    title = wording.ladder_title(ladder, {ladder: page.group.title}, language)
    text = paragraphs(
        lines(
            bold(f"📅 {title} · {season_name(page.period, language)}"),
            say("The season ends: {time}", time=language.day_and_time(page.ends_at))
            if page.ends_at
            else say("This season is over."),
            why_no_title(page.period, language),
        ),
        lines(*rows[: len(page.lines)]) or say("Nobody has a point."),
        lines(*rows[len(page.lines) :]),
        italic(say("Page {page} of {pages}", page=page.number + 1, pages=page.pages))
        if page.pages > 1
        else None,
        italic(_how_to_score(language)) if page.ends_at else None,
    )
    others = [Button("🏆 " + say("Ratings"), ShowTop(ladder, 0))]
    if page.other:
        to_other = ShowSeasonOfDay(page.group.id, day_number(page.other.first), 0)
        others.append(Button("📅 " + season_name(page.other, language), to_other))
    announce = Button("🔔 " + say("Announce the winners here"), AnnounceSeasons(wanted=True))
    keyboard = [_turning(page, language), others, [announce] if page.is_quiet and in_group else []]
    return Screen(text, [*keyboard, [dates_button(language)] if in_group and page.ends_at else []])


def day_in(action: ShowSeason | ShowSeasonOfDay) -> date | None:
    return numbered_day(100 * action.month + 1 if isinstance(action, ShowSeason) else action.day)


def _row(line: Line, name: str, language: Language) -> str:
    games = wording.games(line.games, language) if line.games else None
    return join(" · ", [f"{place_sign(line.rank)} {name}", points(line.points, language), games])


def _how_to_score(language: Language) -> str:
    return language.say(
        "A rated game played to its end gives 1 point, and 1 more for each player you finish "
        "ahead of. A tournament of {players} or more adds {first}, {second} and {third}, once a "
        "day.",
        players=FEWEST_FOR_A_TITLE,
        first=BONUSES[0],
        second=BONUSES[1],
        third=BONUSES[2],
    )


def _turning(page: SeasonPage, language: Language) -> list[Button]:
    turn_to = partial(ShowSeasonOfDay, page.group.id, day_number(page.period.first))
    own = Button(language.say("My place"), turn_to(OWN_PAGE))
    return pager(page.number, page.pages, turn_to, around=own)
