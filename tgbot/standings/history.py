"""A page of someone's past games, all of them or those with one rival."""

from datetime import UTC
from functools import partial

from ladder.matches.models import Kind
from ladder.ratings.history import HeadToHead, History, PastGame
from tgbot.delivery.screens import Screen, pager, rows_of
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, paragraphs, tidy, told_apart
from tgbot.language.variants import variant_name
from tgbot.standings.actions import ShowHistory
from tgbot.table.buttons.review import review_button
from tgbot.wording.exclusions import what_did_not_count
from tgbot.wording.names import COMPUTER_SIGN

_MOST_NAMES = 3


def history_screen(history: History, language: Language, *, in_group: bool) -> Screen:
    say, duel = language.say, history.head_to_head
    if duel and not (duel.ahead or duel.level or duel.behind):
        # Without names: a forged button can ask about any player.
        return Screen(never_met(language, in_group=in_group))
    if duel:
        heading = _head_to_head(history.name, duel, language)
    elif in_group:
        heading = bold(say("{name} · games in this group", name=language.name(history.name)))
    else:
        heading = bold(say("Your games"))
    games = [game_entry(game, language, in_group=in_group) for game in history.games] or [
        say("No finished games yet.")
    ]
    rival = duel.rival_id if duel else 0
    known_pages = history.page + 1 + history.has_older
    turn_to = partial(ShowHistory, history.player_id, rival)
    buttons = pager(history.page, known_pages, turn_to, (say("Newer"), say("Older")))
    reviews = [review_button(game.match_id, language, numbered=True) for game in history.games]
    return Screen(paragraphs(heading, *games), [*rows_of(reviews, 2), buttons])


def never_met(language: Language, *, in_group: bool) -> str:
    if in_group:
        return language.say("You two have not played each other in this group yet.")
    return language.say("You two have not played each other yet.")


def _head_to_head(name: str | None, duel: HeadToHead, language: Language) -> str:
    own, rivals = told_apart([language.name(name), language.name(duel.name)])
    return lines(
        bold(f"⚔️ {own} {duel.ahead} : {duel.behind} {rivals}"),
        language.say("How often each finished ahead of the other."),
        language.say("Shared places: {n}", n=duel.level) if duel.level else None,
    )


def game_entry(game: PastGame, language: Language, *, in_group: bool) -> str:
    say = language.say
    names = told_apart([language.name(name) for name in game.opponents])
    names += [COMPUTER_SIGN] * (game.seats - 1 - len(names))
    unnamed = f" +{len(names) - _MOST_NAMES}" if len(names) > _MOST_NAMES else ""
    outcome = f"{'🏆' if game.place == 1 else '▫️'} {_outcome(game, language)}"
    date = language.date(game.ended_at, game.ended_at.tzinfo or UTC)
    when = say("{date} · match {n}", date=date, n=game.match_id)
    where = None if in_group else tidy(game.group_title or "", 32) or None
    return lines(
        join(" · ", [outcome, variant_name(game.variant, language), _rating(game, language)]),
        say("Against: {names}", names=", ".join(names[:_MOST_NAMES]) + unnamed),
        None
        if game.voided
        else what_did_not_count(game.not_counted, language, in_part=game.change is not None),
        italic(join(" · ", [where, when])),
    )


def _outcome(game: PastGame, language: Language) -> str:
    place = language.say("Place {place} of {seats}", place=game.place, seats=game.seats)
    if not game.games_won:
        return place
    score = "–".join(map(str, game.games_won))
    if game.is_walkover:
        return f"{place} · " + language.say("games {score}, conceded", score=score)
    return f"{place} · " + language.say("games {score}", score=score)


def _rating(game: PastGame, language: Language) -> str:
    if game.voided:
        return language.say_as("a game", "void")
    if game.change is None:
        return language.say_as("a game", "unrated")
    figures = f"{round(game.change.after)} ({game.change.shown:+d})".replace("-", "−")
    if game.kind is Kind.SOLO:
        return bold(f"{COMPUTER_SIGN} {figures}")
    return bold(f"🌍 {figures}" if game.change.is_global else figures)
