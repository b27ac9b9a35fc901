"""The bodies of what a league writes to each of its players."""

from datetime import datetime
from typing import Any

from ladder.tournaments.formats.format import NoGame
from ladder.tournaments.league.news import Unplayed
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, phrase
from tgbot.language.text import bold, italic, join, lines, paragraphs
from tgbot.table.buttons.fixtures import ready_to_play
from tgbot.tournaments.actions import ShowTournament
from tgbot.tournaments.announcement import withdraw_button
from tgbot.wording.leagues import HOW_TO_PLAY, how_a_league_works
from tgbot.wording.whereabouts import fixture_due

_Facts = dict[str, Any]
_LAST_ROUND = {
    Unplayed.WON: phrase("Your last fixture was not played. You get the point for offering."),
    Unplayed.LOST: phrase(
        "Your last fixture was not played. Your opponent gets the point for offering."
    ),
    Unplayed.NOBODY: phrase("Your last fixture was not played, and nobody scores."),
}
_NO_GAME = {
    NoGame.WALKOVER: phrase(
        "Your opponent is out of the tournament, so you win this round by walkover."
    ),
    NoGame.BYE: phrase("You have no opponent this round, and get a point for it."),
}
_MOVES = {
    -1: phrase("You go up a division in the next league."),
    1: phrase("You go down a division in the next league, unless a place falls free."),
}
_DRIFTED_OFF = phrase(
    "You have let two fixtures go by, so I send you no more until you play or offer to. "
    "/table shows each round’s."
)


def fixture(facts: _Facts, language: Language) -> Screen:
    say = language.say
    last = say(_LAST_ROUND[facts["last"]]) if facts["last"] else None
    text: str
    if "rival" in facts:
        text, rows = bold(_due(facts, language)), _buttons(facts, language)
    else:
        why = _NO_GAME.get(facts["why"], phrase("You have no game this round."))
        text, rows = say(why), [[_standings_button(facts, language)]]
    if facts["round"] == 1 and "rival" in facts:
        rules = italic(how_a_league_works(facts["zone"], language))
        text = paragraphs(lines(text, say(HOW_TO_PLAY)), rules)
    if facts["has_drifted_off"]:
        text = paragraphs(text, say(_DRIFTED_OFF))
        rows.append([withdraw_button(facts["tournament"], language)])
    return Screen(paragraphs(last, text), rows)


def reminder(facts: _Facts, language: Language) -> Screen:
    say = language.say
    stake = say("As things stand, nobody scores if it is not played.")
    if facts["is_behind"]:
        stake = say(
            "As things stand, your opponent gets the point if it is not played. "
            "An offer of your own prevents that."
        )
    text = lines(join(" ", ["🔔", bold(_due(facts, language))]), stake)
    return Screen(text, _buttons(facts, language))


def walkover(facts: _Facts, language: Language) -> Screen:
    return Screen(language.say(_NO_GAME[NoGame.WALKOVER]), [[_standings_button(facts, language)]])


def place_in_division(facts: _Facts, language: Language) -> str:
    place = language.say(
        "Your place: {place} of {n} in division {division}.",
        place=facts["place"],
        n=facts["entrants"],
        division=facts["division"],
    )
    moves = _MOVES.get(facts["moves"]) if "next" in facts else None
    return lines(place, language.say(moves) if moves else None)


def _due(facts: _Facts, language: Language) -> str:
    closes_at = datetime.fromisoformat(facts["closes"])
    return fixture_due(language.name(facts["rival"]), closes_at, language)


def _buttons(facts: _Facts, language: Language) -> list[list[Button]]:
    play = ready_to_play(facts["tournament"], facts["round"], language)
    return [[play, _standings_button(facts, language)]]


def _standings_button(facts: _Facts, language: Language) -> Button:
    return Button(language.say("Standings"), ShowTournament(facts["tournament"]))
