"""One player's figures, under the chart of their rating."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import pairwise

from ladder.ratings import ladders
from ladder.ratings.career import Career, Trend
from ladder.ratings.standings import Unlisted
from tgbot.delivery.screens import Button, Picture, Screen, rows_of, ticked
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, paragraphs
from tgbot.language.variants import variant_name
from tgbot.pictures.chart import RatingChart, draw_chart
from tgbot.seasons.titles import seasons_won
from tgbot.standings import wording
from tgbot.standings.actions import ShowCareer
from tgbot.wording.names import place_sign

_MOST_LADDERS = 12
_MEDALS = 3
_FORM_GAMES = 10


def career_screen(
    career: Career, titles: int, seasons: Sequence[date], language: Language, *, in_group: bool
) -> Screen:
    say, trend, name = language.say, career.trend, language.name(career.name)
    cups = "🏆 " + language.count("{n} tournament won", "{n} tournaments won", titles)
    won = lines(cups if titles else None, seasons_won(seasons, language)) or None
    if trend is None:
        start = say(
            "No rated games yet. Play in a group, or try /ranked in a private chat with me."
        )
        if in_group:
            start = say("No rated games yet in this group or on a global ladder.")
        return Screen(paragraphs(bold(name), start, won))
    standing = trend.standing
    title = wording.ladder_title(standing.ladder, career.ladders, language)
    text = paragraphs(
        join(" · ", [bold(name), title]),
        lines(*_figures(trend, language), won),
        lines(
            bold(_places_heading(standing.ladder, language, in_group=in_group)),
            *(_places(variant, places, language) for variant, places in career.places.items()),
        ),
        italic(wording.provisional_note(language)) if standing.is_provisional else None,
    )
    buttons = [
        Button(
            ticked(wording.ladder_label(key, career.ladders, language), on=key == standing.ladder),
            ShowCareer(career.player_id, key),
        )
        for key in list(career.ladders)[:_MOST_LADDERS]
    ]
    dates = language.date(trend.first_at, trend.zone), language.date(trend.last_at, trend.zone)
    chart = RatingChart(f"{name} · {title}", trend.ratings, *dates)
    picture = Picture(f"chart/{hash(chart)}", partial(draw_chart, chart))
    return Screen(text, rows_of(buttons, 2) if len(buttons) > 1 else (), picture)


def _places_heading(ladder: str, language: Language, *, in_group: bool) -> str:
    if ladders.is_solo(ladder):
        return language.say("Places against the computers")
    if in_group:
        return language.say("Places here and on the global ladders")
    return language.say("Places in all rated games against people")


def _figures(trend: Trend, language: Language) -> list[str]:
    say, standing = language.say, trend.standing
    rating = say(
        "Rating {rating} · peak {peak}",
        rating=bold(wording.rating(standing)),
        peak=round(standing.peak),
    )
    if isinstance(standing.rank, Unlisted):
        rank = wording.why_unlisted(standing, language)
    else:
        rank = say("Rank {rank} of {players}", rank=standing.rank, players=trend.listed)
    return [
        join(" · ", [rating, wording.games(standing.games, language)]),
        rank,
        say("Form, newest last: {arrows}", arrows=_form(trend.ratings)),
    ]


def _form(ratings: Sequence[float]) -> str:
    """By rating rather than by place: second is a loss in a duel and a success among six."""
    steps = pairwise(ratings[-_FORM_GAMES - 1 :])
    return "".join("▲" if new > old else "▽" if new < old else "–" for old, new in steps)


def _places(variant: str, places: Counter[int], language: Language) -> str:
    counts = [f"{place_sign(p)} {places[p]}" for p in range(1, _MEDALS + 1) if places[p]]
    if lower := sum(count for place, count in places.items() if place > _MEDALS):
        counts.append(language.say("lower: {n}", n=lower))
    return " · ".join([variant_name(variant, language), *counts])
