"""The table as everybody sees it."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from core.cards import Cards
from core.history import Event, NewHand, Played
from core.views import PublicView
from ladder.matches.models import Departure, Status
from ladder.matches.views import MatchView, SeatView
from tgbot.language import Language
from tgbot.language.text import join, lines, plain
from tgbot.live.motion import events_since, motion_of
from tgbot.live.parts import Json, dumps, milliseconds, rich
from tgbot.matches.running_match import RunningMatch
from tgbot.pictures.pending import pending_key
from tgbot.table.screens import board
from tgbot.wording import situation
from tgbot.wording.names import LEVEL_NAMES, heading, place_sign, seat_names
from tgbot.wording.story import story

_PILE_SHOWN, _LONGEST_PLAY_SHOWN = 3, 6
_Texts = dict[tuple[Language, str | None], str]


class PublicTables:
    """Builds and serialises each change of a match once for each language."""

    def __init__(self) -> None:
        self._newest = WeakKeyDictionary[RunningMatch, tuple[MatchView, _Texts]]()

    def text(self, running: RunningMatch, language: Language, old_log: str | None) -> str:
        match, known = running.match, self._newest.get(running)
        if known is None or known[0] is not match:
            known = self._newest[running] = match, {}
        texts, key = known[1], (language, old_log)
        if key not in texts:
            events = events_since(old_log, match.game.log) if match.game else ()
            texts[key] = dumps(public_table(match, language, events))
        return texts[key]


def public_table(match: MatchView, language: Language, events: Sequence[Event] = ()) -> Json:
    """Hands are face up wherever `match.game` has them open."""
    names, game = seat_names(match, language), match.game
    table: Json = {"id": match.id, "title": plain(heading(match, language))}
    if game is None:
        seats = [_waiting(match, seat, names[seat.number], language) for seat in match.seats]
        return table | {"seats": seats}
    return table | {
        "seats": [_playing(match, game, s, names[s.number], language) for s in match.seats],
        "game": _game(match, game, names, events, language),
    }


def codes(cards: Cards) -> list[str]:
    return [card.code for card in cards]


def _game(
    match: MatchView,
    view: PublicView,
    names: Sequence[str],
    events: Sequence[Event],
    language: Language,
) -> Json:
    is_on = match.status is Status.PLAYING and not view.over
    last = next((e for e in reversed(view.history) if isinstance(e, Played | NewHand)), None)
    fresh = min(len(last.play.cards), _LONGEST_PLAY_SHOWN) if isinstance(last, Played) else 1
    timed_out = {seat.number for seat in match.seats if seat.departure is Departure.REMOVED}
    game: Json = {
        "stock": view.stock_size,
        "pile": codes(view.pile[-(fresh + _PILE_SHOWN - 1) :]),
        "laid": len(view.pile),
        "fresh": fresh,
        "story": plain(story(view, names, language, most=2, timed_out=timed_out) or ""),
        "events": [motion for event in events if (motion := motion_of(event))],
    }
    if view.open_stock is not None:
        game["openStock"] = codes(view.open_stock)
    if any(isinstance(event, NewHand) for event in events):
        scores = board.score_sheet(view, names, language)
        game["news"] = rich(scores or board.games_won(match, view, names, language))
    if is_on:
        game |= _turn(match, view, language)
    return game


def _turn(match: MatchView, view: PublicView, language: Language) -> Json:
    pending = lines(situation.what_to_play(view, language), situation.won_turns(view, language))
    turn: Json = {"mover": view.turn, "line": plain(pending)}
    if view.places.count(None) > 2:
        turn["direction"] = view.direction
    if token := situation.token_of(view, language):
        turn["token"] = pending_key(token)
    if progress := board.progress(match, view, language):
        turn["progress"] = rich(join(" · ", progress))
    clock, mover = match.clock, match.mover
    if clock and mover and not mover.level and not match.adjourned_until:
        turn["clock"] = {
            "length": round(clock.length.total_seconds() * 1000),
            "left": round(clock.left.total_seconds() * 1000),
            "since": milliseconds(clock.since) if clock.is_running else None,
        }
    return turn


def _waiting(match: MatchView, seat: SeatView, name: str, language: Language) -> Json:
    is_host = seat.person and seat.person.id == match.host_id
    say = language.say
    note = say(LEVEL_NAMES[seat.level]) if seat.level else say("host") if is_host else ""
    return {"name": name, "note": note}


def _playing(
    match: MatchView, view: PublicView, seat: SeatView, name: str, language: Language
) -> Json:
    number, count = seat.number, view.counts[seat.number]
    shown: Json = {"name": name}
    if seat.departure is Departure.REMOVED:
        return shown | {"out": "💤", "note": language.say("timed out")}
    if number in view.resigned:
        return shown | {"out": "🏳", "note": language.say("left the game")}
    if place := seat.place or view.places[number]:
        shown["out"] = place_sign(place)
    elif notes := board.seat_notes(match, view, seat, language):
        shown |= {"note": " · ".join(notes), "called": number in view.called}
    if count:
        shown |= {"count": count, "holds": language.count("{n} card", "{n} cards", count)}
    if seat.rating is not None:
        shown["rating"] = seat.rating
    if view.open_hands:
        shown["open"] = codes(view.rules.deck.sort(view.open_hands[number]))
    return shown
