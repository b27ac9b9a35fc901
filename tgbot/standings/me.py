"""One player's figures, under the chart of their rating."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from ladder.ratings import ladders
from ladder.ratings.career import Career, Trend
from ladder.ratings.history import HeadToHead
from ladder.ratings.standings import Unlisted
from ladder.seasons.periods import Period
from tgbot.delivery.screens import Button, Picture, Screen, rows_of, ticked
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, paragraphs
from tgbot.language.variants import variant_name
from tgbot.moderation.result_actions import admins_button
from tgbot.pictures.chart import RatingChart, draw_chart
from tgbot.seasons.titles import seasons_won
from tgbot.standings import wording
from tgbot.standings.actions import ShowCareer
from tgbot.standings.history import head_to_head, never_met
from tgbot.wording.names import place_sign
from tgbot.wording.sharing import share_titles_button

_MOST_LADDERS = 12
_MEDALS = 3
_FORM_GAMES = 10


@dataclass(frozen=True)
class Card:
    career: Career
    titles: int
    seasons: Sequence[Period]


def own_card(card: Card, language: Language, *, in_group: bool) -> Screen:
    say, career, trend = language.say, card.career, card.career.trend
    share = [share_titles_button(language)] if card.titles or card.seasons else []
    if trend is None:
        start = say(
            "No rated games yet. Play in a group, or try /ranked in a private chat with me."
        )
        if in_group:
            start = say("No rated games yet in this group or on a global ladder.")
        return Screen(
            paragraphs(bold(language.name(career.name)), start, _won(card, language)), [share]
        )
    shown = trend.standing.ladder
    buttons = [
        Button(
            ticked(wording.ladder_label(key, career.ladders, language), on=key == shown),
            ShowCareer(career.player_id, key),
        )
        for key in list(career.ladders)[:_MOST_LADDERS]
    ]
    text = _text(card, trend, _places_heading(shown, language, in_group=in_group), language)
    keyboard = rows_of(buttons, 2) if len(buttons) > 1 else []
    return Screen(text, [*keyboard, share], _chart(career, trend, language))


def members_card(card: Card, asker: str | None, duel: HeadToHead, language: Language) -> Screen:
    career, trend = card.career, card.career.trend
    assert trend, "only a member with a rating has a card"
    text = paragraphs(
        _text(card, trend, language.say("Places in this group"), language),
        head_to_head(asker, duel, language)
        if duel.have_met
        else never_met(language, in_group=True),
    )
    return Screen(
        text, [[admins_button(career.player_id, language)]], _chart(career, trend, language)
    )


def no_card(language: Language) -> str:
    """The same for all, so that it does not tell the group who is barred or banned."""
    return language.say("Only members who are on this group’s ladder have a card.")


def _text(card: Card, trend: Trend, places_heading: str, language: Language) -> str:
    career, standing = card.career, trend.standing
    title = wording.ladder_title(standing.ladder, career.ladders, language)
    note = wording.provisional_note(standing.ladder, language)
    return paragraphs(
        join(" · ", [bold(language.name(career.name)), title]),
        lines(*_figures(trend, language), _won(card, language)),
        lines(
            bold(places_heading),
            *(_places(variant, places, language) for variant, places in career.places.items()),
        ),
        italic(note) if standing.is_provisional else None,
    )


def _won(card: Card, language: Language) -> str | None:
    cups = "🏆 " + language.count("{n} tournament won", "{n} tournaments won", card.titles)
    return lines(cups if card.titles else None, seasons_won(card.seasons, language)) or None


def _chart(career: Career, trend: Trend, language: Language) -> Picture:
    title = wording.ladder_title(trend.standing.ladder, career.ladders, language)
    dates = language.date(trend.first_at, trend.zone), language.date(trend.last_at, trend.zone)
    chart = RatingChart(f"{language.name(career.name)} · {title}", trend.ratings, *dates)
    return Picture(f"chart/{hash(chart)}", partial(draw_chart, chart))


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
