"""What a player or a computer does at a table, each in the caller's one transaction."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from core import choices
from core.cards import Cards
from core.computer import Level
from core.moves import CALL, PASS, RESIGN, Catch, Play, TurnMove
from core.views import PlayerView, player_view
from ladder.endings import follow_up_and_save, save_and_record
from ladder.matches import lobby, queries
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Cause, Departure, EndReason, Kind, Match, Refusal, Seat, Status
from ladder.matches.timing import CATCH_GRACE, Shown
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import results as tournament_results
from ladder.tournaments.arena import results as arena_results


@dataclass(frozen=True)
class Moved:
    move: TurnMove
    """As it was made: with the call, if that was announced."""
    drawn: Cards
    may_play_drawn: bool


@dataclass(frozen=True)
class Shouted:
    """What a tap on the Makaó button did; it may have been nothing, or two things."""

    is_safe: bool = False
    caught: int | None = None
    spared: int | None = None
    """A seat that is exposed, but still has its moment to call."""
    announced: bool = False


@dataclass(frozen=True)
class ComputerTurn:
    level: Level
    view: PlayerView
    turn: int


def move(
    tx: Transaction,
    match_id: int,
    player_id: int,
    turn: int,
    move: TurnMove,
    shown: Shown | None = None,
) -> Moved:
    loaded = LoadedMatch.load(tx.session, match_id)
    seat, loaded.shown = loaded.playing_seat(player_id), shown
    if turn != loaded.match.turn:
        raise RefusedError(Refusal.OUTDATED)
    before = loaded.game.state
    if isinstance(move, Play) and seat.announced:
        move = move._replace(call=len(before.hands[seat.number]) - len(move.cards) == 1)
    loaded.apply(seat, move, Cause.PLAYER, tx.now)
    after = loaded.game.state
    drawn = Counter(after.hands[seat.number]) - Counter(before.hands[seat.number])
    if after.drawn and not choices.next_cards(player_view(loaded.game, seat.number)):
        loaded.apply(seat, PASS, Cause.NO_CHOICE, tx.now)
    if loaded.game.state.drawn is None:  # or the others could tell from these that it was drawn
        count_turn(seat)
    moved = Moved(
        move,
        tuple(drawn.elements()) if after.hand_number == before.hand_number else (),
        may_play_drawn=loaded.game.state.drawn is not None,
    )
    follow_up_and_save(tx, loaded)
    return moved


def computer_move(tx: Transaction, match_id: int, turn: int, move: TurnMove) -> ComputerTurn | None:
    """Returns the rest of the turn, if it has drawn a card that it may play."""
    loaded = LoadedMatch.load(tx.session, match_id)
    if loaded.match.status is not Status.PLAYING or turn != loaded.match.turn:
        return None
    seat = loaded.mover
    while seat.level is not Level.EASY and (target := _catchable(tx, loaded, seat)):
        loaded.apply(seat, Catch(target.number), Cause.COMPUTER, tx.now)
    loaded.apply(seat, move, Cause.COMPUTER, tx.now)
    follow_up_and_save(tx, loaded)
    return computer_turn(loaded) if loaded.game.state.drawn else None


def call_or_catch(tx: Transaction, match_id: int, player_id: int, *, may_catch: bool) -> Shouted:
    """The Makaó button: call for oneself; or else catch, and on one's turn announce."""
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.playing_seat(player_id)
    view = player_view(loaded.game, seat.number)
    caught = None
    if view.exposed:
        loaded.apply(seat, CALL, Cause.PLAYER, tx.now)
    elif may_catch and (caught := _catchable(tx, loaded, seat)):
        loaded.apply(seat, Catch(caught.number), Cause.PLAYER, tx.now)
    seat.announced = view.on_turn and len(view.hand) > 1
    if view.exposed or caught or seat.announced:
        follow_up_and_save(tx, loaded)
    in_grace = (
        other.number
        for other in loaded.seats
        if _may_still_call(other, tx.now) and other is not seat
    )
    return Shouted(
        is_safe=view.exposed or (seat.number in view.public.called and len(view.hand) == 1),
        caught=caught.number if caught else None,
        spared=None if caught or view.exposed else next(in_grace, None),
        announced=seat.announced,
    )


def leave(
    tx: Transaction, match_id: int, player_id: int, how: Departure = Departure.RESIGNED
) -> None:
    """Give up a seat in the lobby, or resign after the deal."""
    loaded = LoadedMatch.load(tx.session, match_id)
    if loaded.match.status is Status.LOBBY:
        lobby.leave(tx, match_id, player_id)
    else:
        _resign(tx, loaded, loaded.playing_seat(player_id), how)


def let_computer_play(tx: Transaction, match_id: int, player_id: int) -> None:
    """Leave an unrated game, and let a computer play the seat."""
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.playing_seat(player_id)
    if not loaded.view().allows_takeover:
        raise RefusedError(Refusal.NO_TAKEOVER)
    _seat_computer(tx, loaded, seat, Departure.REPLACED)


def kick(tx: Transaction, match_id: int, player_id: int, admins: Collection[int] = ()) -> None:
    """Take a player out of a game, rated or not, and let a computer play the seat."""
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.playing_seat(player_id)
    seat.kicked_by = sum(1 << each.number for each in loaded.seats if each.player_id in admins)
    if loaded.match.host_id == player_id:  # or they could still stop an unrated game
        others = (other.player_id for other in loaded.people_still_in if other is not seat)
        loaded.match.host_id = next(others, None)
    _seat_computer(tx, loaded, seat, Departure.KICKED)


def stop(tx: Transaction, match_id: int, player_id: int | None, *, is_admin: bool) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    match = loaded.match
    if match.ended_at:
        raise RefusedError(Refusal.MATCH_OVER)
    is_dealt = match.status is Status.PLAYING
    if player_id and is_dealt and match.rated and loaded.seat_of(player_id):
        _resign(tx, loaded, loaded.playing_seat(player_id), Departure.RESIGNED)
    elif is_admin or (player_id and player_id == match.host_id):
        loaded.close(Status.VOID, EndReason.STOPPED if is_dealt else EndReason.CLOSED, tx.now)
        save_and_record(tx, loaded)
    else:
        raise RefusedError(Refusal.MAY_NOT_STOP)


def clear_unreadable(
    tx: Transaction, match_id: int, player_id: int | None, *, is_admin: bool
) -> None:
    """Void a match whose snapshot is damaged. That stays as it is, for whoever looks into it."""
    loaded = LoadedMatch.load(tx.session, match_id, with_game=False)
    if loaded.match.ended_at:
        raise RefusedError(Refusal.MATCH_OVER)
    if not (is_admin or loaded.seat_of(player_id)):
        raise RefusedError(Refusal.MAY_NOT_STOP)
    loaded.close(Status.VOID, EndReason.DAMAGED, tx.now)
    match = loaded.save(tx).match
    tournament_results.record(tx, match)
    arena_results.record(tx, match)


def void(tx: Transaction, match_id: int) -> None:
    """End an open match whose true result is lost, even if it is damaged.

    A tournament would judge a stopped game as it stood, and might give it to its loser.
    """
    is_tournaments = tx.session.get_one(Match, match_id).kind is Kind.TOURNAMENT
    end = clear_unreadable if is_tournaments or queries.unreadable(tx.session, [match_id]) else stop
    end(tx, match_id, None, is_admin=True)


def come_back(tx: Transaction, match_id: int, player_id: int) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.playing_seat(player_id)
    if seat.is_away:
        seat.is_away = False
        follow_up_and_save(tx, loaded)


def follow_anywhere(tx: Transaction, match_id: int) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    if not (loaded.match.is_followed_anywhere or loaded.match.ended_at):
        loaded.match.is_followed_anywhere = True
        loaded.save(tx)


def computer_turn(loaded: LoadedMatch) -> ComputerTurn | None:
    seat = loaded.mover
    view = player_view(loaded.game, seat.number)
    return ComputerTurn(seat.level, view, loaded.match.turn) if seat.level else None


def count_turn(seat: Seat) -> None:
    seat.timeouts, seat.is_away = 0, False
    seat.moves += 1


def _resign(tx: Transaction, loaded: LoadedMatch, seat: Seat, how: Departure) -> None:
    seat.departure = how
    loaded.apply(seat, RESIGN, Cause.PLAYER, tx.now)
    follow_up_and_save(tx, loaded)


def _seat_computer(tx: Transaction, loaded: LoadedMatch, seat: Seat, why: Departure) -> None:
    seat.level, seat.departure, seat.timeouts = Level.MEDIUM, why, 0
    loaded.log(Cause.TAKEOVER, tx.now, seat)
    if seat is loaded.mover:
        loaded.start_turn(tx.now)
    follow_up_and_save(tx, loaded)


def _may_still_call(seat: Seat, now: datetime) -> bool:
    """A person has a moment to tap Makaó. A computer calls with its play or not at all."""
    return not seat.level and seat.exposed_at is not None and now - seat.exposed_at < CATCH_GRACE


def _catchable(tx: Transaction, loaded: LoadedMatch, catcher: Seat) -> Seat | None:
    if loaded.match.adjournment:
        return None
    for seat in loaded.seats:
        had_time = seat.exposed_at and not _may_still_call(seat, tx.now)
        if seat is not catcher and had_time and player_view(loaded.game, seat.number).exposed:
            return seat
    return None
