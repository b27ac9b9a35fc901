"""Season titles, as `/champions` and `/me` name them."""

from collections.abc import Sequence

from ladder.seasons.periods import Period
from ladder.seasons.table import SeasonTitle
from tgbot.language import Language
from tgbot.language.text import bold, join, lines
from tgbot.table.screens.board import points
from tgbot.wording.seasons import season_name

_MOST_MONTHS = 3


def season_champions(titles: Sequence[SeasonTitle], language: Language) -> str | None:
    rows = [
        join(
            " · ",
            [
                bold(language.name(title.name)),
                season_name(title.period, language),
                points(title.points, language),
            ],
        )
        for title in titles
    ]
    return lines(bold("📅 " + language.say("Season champions")), *rows) if rows else None


def seasons_won(months: Sequence[Period], language: Language) -> str | None:
    if not months:
        return None
    named = [season_name(month, language) for month in months[:_MOST_MONTHS]]
    return "📅 " + language.count(
        "{n} season won: {months}",
        "{n} seasons won: {months}",
        len(months),
        months=", ".join(named + ["…"] * (len(months) > _MOST_MONTHS)),
    )
