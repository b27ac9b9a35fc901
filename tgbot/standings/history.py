"""A page of someone's past games, all of them or those with one rival."""

from functools import partial

from ladder.ratings.history import HeadToHead, History
from tgbot.delivery.screens import Screen, pager, rows_of
from tgbot.language import Language
from tgbot.language.text import bold, lines, paragraphs, told_apart
from tgbot.moderation.result_actions import admins_button
from tgbot.standings.actions import ShowHistory
from tgbot.table.buttons.review import review_button
from tgbot.wording.past_games import game_entry


def history_screen(history: History, language: Language, *, in_group: bool) -> Screen:
    say, duel = language.say, history.head_to_head
    member_id = duel.rival_id if duel else history.player_id
    for_admins = [admins_button(member_id, language)] if in_group else []
    if duel and not duel.have_met:
        # Without names: a forged button can ask about any player.
        return Screen(never_met(language, in_group=in_group), [for_admins])
    if duel:
        heading = head_to_head(history.name, duel, language)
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
    return Screen(paragraphs(heading, *games), [*rows_of(reviews, 2), buttons, for_admins])


def never_met(language: Language, *, in_group: bool) -> str:
    if in_group:
        return language.say("You two have not played each other in this group yet.")
    return language.say("You two have not played each other yet.")


def head_to_head(name: str | None, duel: HeadToHead, language: Language) -> str:
    own, rivals = told_apart([language.name(name), language.name(duel.name)])
    return lines(
        bold(f"⚔️ {own} {duel.ahead} : {duel.behind} {rivals}"),
        language.say("How often each finished ahead of the other."),
        language.say("Shared places: {n}", n=duel.level) if duel.level else None,
    )
