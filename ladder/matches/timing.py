"""How long everything at a table may take, and when its countdowns start and stop."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from core.game import Game
from core.pending import LateFour
from ladder.clocks.countdown import Countdown
from ladder.matches import stalling
from ladder.matches.models import Match, Pace, Seat

CATCH_GRACE = timedelta(seconds=3)
_SHORTEST_TURN = timedelta(seconds=10)
_EARLIEST_NUDGE = timedelta(seconds=15)
_LOBBY_IDLE = timedelta(minutes=15)
_COMPUTER_PACE = timedelta(seconds=1.5)
# Slower than a group's allowance refills, so that computers alone never exhaust it.
_COMPUTER_PACE_IN_GROUP = timedelta(seconds=4)
_TIME_TO_REACT = timedelta(seconds=3)


@dataclass(frozen=True, slots=True)
class Shown:
    """A front end has shown the player to move all that they need."""

    prompt: int
    at: datetime
    in_chat: bool
    """Whether that front end depends on Telegram."""


def begin_turn(match: Match, mover: Seat, now: datetime) -> None:
    """Its clock waits to be shown, and the time cap waits with it."""
    match.prompt += 1
    match.cap = match.cap and match.cap.stopped(now)
    length = _turn_length(match, mover)
    nudge = max(length / 3, _EARLIEST_NUDGE)
    match.clock = Countdown.waiting(length, now)
    match.nudge = Countdown.waiting(nudge, now) if nudge < length and not mover.level else None
    match.needs_chat |= not mover.level


def start(match: Match, mover: Seat, shown: Shown, now: datetime) -> bool:
    """False if that prompt is out of date, or its clock runs already."""
    clock = match.clock
    if shown.prompt != match.prompt or match.adjournment or clock is None or clock.is_running:
        return False
    # A computer thinks while the last move is being shown. The system clock may have been set back.
    moment = clock.since if mover.level else min(shown.at, now)
    match.clock, match.needs_chat = clock.started(moment), shown.in_chat
    match.nudge = match.nudge and match.nudge.started(moment)
    match.cap = match.cap and match.cap.started(moment)
    return True


def stop(match: Match, lost_since: datetime, now: datetime) -> None:
    """The player to move could not act from `lost_since` on, and has to be shown the turn anew."""

    def stopped(countdown: Countdown | None) -> Countdown | None:
        return countdown and countdown.given_back(lost_since, now).stopped(now)

    match.prompt += 1
    match.clock, match.nudge, match.cap = map(stopped, (match.clock, match.nudge, match.cap))


def pace_computer(match: Match, seats: Sequence[Seat], game: Game) -> None:
    """A computer waits while people could call, catch or play a late 4, and for a board."""
    assert match.clock
    since, is_on_board = match.clock.since, match.has_board and match.needs_chat
    pace = _COMPUTER_PACE_IN_GROUP if is_on_board else _COMPUTER_PACE
    pace = min(pace, timedelta(seconds=match.turn_seconds))
    if isinstance(game.state.pending, LateFour):
        pace += _TIME_TO_REACT
    to_catch = (s.exposed_at + CATCH_GRACE + _TIME_TO_REACT - since for s in seats if s.exposed_at)
    pace = max([pace, *to_catch])
    is_running = match.clock.is_running or not (match.has_board or match.adjournment)
    match.clock = Countdown(pace, pace, since, is_running)


def lobby_clock(match: Match, now: datetime) -> Countdown:
    return Countdown.running(max(_LOBBY_IDLE, timedelta(seconds=match.turn_seconds)), now)


def time_used(match: Match, shown: Shown | None, now: datetime) -> timedelta:
    """Of this turn's clock, whose start may not be stored yet."""
    clock = match.clock
    assert clock
    if shown and shown.prompt == match.prompt and not match.adjournment:
        clock = clock.started(shown.at)
    return clock.length - clock.left_at(now)


def short_clock(turn_seconds: float) -> timedelta:
    whole = timedelta(seconds=turn_seconds)
    return max(whole * stalling.SHORT_CLOCK, min(whole, _SHORTEST_TURN))


def _turn_length(match: Match, seat: Seat) -> timedelta:
    """Halved for each timeout in a row, and at its shortest in the second half of a capped game."""
    whole = timedelta(seconds=match.turn_seconds)
    shortest = min(whole, _SHORTEST_TURN)
    if match.cap and match.cap.left <= match.cap.length / 2:
        return shortest
    usual = short_clock(match.turn_seconds) if seat.pace is Pace.HURRIED else whole
    return max(shortest, usual * 0.5**seat.timeouts)
