"""A page of a ladder."""

from functools import partial

from core.variants import VARIANTS
from ladder.ratings import ladders
from ladder.ratings.browsing import TopView
from ladder.ratings.standings import Page, Standing, Unlisted
from ladder.ratings.tally import OPPONENTS_TO_QUALIFY
from tgbot.delivery.screens import Button, Keyboard, Screen, pager, rows_of, ticked
from tgbot.language import Language
from tgbot.language.text import bold, italic, lines, paragraphs, told_apart
from tgbot.language.variants import variant_name
from tgbot.standings import wording
from tgbot.standings.actions import OWN_PAGE, ShowSeason, ShowTop
from tgbot.standings.wording import Titles
from tgbot.wording.names import COMPUTER_SIGN, place_sign

_MOST_GROUPS = 5
_NEWCOMER_SIGN = "🌱"


def top_screen(view: TopView, language: Language) -> Screen:
    page, groups, usual_variant = view.page, view.group_ladders, view.usual_variant
    own = page.readers_own
    shown = [*page.rows, *([own] if own and own not in page.rows else [])]
    names = told_apart([language.name(standing.name) for standing in shown])
    rows = [
        bold(_row(standing, name, language)) if standing == own else _row(standing, name, language)
        for standing, name in zip(shown, names, strict=True)
    ]
    is_unlisted = own and isinstance(own.rank, Unlisted)
    notes = [
        _newcomers_note(language) if any(map(_is_newcomer, shown)) else None,
        language.say("Page {page} of {pages}", page=page.number + 1, pages=page.pages)
        if page.pages > 1
        else None,
        wording.provisional_note(language) if any(s.is_provisional for s in shown) else None,
    ]
    text = paragraphs(
        bold("🏆 " + wording.ladder_title(page.ladder, groups, language)),
        lines(*rows[: len(page.rows)]) or _nobody_yet(page.ladder, language),
        lines(
            *rows[len(page.rows) :],
            wording.why_unlisted(own, language) if own and is_unlisted else None,
        ),
        lines(*(italic(note) for note in notes if note)),
    )
    return Screen(text, [_turning(page, language), *_others(page, groups, usual_variant, language)])


def _row(standing: Standing, name: str, language: Language) -> str:
    place = f"{_NEWCOMER_SIGN} " if _is_newcomer(standing) else ""
    if isinstance(standing.rank, int):
        place = place_sign(standing.rank) + " "
    return f"{place}{name} · {wording.rating(standing)} · {wording.games(standing.games, language)}"


def _is_newcomer(standing: Standing) -> bool:
    return standing.rank is Unlisted.FEW_OPPONENTS


def _newcomers_note(language: Language) -> str:
    return f"{_NEWCOMER_SIGN} " + language.count(
        "Not established yet: a rank takes {n} opponent.",
        "Not established yet: a rank takes {n} different opponents.",
        OPPONENTS_TO_QUALIFY,
    )


def _nobody_yet(ladder: str, language: Language) -> str:
    if ladders.is_global(ladder):
        return language.say("Nobody is listed yet. One ranked match puts you here.")
    if ladders.is_solo(ladder):
        return language.say(
            "Nobody is listed yet. /ranked in private offers solo games while the queue is empty."
        )
    return language.say("Nobody is listed yet. One rated game in the group puts you here.")


def _turning(page: Page, language: Language) -> list[Button]:
    turn_to = partial(ShowTop, page.ladder)
    own = Button(language.say("My place"), turn_to(OWN_PAGE))
    return pager(page.number, page.pages, turn_to, around=own)


def _others(page: Page, groups: Titles, usual_variant: str, language: Language) -> Keyboard:
    to_groups = [
        Button(wording.ladder_label(ladder, groups, language), ShowTop(ladder, 0))
        for ladder in groups
        if ladder != page.ladder
    ][:_MOST_GROUPS]
    shown = ladders.variant(page.ladder)
    if group_id := ladders.group_id(page.ladder):
        season = Button("📅 " + language.say("Season"), ShowSeason(group_id, 0, 0))
        to_global = ShowTop(ladders.of_variant(usual_variant), 0)
        others = [season, *to_groups, Button("🌍 " + language.say("Global ladder"), to_global)]
        return rows_of(others, 2)
    if ladders.is_solo(page.ladder):
        family, other, label = ladders.SOLO, ladders.GLOBAL, "🌍 " + language.say("Global ladder")
    else:
        family, other = ladders.GLOBAL, ladders.SOLO
        label = f"{COMPUTER_SIGN} " + language.say("Solo ladder")
    variants = [
        Button(ticked(variant_name(v, language), on=v == shown), ShowTop(family + v, 0))
        for v in VARIANTS
    ]
    to_other = Button(label, ShowTop(f"{other}{shown}", 0))
    return [*rows_of(variants, 3), *rows_of([*to_groups, to_other], 2)]
