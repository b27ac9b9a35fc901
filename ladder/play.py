"""One move from start to finish, each in the caller's one transaction."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session

from core import choices
from core.cards import Cards
from core.computer import Level
from core.game import end_by_time_cap, timeout_moves
from core.moves import CALL, PASS, RESIGN, Catch, Play, TurnMove
from core.views import PlayerView, player_view
from ladder import posts
from ladder.matches import adjournment, lobby, outcome, queries, reloading, timing
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Cause, Departure, EndReason, Kind, Match, Refusal, Seat, Status
from ladder.matches.timing import CATCH_GRACE, Shown
from ladder.matches.views import MatchView
from ladder.offers import seats
from ladder.ranked import conduct
from ladder.ratings import results
from ladder.ratings.changes import RatingChange, changes_of
from ladder.ratings.exclusions import Exclusion, exclusions_of
from ladder.refusal import RefusedError
from ladder.seasons import points as season
from ladder.storage.database import Transaction
from ladder.tournaments import results as tournament_results
from ladder.tournaments.arena import results as arena_results
from ladder.tournaments.arena.views import AfterGame, after_game

TIMEOUTS_TO_REMOVE = 3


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
class MatchEnded:
    """All that the last screen of a match shows."""

    match: MatchView
    changes: list[RatingChange]
    exclusions: Sequence[Exclusion] = ()
    """What did not count, and why."""
    season_points: Sequence[season.Earned] = ()
    arena: Sequence[AfterGame] = ()

    def arena_of(self, player_id: int | None) -> AfterGame | None:
        return next((each for each in self.arena if each.player_id == player_id), None)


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
        _count_turn(seat)
    moved = Moved(
        move,
        tuple(drawn.elements()) if after.hand_number == before.hand_number else (),
        may_play_drawn=loaded.game.state.drawn is not None,
    )
    _follow_up_and_save(tx, loaded)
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
    _follow_up_and_save(tx, loaded)
    return _computer_turn(loaded) if loaded.game.state.drawn else None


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
        _follow_up_and_save(tx, loaded)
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


def leave(tx: Transaction, match_id: int, player_id: int) -> None:
    """Give up a seat in the lobby, or resign after the deal."""
    loaded = LoadedMatch.load(tx.session, match_id)
    if loaded.match.status is Status.LOBBY:
        lobby.leave(tx, match_id, player_id)
    else:
        _resign(tx, loaded, loaded.playing_seat(player_id))


def let_computer_play(tx: Transaction, match_id: int, player_id: int) -> None:
    """Leave an unrated game, and let a computer play the seat."""
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.playing_seat(player_id)
    if not loaded.view().allows_takeover:
        raise RefusedError(Refusal.NO_TAKEOVER)
    seat.level, seat.departure, seat.timeouts = Level.MEDIUM, Departure.REPLACED, 0
    loaded.log(Cause.TAKEOVER, tx.now, seat)
    if seat is loaded.mover:
        loaded.start_turn(tx.now)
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


def come_back(tx: Transaction, match_id: int, player_id: int) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.playing_seat(player_id)
    if seat.is_away:
        seat.is_away = False
        _follow_up_and_save(tx, loaded)


def start_clock(tx: Transaction, match_id: int, shown: Shown) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    match = loaded.match
    if match.status is Status.PLAYING and timing.start(match, loaded.mover, shown, tx.now):
        loaded.save(tx, is_broadcast=True)


def stop_clock(tx: Transaction, match_id: int, prompt: int, shown: Shown | None) -> None:
    """The player to move cannot act on that prompt, through no fault of their own."""
    loaded = LoadedMatch.load(tx.session, match_id)
    match = loaded.match
    if match.status is Status.PLAYING and match.prompt == prompt and not match.adjournment:
        if shown:
            timing.start(match, loaded.mover, shown, tx.now)
        timing.stop(match, tx.now, tx.now)
        loaded.save(tx)


def follow_anywhere(tx: Transaction, match_id: int) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    if not (loaded.match.is_followed_anywhere or loaded.match.ended_at):
        loaded.match.is_followed_anywhere = True
        loaded.save(tx)


def wake(
    tx: Transaction, match_id: int, chats_silent_for: timedelta | None = None
) -> ComputerTurn | None:
    """Do what is due. A computer's move is chosen outside the transaction, so it is returned."""
    loaded = LoadedMatch.load(tx.session, match_id)
    match, now = loaded.match, tx.now
    if match.clock is None or match.wake_at is None or match.wake_at > now:
        return None  # a move came first
    if match.status is Status.LOBBY:
        loaded.close(Status.VOID, EndReason.EXPIRED, now)
        loaded.save(tx, is_broadcast=True)
    elif match.adjournment and match.adjournment.has_run_out(now):
        for seat in loaded.seats:
            seat.timeouts = 0  # so that nobody counts as having walked away
        _abandon(tx, loaded, EndReason.NOT_RESUMED)
    elif chats_silent_for is not None and match.needs_chat and match.clock.is_running:
        timing.stop(match, now - chats_silent_for, now)
        loaded.save(tx, is_broadcast=True)
    elif match.cap and match.cap.has_run_out(now):
        _settle_by_cards(tx, loaded, EndReason.TIME_CAP)
    elif not match.clock.has_run_out(now):
        _remind(tx, loaded)
    elif loaded.mover.level:
        return _computer_turn(loaded)
    else:
        _time_out(tx, loaded)
    return None


def endings_owed(session: Session) -> list[MatchEnded]:
    return [_ended(session, match) for match in reloading.with_ending_owed(session)]


def ending_of(session: Session, match_id: int) -> MatchEnded:
    if session.get(Match, match_id) is None:
        raise RefusedError(Refusal.MATCH_OVER)
    return _ended(session, queries.view(session, match_id))


def ending_shown(tx: Transaction, match_id: int, elsewhere: Sequence[str] = ()) -> None:
    """It stays owed while another worker has one of the screens `elsewhere` still to finish."""
    if not posts.is_any_live(tx.session, elsewhere):
        tx.session.get_one(Match, match_id).ending_owed = False
        arena_results.release(tx, match_id)


def _computer_turn(loaded: LoadedMatch) -> ComputerTurn | None:
    seat = loaded.mover
    view = player_view(loaded.game, seat.number)
    return ComputerTurn(seat.level, view, loaded.match.turn) if seat.level else None


def _count_turn(seat: Seat) -> None:
    seat.timeouts, seat.is_away = 0, False
    seat.moves += 1


def _remind(tx: Transaction, loaded: LoadedMatch) -> None:
    """Nudge the players; or, if the turn has long waited to be shown, ask the front ends again."""
    match = loaded.match
    if match.nudge and match.nudge.has_run_out(tx.now):
        match.nudge, match.nudges = None, match.nudges + 1
    else:
        timing.stop(match, tx.now, tx.now)
    loaded.save(tx, is_broadcast=True)


def _time_out(tx: Transaction, loaded: LoadedMatch) -> None:
    seat = loaded.mover
    if loaded.game.state.drawn:
        _count_turn(seat)
    seat.timeouts += 1
    is_removed = seat.timeouts >= TIMEOUTS_TO_REMOVE
    if loaded.match.kind is not Kind.SOLO and _is_deserted(loaded.people_still_in):
        _abandon(tx, loaded, EndReason.ABANDONED)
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


def _abandon(tx: Transaction, loaded: LoadedMatch, ending: EndReason) -> None:
    """Nobody plays on. That is void, unless it would rob somebody who has gone out."""
    if 1 in loaded.game.places:
        _settle_by_cards(tx, loaded, EndReason.DESERTED)
    else:
        loaded.close(Status.VOID, ending, tx.now)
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


def _ended(session: Session, match: MatchView) -> MatchEnded:
    changes = changes_of(session, match.id) if match.rated else []
    exclusions = exclusions_of(session, match.id)
    points = season.earned_in(session, match)
    return MatchEnded(match, changes, exclusions, points, after_game(session, match))


def _follow_up_and_save(
    tx: Transaction, loaded: LoadedMatch, *, is_broadcast: bool = False
) -> None:
    adjournment.resume_if_all_are_back(loaded, tx.now)
    outcome.follow_up(tx, loaded)
    _save(tx, loaded, is_broadcast=is_broadcast)


def _save(tx: Transaction, loaded: LoadedMatch, *, is_broadcast: bool = False) -> None:
    match = loaded.save(tx, is_broadcast=is_broadcast).match
    if match.is_over and match.game:
        _record_result(tx, match)


def _record_result(tx: Transaction, match: MatchView) -> None:
    """A dealt match is finished or void. This runs once, in the transaction that ended it."""
    results.record(tx, match)
    season.record(tx, match)
    arena_results.record(tx, match)
    tx.changed(_ended(tx.session, match))
    conduct.note_result(tx, match)
    tournament_results.record(tx, match)
    seats.open_for_waiting(tx, match)
