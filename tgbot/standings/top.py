"""A page of a ladder."""

from functools import partial

from ladder.ratings import ladders
from ladder.ratings.browsing import TopView
from ladder.ratings.standings import Page, Standing, Unlisted
from tgbot.delivery.screens import Button, Keyboard, Screen, pager, rows_of, ticked
from tgbot.language import Language
from tgbot.language.text import bold, italic, lines, paragraphs, told_apart
from tgbot.language.variants import variant_name
from tgbot.standings import wording
from tgbot.standings.actions import OWN_PAGE, ShowSeason, ShowTop
from tgbot.wording.names import COMPUTER_SIGN, place_sign

_MOST_GROUPS = 5


def top_screen(view: TopView, language: Language) -> Screen:
    page, groups = view.page, view.group_ladders
    own = page.readers_own
    shown = [*page.rows, *([own] if own and own not in page.rows else [])]
    names = told_apart([language.name(standing.name) for standing in shown])
    rows = [
        bold(_row(standing, name, language)) if standing == own else _row(standing, name, language)
        for standing, name in zip(shown, names, strict=True)
    ]
    is_unlisted = own and isinstance(own.rank, Unlisted)
    notes = [
        language.say("Page {page} of {pages}", page=page.number + 1, pages=page.pages)
        if page.pages > 1
        else None,
        wording.provisional_note(page.ladder, language)
        if any(s.is_provisional for s in shown)
        else None,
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
    return Screen(text, [_turning(page, language), *_others(view, language)])


def _row(standing: Standing, name: str, language: Language) -> str:
    place = place_sign(standing.rank) + " " if isinstance(standing.rank, int) else ""
    return f"{place}{name} · {wording.rating(standing)} · {wording.games(standing.games, language)}"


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


def _others(view: TopView, language: Language) -> Keyboard:
    shown, groups = view.page.ladder, view.group_ladders
    to_groups = [
        Button(wording.ladder_label(ladder, groups, language), ShowTop(ladder, 0))
        for ladder in groups
        if ladder != shown and ladder in view.in_use
    ][:_MOST_GROUPS]
    to_global = _to_family(view, ladders.GLOBAL, "🌍 " + language.say("Global ladder"))
    to_solo = _to_family(view, ladders.SOLO, f"{COMPUTER_SIGN} " + language.say("Solo ladder"))
    if group_id := ladders.group_id(shown):
        season = Button("📅 " + language.say("Season"), ShowSeason(group_id, 0, 0))
        return rows_of([season, *to_groups, *(to_global or to_solo)], 2)
    family, to_other = (
        (ladders.SOLO, to_global) if ladders.is_solo(shown) else (ladders.GLOBAL, to_solo)
    )
    siblings = _of_family(view, family)
    variants = [
        Button(
            ticked(variant_name(key.removeprefix(family), language), on=key == shown),
            ShowTop(key, 0),
        )
        for key in siblings
        if siblings != [shown]
    ]
    return [*rows_of(variants, 3), *rows_of([*to_groups, *to_other], 2)]


def _to_family(view: TopView, family: str, label: str) -> list[Button]:
    """A button to the global or the solo ladders, if any is in use: this variant's first."""
    in_use = _of_family(view, family)
    same = family + (ladders.variant(view.page.ladder) or view.usual_variant)
    return [Button(label, ShowTop(same if same in in_use else in_use[0], 0))] if in_use else []


def _of_family(view: TopView, family: str) -> list[str]:
    return [ladder for ladder in view.in_use if ladder.startswith(family)]
