"""The last screen of a table: places, rating changes, and what to do next."""

from collections.abc import Sequence

from ladder.matches.models import Departure, EndReason, Kind, Status
from ladder.matches.views import MatchView, SeatView
from ladder.ratings.changes import RatingChange
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.table.actions import Rematch, SendRecord
from tgbot.table.board import deal_hash, points
from tgbot.wording.names import heading, place_sign, seat_names
from tgbot.wording.story import story

_EXPLANATIONS = {
    EndReason.TIME_CAP: phrase("Time was up, so the fewest cards win."),
    EndReason.DESERTED: phrase("The rest stopped playing, so their cards decide their places."),
    EndReason.ABANDONED: phrase("Nobody was playing any more, so this game is void."),
    EndReason.STOPPED: phrase("The game was stopped and is void."),
    EndReason.EXPIRED: phrase("Nobody started the game, so the lobby has closed."),
    EndReason.CLOSED: phrase("The lobby is closed."),
}
_DEPARTURES = {
    Departure.RESIGNED: phrase("resigned"),
    Departure.REMOVED: phrase("timed out"),
}
_WITH_REMATCH = (Kind.GROUP, Kind.CHALLENGE, Kind.PRACTICE)


def ending(
    match: MatchView, changes: Sequence[RatingChange], language: Language, *, in_private: bool
) -> Screen:
    names = seat_names(match, language)
    explanation = match.ending and _EXPLANATIONS.get(match.ending)
    parts = [
        heading(match, language, away_from_group=in_private),
        language.say(explanation) if explanation else None,
    ]
    if match.game is None:
        return Screen(paragraphs(*parts))
    if match.status is Status.FINISHED:
        ranked = sorted(match.seats, key=lambda seat: seat.place or 0)
        winners = [names[seat.number] for seat in ranked if seat.place == 1]
        parts += [
            story(match.game, names, language),
            bold("🏆 " + _verdict(winners, language)),
            lines(*(_row(match, seat, names[seat.number], changes, language) for seat in ranked)),
        ]
    if match.kind is Kind.RANKED:
        parts.append(language.say("/ranked finds your next match."))
    return Screen(paragraphs(*parts, deal_hash(match)), _buttons(match, language))


def _verdict(winners: list[str], language: Language) -> str:
    if len(winners) == 1:
        return language.say("{name} wins!", name=winners[0])
    return language.say("First place is shared.")


def _row(
    match: MatchView,
    seat: SeatView,
    name: str,
    changes: Sequence[RatingChange],
    language: Language,
) -> str:
    facts = [f"{place_sign(seat.place or 0)} {name}"]
    if seat.departure in _DEPARTURES:
        facts.append(language.say(_DEPARTURES[seat.departure]))
    elif match.best_of > 1:
        facts.append(language.count("{n} win", "{n} wins", seat.wins))
    elif match.game and match.game.scores:
        facts.append(points(match.game.totals[seat.number], language))
    elif match.game and (cards := match.game.counts[seat.number]):
        facts.append(language.count("{n} card", "{n} cards", cards))
    for change in changes:
        if seat.person and change.player_id == seat.person.id:
            facts.append(f"{round(change.after)} ({change.shown:+d})".replace("-", "−"))
    return join(" · ", facts)


def _buttons(match: MatchView, language: Language) -> list[list[Button]]:
    say = language.say
    row = [Button(say("Record"), SendRecord(match.id))]
    if match.kind in _WITH_REMATCH:
        row.insert(0, Button(say("Rematch"), Rematch(match.id, in_lobby=False), "primary"))
    change = Button(say("Change the game"), Rematch(match.id, in_lobby=True))
    return [row, [change] if match.kind is Kind.PRACTICE else []]
