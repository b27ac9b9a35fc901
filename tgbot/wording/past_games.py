"""A finished game in a list of someone's games."""

from datetime import UTC

from ladder.matches.models import Kind
from ladder.ratings.history import PastGame
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, tidy, told_apart
from tgbot.language.variants import variant_name
from tgbot.wording.exclusions import what_did_not_count
from tgbot.wording.names import COMPUTER_SIGN

_MOST_NAMES = 3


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
        _why_not_counted(game, language),
        italic(join(" · ", [where, when])),
    )


def _why_not_counted(game: PastGame, language: Language) -> str | None:
    if game.struck_by:
        return language.say("Struck by an admin: {name}", name=language.name(game.struck_by.name))
    if game.voided:
        return language.say("Struck by whoever runs this bot")
    return what_did_not_count(game.not_counted, language, in_part=game.change is not None)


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
