"""The last screen of a table: places, rating changes, and what to do next."""

from collections.abc import Sequence
from dataclasses import dataclass

from ladder.endings import MatchEnded
from ladder.matches.models import Departure, EndReason, Kind, Status
from ladder.matches.views import MatchView, SeatView
from ladder.ratings.changes import RatingChange
from ladder.timeouts import TIMEOUTS_TO_REMOVE
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Keyboard, Screen, rows_of
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.table.buttons.actions import Rematch, SendRecord
from tgbot.table.buttons.joining import AnotherMatch, OfferRematch, RematchDuel, SitAgain, call_me
from tgbot.table.buttons.review import review_button
from tgbot.table.buttons.solo import OpenSolo
from tgbot.table.screens.board import points
from tgbot.table.screens.ending.arena import arena_ending
from tgbot.table.screens.lesson import after_lesson, next_steps
from tgbot.wording.exclusions import why_not_counted
from tgbot.wording.names import heading, language_at, place_sign, seat_names
from tgbot.wording.season_points import season_points
from tgbot.wording.sharing import Shared, share_button
from tgbot.wording.story import story

_EXPLANATIONS = {
    EndReason.TIME_CAP: phrase("Time was up, so the fewest cards win."),
    EndReason.WALKOVER: phrase("Only one player was left."),
    EndReason.DESERTED: phrase("The rest stopped playing, so their cards decide their places."),
    EndReason.ABANDONED: phrase("Nobody was playing any more, so this game is void."),
    EndReason.NOT_RESUMED: phrase(
        "Not everyone came back after the interruption, so this game is void."
    ),
    EndReason.STOPPED: phrase("The game was stopped and is void."),
    EndReason.DAMAGED: phrase("My data for this game was damaged, so it is void."),
    EndReason.EXPIRED: phrase("Nobody started the game, so the lobby has closed."),
    EndReason.CLOSED: phrase("The lobby is closed."),
}
_IN_A_SERIES = {
    EndReason.TIME_CAP: phrase("Time was up, so the cards still held were added to the points."),
    EndReason.DESERTED: phrase("The rest stopped playing, so their points decide their places."),
}
_DEPARTURES = {
    Departure.RESIGNED: phrase("resigned"),
    Departure.REMOVED: phrase("timed out"),
    Departure.EXPELLED: phrase("removed from the group"),
    Departure.KICKED: phrase("taken out by an admin"),
    Departure.FORFEITED: phrase("forfeits for removing an opponent from the group"),
}


@dataclass(frozen=True)
class Result:
    """The parts of an ending, which the chat and the live table lay out each in their own way."""

    explanation: str | None
    verdict: str | None
    places: list[tuple[SeatView, list[str]]]
    """From the first on. The facts of each begin with its name."""
    remarks: str
    keyboard: Keyboard


def result_of(ended: MatchEnded, language: Language, viewer: int | None = None) -> Result:
    """`viewer` is the id of the one player who will read it."""
    match, names = ended.match, seat_names(ended.match, language)
    sentence = _explanation(match)
    explanation = language.say(sentence) if sentence else None
    if match.game is None:
        was_missed = match.ending is EndReason.EXPIRED
        return Result(explanation, None, [], "", [_call_me(match, language)] if was_missed else ())
    verdict, places, remarks = None, [], list[str | None]()
    if match.status is Status.FINISHED:
        ranked = sorted(match.seats, key=lambda seat: seat.place or 0)
        verdict = "🏆 " + _verdict([names[s.number] for s in ranked if s.place == 1], language)
        places = [(s, _facts(match, s, names[s.number], ended.changes, language)) for s in ranked]
        remarks += [
            language.say("Fewer points are better.") if _goes_by_points(match) else None,
            season_points(match, ended.season_points, names, language),
            after_lesson(match, language),
        ]
    remarks.append(_removals(match, names, language))
    remarks.append(why_not_counted(ended.exclusions, names, language))
    keyboard: Keyboard = _buttons(match, _share(match, viewer, language), language)
    if after := ended.arena_of(viewer):
        arena = arena_ending(after, match.id, language)
        remarks.append(arena.text)
        keyboard = [*arena.keyboard, *keyboard]
    return Result(explanation, verdict, places, paragraphs(*remarks), keyboard)


def ending(
    ended: MatchEnded, language: Language, *, in_private: bool, viewer: int | None = None
) -> Screen:
    match, language = ended.match, language_at(ended.match, language)
    result, last_moves = result_of(ended, language, viewer), None
    # A walkover's last event is the leaving, which the places tell more exactly.
    if match.game and result.verdict and match.ending is not EndReason.WALKOVER:
        last_moves = story(match.game, seat_names(match, language), language)
    text = paragraphs(
        heading(match, language, away_from_group=in_private),
        result.explanation,
        last_moves,
        result.verdict and bold(result.verdict),
        lines(*(join(" · ", facts) for _, facts in result.places)),
        result.remarks,
    )
    return Screen(text, result.keyboard)


def _explanation(match: MatchView) -> str | None:
    if match.ending is None:
        return None
    if match.ending is EndReason.TIME_CAP and match.best_of > 1:
        return phrase("Time ran out in the last game.")
    in_a_series = _IN_A_SERIES.get(match.ending) if match.rules.series_to else None
    return in_a_series or _EXPLANATIONS.get(match.ending)


def _goes_by_points(match: MatchView) -> bool:
    """A single hand is scored too, but there the cards left decide."""
    is_series = bool(match.rules.series_to) and match.best_of == 1
    return is_series and match.ending is not EndReason.WALKOVER


def _removals(match: MatchView, names: Sequence[str], language: Language) -> str | None:
    told = (
        language.count(
            "{name}: removed after missing {n} turn in a row.",
            "{name}: removed after missing {n} turns in a row.",
            TIMEOUTS_TO_REMOVE,
            name=names[seat.number],
        )
        for seat in match.seats
        if seat.departure is Departure.REMOVED
    )
    return lines(*told) or None


def _verdict(winners: list[str], language: Language) -> str:
    if len(winners) == 1:
        return language.say("{name} wins!", name=winners[0])
    return language.say("First place is shared.")


def _facts(
    match: MatchView,
    seat: SeatView,
    name: str,
    changes: Sequence[RatingChange],
    language: Language,
) -> list[str]:
    facts = [f"{place_sign(seat.place or 0)} {name}"]
    if seat.departure in _DEPARTURES:
        facts.append(language.say(_DEPARTURES[seat.departure]))
    elif match.best_of > 1 and match.ending is not EndReason.WALKOVER:
        facts.append(language.count("{n} win", "{n} wins", seat.wins))
    elif match.game and _goes_by_points(match):
        facts.append(points(match.game.totals[seat.number], language))
    elif match.game and match.ending is not EndReason.WALKOVER:
        cards = match.game.counts[seat.number]
        facts += [language.count("{n} card", "{n} cards", cards)] if cards else []
    for change in changes:
        if seat.person and change.player_id == seat.person.id:
            facts.append(f"{round(change.after)} ({change.shown:+d})".replace("-", "−"))
    return facts


def _share(match: MatchView, viewer: int | None, language: Language) -> list[Button]:
    is_own_result = viewer and match.seat_of(viewer) and match.status is Status.FINISHED
    if not is_own_result or match.is_lesson:
        return []
    return [share_button(Shared.RESULT, match.id, language)]


def _buttons(match: MatchView, share: list[Button], language: Language) -> Keyboard:
    say = language.say
    row, record = [review_button(match.id, language)], Button(say("Record"), SendRecord(match.id))
    if rematch := _rematch(match):
        row.insert(0, Button(say("Rematch"), rematch, "primary"))
    if match.kind is Kind.RANKED:
        return [[*row, *share], [Button(say("Another match"), AnotherMatch()), record]]
    if match.kind is Kind.SOLO:
        again = OpenSolo(match.rules.name, in_place=False)
        return [[Button(say("Next solo game"), again, "primary")], [*row, *share, record]]
    change = Button(say("Change the game"), Rematch(match.id, in_lobby=True))
    if match.kind is Kind.PRACTICE:
        return [*next_steps(match, language), [*row, *share], [change, record]]
    call = _call_me(match, language)
    return [[*row, *share], [*call, record]] if call else rows_of([*row, *share, record], 3)


def _rematch(match: MatchView) -> Action | None:
    if match.kind in (Kind.GROUP, Kind.PRACTICE):
        return Rematch(match.id, in_lobby=False)
    if match.kind in (Kind.CHALLENGE, Kind.RANKED):
        return RematchDuel(match.id) if match.group else OfferRematch(match.id)
    return SitAgain(match.id) if match.kind is Kind.FRIENDLY else None


def _call_me(match: MatchView, language: Language) -> list[Button]:
    is_groups = match.kind is not Kind.TOURNAMENT or match.has_board
    return [call_me(match.group.id, language)] if match.group and is_groups else []
