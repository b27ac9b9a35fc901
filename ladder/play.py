"""One move from start to finish, each in the caller's one transaction."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from sqlmodel import Session

from core import choices
from core.cards import Cards
from core.computer import Level
from core.game import end_by_time_cap, timeout_moves
from core.moves import CALL, PASS, RESIGN, Catch, TurnMove
from core.views import player_view
from ladder.matches import lobby, outcome, queries
from ladder.matches.durations import CATCH_GRACE
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Cause, Departure, EndReason, Match, Refusal, Seat, Status
from ladder.matches.views import MatchView
from ladder.ranked import conduct
from ladder.ratings import results
from ladder.ratings.changes import RatingChange, changes_of
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import results as tournament_results

TIMEOUTS_TO_REMOVE = 3


class Due(Enum):
    NUDGE = auto()
    COMPUTER = auto()


@dataclass(frozen=True)
class Moved:
    drawn: Cards
    may_play_drawn: bool


@dataclass(frozen=True)
class MatchEnded:
    """All that the last screen of a match shows."""

    match: MatchView
    changes: list[RatingChange]
    commitments: tuple[str, ...] = ()
    """The hash of each game's deal, in order."""


def move(tx: Transaction, match_id: int, player_id: int, turn: int, move: TurnMove) -> Moved:
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.playing_seat(player_id)
    if turn != loaded.match.turn:
        raise RefusedError(Refusal.OUTDATED)
    before = loaded.game.state
    seat.timeouts = 0
    seat.moves += before.drawn is None
    loaded.apply(seat, move, Cause.PLAYER, tx.now)
    after = loaded.game.state
    drawn = Counter(after.hands[seat.number]) - Counter(before.hands[seat.number])
    if after.drawn and not choices.next_cards(player_view(loaded.game, seat.number)):
        loaded.apply(seat, PASS, Cause.NO_CHOICE, tx.now)
    moved = Moved(
        tuple(drawn.elements()) if after.hand_number == before.hand_number else (),
        may_play_drawn=loaded.game.state.drawn is not None,
    )
    _follow_up_and_save(tx, loaded)
    return moved


def computer_move(tx: Transaction, match_id: int, turn: int, move: TurnMove) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    if loaded.match.status is not Status.PLAYING or turn != loaded.match.turn:
        return
    seat = loaded.mover
    while seat.level is not Level.EASY and (target := _catchable(tx, loaded, seat)):
        loaded.apply(seat, Catch(target.number), Cause.COMPUTER, tx.now)
    loaded.apply(seat, move, Cause.COMPUTER, tx.now)
    _follow_up_and_save(tx, loaded)


def call_or_catch(tx: Transaction, match_id: int, player_id: int) -> int | None:
    """The Makaó button: call for oneself, or else catch. Returns the seat that it met, if any."""
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.playing_seat(player_id)
    if player_view(loaded.game, seat.number).exposed:
        target = seat
        loaded.apply(seat, CALL, Cause.PLAYER, tx.now)
    elif caught := _catchable(tx, loaded, seat):
        target = caught
        loaded.apply(seat, Catch(caught.number), Cause.PLAYER, tx.now)
    else:
        return None
    _follow_up_and_save(tx, loaded)
    return target.number


def leave(tx: Transaction, match_id: int, player_id: int) -> None:
    """Give up a seat in the lobby, or resign after the deal."""
    loaded = LoadedMatch.load(tx.session, match_id)
    if loaded.match.status is Status.LOBBY:
        lobby.leave(tx, match_id, player_id)
    else:
        _resign(tx, loaded, loaded.playing_seat(player_id))


def hand_over(tx: Transaction, match_id: int, player_id: int) -> None:
    """Leave an unrated game, and let a computer play the seat."""
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.playing_seat(player_id)
    if not loaded.view().allows_takeover:
        raise RefusedError(Refusal.NO_TAKEOVER)
    seat.level, seat.departure, seat.timeouts = Level.MEDIUM, Departure.REPLACED, 0
    loaded.log(Cause.TAKEOVER, tx.now, seat)
    _follow_up_and_save(tx, loaded)


def stop(tx: Transaction, match_id: int, player_id: int | None, *, is_admin: bool) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    match = loaded.match
    if match.ended_at:
        raise RefusedError(Refusal.MATCH_OVER)
    is_dealt = match.status is Status.PLAYING
    if player_id and is_dealt and match.rated and loaded.seat_of(player_id):
        _resign(tx, loaded, loaded.playing_seat(player_id))
    elif is_admin or (player_id and player_id == match.host_id):
        loaded.close(Status.VOID, EndReason.STOPPED if is_dealt else EndReason.CLOSED, tx.now)
        _save(tx, loaded)
    else:
        raise RefusedError(Refusal.MAY_NOT_STOP)


def wake(tx: Transaction, match_id: int) -> Due | None:
    """Do what is due, and return what is left for the caller to do."""
    loaded = LoadedMatch.load(tx.session, match_id)
    match = loaded.match
    if match.wake_at is None or match.wake_at > tx.now:
        return None
    if match.status is Status.LOBBY:
        loaded.close(Status.VOID, EndReason.EXPIRED, tx.now)
        loaded.save(tx, is_broadcast=True)
    elif match.cap_at and match.cap_at <= tx.now:
        _settle_by_cards(tx, loaded, EndReason.TIME_CAP)
    elif loaded.mover.level:
        tx.changed(loaded.update())
        return Due.COMPUTER
    elif match.deadline and match.deadline > tx.now:
        match.nudge_at = None
        loaded.save(tx, is_broadcast=True)
        return Due.NUDGE
    else:
        _time_out(tx, loaded)
    return None


def endings_owed(session: Session) -> list[MatchEnded]:
    return [_ended(session, match) for match in queries.with_ending_owed(session)]


def ending_shown(tx: Transaction, match_id: int) -> None:
    tx.session.get_one(Match, match_id).ending_owed = False


def _time_out(tx: Transaction, loaded: LoadedMatch) -> None:
    seat = loaded.mover
    seat.timeouts += 1
    is_removed = seat.timeouts >= TIMEOUTS_TO_REMOVE
    if _is_deserted(loaded.people_still_in):
        _abandon(tx, loaded)
        return
    if is_removed:
        seat.departure = Departure.REMOVED
    for forced in (RESIGN,) if is_removed else timeout_moves(loaded.game):
        loaded.apply(seat, forced, Cause.TIMEOUT, tx.now)
    _follow_up_and_save(tx, loaded, is_broadcast=True)


def _is_deserted(people: list[Seat]) -> bool:
    """The fewer they are, the more turns each must have missed: one lapse must not void a game."""
    misses = TIMEOUTS_TO_REMOVE if len(people) == 1 else 2 if len(people) < 4 else 1
    return all(seat.timeouts >= misses for seat in people)


def _abandon(tx: Transaction, loaded: LoadedMatch) -> None:
    """Everyone left is timing out. That is void, unless it would rob somebody who has gone out."""
    if 1 in loaded.game.places:
        _settle_by_cards(tx, loaded, EndReason.DESERTED)
    else:
        loaded.close(Status.VOID, EndReason.ABANDONED, tx.now)
        _save(tx, loaded, is_broadcast=True)


def _settle_by_cards(tx: Transaction, loaded: LoadedMatch, ending: EndReason) -> None:
    loaded.replace_game(end_by_time_cap(loaded.game))
    loaded.log(Cause.TIME_CAP, tx.now)
    outcome.follow_up(tx, loaded, ending)
    _save(tx, loaded, is_broadcast=True)


def _resign(tx: Transaction, loaded: LoadedMatch, seat: Seat) -> None:
    seat.departure = Departure.RESIGNED
    loaded.apply(seat, RESIGN, Cause.PLAYER, tx.now)
    _follow_up_and_save(tx, loaded)


def _catchable(tx: Transaction, loaded: LoadedMatch, catcher: Seat) -> Seat | None:
    for seat in loaded.seats:
        had_time = seat.exposed_at and tx.now - seat.exposed_at >= CATCH_GRACE
        if seat is not catcher and had_time and player_view(loaded.game, seat.number).exposed:
            return seat
    return None


def _ended(session: Session, match: MatchView) -> MatchEnded:
    changes = changes_of(session, match.id) if match.rated else []
    return MatchEnded(match, changes, queries.commitments(session, match.id))


def _follow_up_and_save(
    tx: Transaction, loaded: LoadedMatch, *, is_broadcast: bool = False
) -> None:
    outcome.follow_up(tx, loaded)
    _save(tx, loaded, is_broadcast=is_broadcast)


def _save(tx: Transaction, loaded: LoadedMatch, *, is_broadcast: bool = False) -> None:
    match = loaded.save(tx, is_broadcast=is_broadcast).match
    if match.is_over and match.game:
        _hand_over_result(tx, match)


def _hand_over_result(tx: Transaction, match: MatchView) -> None:
    """A dealt match is finished or void. This runs once, in the transaction that ended it."""
    results.record(tx, match)
    tx.changed(_ended(tx.session, match))
    conduct.note_result(tx, match)
    tournament_results.record(tx, match)
