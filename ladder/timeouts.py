"""Starts and stops a turn's clock, and does what is due when one of a match's deadlines comes."""

from datetime import timedelta

from core.game import end_by_time_cap, timeout_moves
from core.moves import RESIGN
from ladder.endings import follow_up_and_save, save_and_record
from ladder.matches import outcome, stalling, timing
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Cause, Departure, EndReason, Kind, Seat, Status
from ladder.matches.timing import Shown
from ladder.play import ComputerTurn, computer_turn, count_turn
from ladder.storage.database import Transaction

TIMEOUTS_TO_REMOVE = 3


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


def show_again(tx: Transaction, match_id: int, shown: Shown) -> None:
    """The page that started this clock has been silent since, so the turn may not have come."""
    loaded = LoadedMatch.load(tx.session, match_id)
    match = loaded.match
    if match.status is Status.PLAYING and match.prompt == shown.prompt and not match.adjournment:
        timing.start(match, loaded.mover, shown, tx.now)
        if stalling.excuse(match, loaded.mover, tx.now - shown.at):
            timing.stop(match, shown.at, tx.now)
        else:
            match.needs_chat = True
        loaded.save(tx, is_broadcast=True)


def depend_on_chat(tx: Transaction, match_id: int, prompt: int) -> None:
    """The player to move has left the front end that started their clock."""
    loaded = LoadedMatch.load(tx.session, match_id)
    match = loaded.match
    if match.status is Status.PLAYING and match.prompt == prompt and not match.needs_chat:
        match.needs_chat = True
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
        return computer_turn(loaded)
    else:
        _time_out(tx, loaded)
    return None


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
        count_turn(seat)
    seat.timeouts += 1
    is_removed = seat.timeouts >= TIMEOUTS_TO_REMOVE
    if not _is_rated_against_computer(loaded) and _is_deserted(loaded.people_still_in):
        _abandon(tx, loaded, EndReason.ABANDONED)
        return
    if is_removed:
        seat.departure = Departure.REMOVED
    for forced in (RESIGN,) if is_removed else timeout_moves(loaded.game):
        loaded.apply(seat, forced, Cause.TIMEOUT, tx.now)
    follow_up_and_save(tx, loaded, is_broadcast=True)


def _is_rated_against_computer(loaded: LoadedMatch) -> bool:
    """It never stops playing, so walking away from it must lose the game and not void it."""
    has_stand_in = any(seat.departure is Departure.KICKED for seat in loaded.seats)
    return loaded.match.kind is Kind.SOLO or (loaded.match.rated and has_stand_in)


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
        save_and_record(tx, loaded, is_broadcast=True)


def _settle_by_cards(tx: Transaction, loaded: LoadedMatch, ending: EndReason) -> None:
    loaded.replace_game(end_by_time_cap(loaded.game))
    loaded.log(Cause.TIME_CAP, tx.now)
    outcome.follow_up(tx, loaded, ending)
    save_and_record(tx, loaded, is_broadcast=True)
