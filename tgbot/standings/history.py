"""A page of someone's past games, all of them or those with one rival."""

from ladder.ratings.history import HeadToHead, History, PastGame
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, paragraphs, told_apart
from tgbot.language.variants import variant_name
from tgbot.standings.actions import ShowHistory
from tgbot.wording.names import COMPUTER_SIGN

_MOST_NAMES = 3


def history_screen(history: History, language: Language, *, in_group: bool) -> Screen:
    say, duel = language.say, history.head_to_head
    if duel and not (duel.ahead or duel.level or duel.behind):
        # Without names: a forged button can ask about any player.
        return Screen(say("You two have not played each other yet."))
    if duel:
        heading = _head_to_head(history.name, duel, language)
    elif in_group:
        heading = bold(say("{name} · games in this group", name=language.name(history.name)))
    else:
        heading = bold(say("Your games"))
    games = [_game(game, language) for game in history.games] or [say("No finished games yet.")]
    rival = duel.rival_id if duel else 0
    newer, older = (ShowHistory(history.player_id, rival, history.page + n) for n in (-1, 1))
    buttons = [Button("◀ " + say("Newer"), newer)] if history.page else []
    if history.has_older:
        buttons.append(Button(say("Older") + " ▶", older))
    return Screen(paragraphs(heading, *games), [buttons])


def _head_to_head(name: str | None, duel: HeadToHead, language: Language) -> str:
    own, rivals = told_apart([language.name(name), language.name(duel.name)])
    return lines(
        bold(f"⚔️ {own} {duel.ahead} : {duel.behind} {rivals}"),
        language.say("How often each finished ahead of the other."),
        language.say("Shared places: {n}", n=duel.level) if duel.level else None,
    )


def _game(game: PastGame, language: Language) -> str:
    names = told_apart([language.name(name) for name in game.opponents])
    names += [COMPUTER_SIGN] * (game.seats - 1 - len(names))
    unnamed = f" +{len(names) - _MOST_NAMES}" if len(names) > _MOST_NAMES else ""
    against = language.say("Against: {names}", names=", ".join(names[:_MOST_NAMES]) + unnamed)
    place = f"{'🏆' if game.place == 1 else '▫️'} {game.place}/{game.seats}"
    variant = variant_name(game.variant, language)
    return lines(
        join(" · ", [place, variant, _rating(game, language)]),
        against,
        italic(
            language.say("{date} · match {n}", date=language.date(game.ended_at), n=game.match_id)
        ),
    )


def _rating(game: PastGame, language: Language) -> str:
    if game.voided:
        return language.say_as("a game", "void")
    if game.change is None:
        return language.say_as("a game", "unrated")
    figures = f"{round(game.change.after)} ({game.change.shown:+d})".replace("-", "−")
    return bold(f"🌍 {figures}" if game.change.is_global else figures)
