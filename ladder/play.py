"""One move from start to finish, each in the caller's one transaction."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from sqlmodel import Session

from core import choices
from core.cards import Cards
from core.computer import Level
from core.moves import CALL, PASS, RESIGN, Catch, TurnMove
from core.series import end_by_time_cap, timeout_moves
from core.views import player_view
from ladder.database import Transaction
from ladder.matches import lobby, outcome, queries
from ladder.matches.models import Cause, Departure, Ending, Match, Refusal, Seat, Status
from ladder.matches.sitting import Sitting
from ladder.matches.timing import CATCH_GRACE
from ladder.matches.views import MatchView
from ladder.ranked import conduct
from ladder.ratings import results
from ladder.ratings.changes import RatingChange, changes_of
from ladder.refusal import RefusedError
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
class Finale:
    """All that the last screen of a match shows."""

    match: MatchView
    changes: list[RatingChange]


def move(tx: Transaction, match_id: int, player_id: int, turn: int, move: TurnMove) -> Moved:
    sitting = Sitting.load(tx.session, match_id)
    seat = sitting.playing_seat(player_id)
    if turn != sitting.match.turn:
        raise RefusedError(Refusal.OUTDATED)
    before = sitting.game.state
    seat.timeouts = 0
    seat.moves += before.drawn is None
    sitting.apply(seat, move, Cause.PLAYER, tx.now)
    after = sitting.game.state
    drawn = Counter(after.hands[seat.number]) - Counter(before.hands[seat.number])
    if after.drawn and not choices.next_cards(player_view(sitting.game, seat.number)):
        sitting.apply(seat, PASS, Cause.NO_CHOICE, tx.now)
    moved = Moved(
        tuple(drawn.elements()) if after.hand_number == before.hand_number else (),
        may_play_drawn=sitting.game.state.drawn is not None,
    )
    _follow_up_and_save(tx, sitting)
    return moved


def computer_move(tx: Transaction, match_id: int, turn: int, move: TurnMove) -> None:
    sitting = Sitting.load(tx.session, match_id)
    if sitting.match.status is not Status.PLAYING or turn != sitting.match.turn:
        return
    seat = sitting.mover
    while seat.level is not Level.EASY and (target := _catchable(tx, sitting, seat)):
        sitting.apply(seat, Catch(target.number), Cause.COMPUTER, tx.now)
    sitting.apply(seat, move, Cause.COMPUTER, tx.now)
    _follow_up_and_save(tx, sitting)


def shout(tx: Transaction, match_id: int, player_id: int) -> int | None:
    """The Makaó button: call for oneself, or else catch. Returns the seat that it met, if any."""
    sitting = Sitting.load(tx.session, match_id)
    seat = sitting.playing_seat(player_id)
    if player_view(sitting.game, seat.number).exposed:
        target = seat
        sitting.apply(seat, CALL, Cause.PLAYER, tx.now)
    elif caught := _catchable(tx, sitting, seat):
        target = caught
        sitting.apply(seat, Catch(caught.number), Cause.PLAYER, tx.now)
    else:
        return None
    _follow_up_and_save(tx, sitting)
    return target.number


def leave(tx: Transaction, match_id: int, player_id: int) -> None:
    """Give up a seat in the lobby, or resign after the deal."""
    sitting = Sitting.load(tx.session, match_id)
    if sitting.match.status is Status.LOBBY:
        lobby.leave(tx, match_id, player_id)
    else:
        _resign(tx, sitting, sitting.playing_seat(player_id))


def hand_over(tx: Transaction, match_id: int, player_id: int) -> None:
    """Leave an unrated game, and let a computer play the seat."""
    sitting = Sitting.load(tx.session, match_id)
    seat = sitting.playing_seat(player_id)
    if not sitting.view().allows_takeover:
        raise RefusedError(Refusal.NO_TAKEOVER)
    seat.level, seat.departure, seat.timeouts = Level.MEDIUM, Departure.REPLACED, 0
    sitting.log(Cause.TAKEOVER, tx.now, seat)
    _follow_up_and_save(tx, sitting)


def stop(tx: Transaction, match_id: int, player_id: int | None, *, is_admin: bool) -> None:
    sitting = Sitting.load(tx.session, match_id)
    match = sitting.match
    if match.ended_at:
        raise RefusedError(Refusal.MATCH_OVER)
    is_dealt = match.status is Status.PLAYING
    if player_id and is_dealt and match.rated and sitting.seat_of(player_id):
        _resign(tx, sitting, sitting.playing_seat(player_id))
    elif is_admin or (player_id and player_id == match.host_id):
        sitting.close(Status.VOID, Ending.STOPPED if is_dealt else Ending.CLOSED, tx.now)
        _save(tx, sitting)
    else:
        raise RefusedError(Refusal.MAY_NOT_STOP)


def wake(tx: Transaction, match_id: int) -> Due | None:
    """Do what is due, and return what is left for the caller to do."""
    sitting = Sitting.load(tx.session, match_id)
    match = sitting.match
    if match.wake_at is None or match.wake_at > tx.now:
        return None
    if match.status is Status.LOBBY:
        sitting.close(Status.VOID, Ending.EXPIRED, tx.now)
        sitting.save(tx, is_broadcast=True)
    elif match.cap_at and match.cap_at <= tx.now:
        _settle_by_cards(tx, sitting, Ending.TIME_CAP)
    elif sitting.mover.level:
        tx.changed(sitting.update())
        return Due.COMPUTER
    elif match.deadline and match.deadline > tx.now:
        match.nudge_at = None
        sitting.save(tx, is_broadcast=True)
        return Due.NUDGE
    else:
        _time_out(tx, sitting)
    return None


def finales_owed(session: Session) -> list[Finale]:
    return [_finale(session, match) for match in queries.with_ending_owed(session)]


def ending_shown(tx: Transaction, match_id: int) -> None:
    tx.session.get_one(Match, match_id).ending_owed = False


def _time_out(tx: Transaction, sitting: Sitting) -> None:
    seat = sitting.mover
    seat.timeouts += 1
    is_removed = seat.timeouts >= TIMEOUTS_TO_REMOVE
    if _is_deserted(sitting.people_still_in):
        _abandon(tx, sitting)
        return
    if is_removed:
        seat.departure = Departure.REMOVED
    for forced in (RESIGN,) if is_removed else timeout_moves(sitting.game):
        sitting.apply(seat, forced, Cause.TIMEOUT, tx.now)
    _follow_up_and_save(tx, sitting, is_broadcast=True)


def _is_deserted(people: list[Seat]) -> bool:
    """The fewer they are, the more turns each must have missed: one lapse must not void a game."""
    misses = TIMEOUTS_TO_REMOVE if len(people) == 1 else 2 if len(people) < 4 else 1
    return all(seat.timeouts >= misses for seat in people)


def _abandon(tx: Transaction, sitting: Sitting) -> None:
    """Everyone left is timing out. That is void, unless it would rob somebody who has gone out."""
    if 1 in sitting.game.places:
        _settle_by_cards(tx, sitting, Ending.DESERTED)
    else:
        sitting.close(Status.VOID, Ending.ABANDONED, tx.now)
        _save(tx, sitting, is_broadcast=True)


def _settle_by_cards(tx: Transaction, sitting: Sitting, ending: Ending) -> None:
    sitting.replace_game(end_by_time_cap(sitting.game))
    sitting.log(Cause.TIME_CAP, tx.now)
    outcome.follow_up(tx, sitting, ending)
    _save(tx, sitting, is_broadcast=True)


def _resign(tx: Transaction, sitting: Sitting, seat: Seat) -> None:
    seat.departure = Departure.RESIGNED
    sitting.apply(seat, RESIGN, Cause.PLAYER, tx.now)
    _follow_up_and_save(tx, sitting)


def _catchable(tx: Transaction, sitting: Sitting, catcher: Seat) -> Seat | None:
    for seat in sitting.seats:
        had_time = seat.exposed_at and tx.now - seat.exposed_at >= CATCH_GRACE
        if seat is not catcher and had_time and player_view(sitting.game, seat.number).exposed:
            return seat
    return None


def _finale(session: Session, match: MatchView) -> Finale:
    return Finale(match, changes_of(session, match.id) if match.rated else [])


def _follow_up_and_save(tx: Transaction, sitting: Sitting, *, is_broadcast: bool = False) -> None:
    outcome.follow_up(tx, sitting)
    _save(tx, sitting, is_broadcast=is_broadcast)


def _save(tx: Transaction, sitting: Sitting, *, is_broadcast: bool = False) -> None:
    match = sitting.save(tx, is_broadcast=is_broadcast).match
    if match.is_over and match.game:
        _hand_over_result(tx, match)


def _hand_over_result(tx: Transaction, match: MatchView) -> None:
    """A dealt match is finished or void. This runs once, in the transaction that ended it."""
    results.record(tx, match)
    tx.changed(_finale(tx.session, match))
    conduct.note_result(tx, match)
    tournament_results.record(tx, match)
