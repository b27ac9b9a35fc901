"""How long everything at a table may take."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from core.game import Game
from core.pending import LateFour
from ladder.matches.models import Match, Seat

CATCH_GRACE = timedelta(seconds=3)
_SHORTEST_CLOCK_SECONDS = 10
_EARLIEST_NUDGE_SECONDS = 15
_LOBBY_IDLE_SECONDS = 15 * 60
_COMPUTER_PACE_SECONDS = 1.5
# Slower than a group's allowance refills, so that computers alone never exhaust it.
_COMPUTER_PACE_IN_GROUP_SECONDS = 4
_TIME_TO_REACT = timedelta(seconds=3)


def clock_seconds(match: Match, seat: Seat) -> float:
    """Halved for each timeout in a row, and at its shortest in the second half of a capped game."""
    shortest = min(match.turn_seconds, _SHORTEST_CLOCK_SECONDS)
    if match.cap_at and match.cap_seconds and match.turn_started_at:
        half_time = match.cap_at - timedelta(seconds=match.cap_seconds / 2)
        if match.turn_started_at >= half_time:
            return shortest
    return max(shortest, match.turn_seconds * 0.5**seat.timeouts)


def run_clock(match: Match, seat: Seat, start: datetime) -> None:
    clock = clock_seconds(match, seat)
    nudge = max(clock / 3, _EARLIEST_NUDGE_SECONDS)
    match.deadline = start + timedelta(seconds=clock)
    match.nudge_at = start + timedelta(seconds=nudge) if nudge < clock else None


def pace_computer(match: Match, seats: Sequence[Seat], game: Game, start: datetime) -> None:
    """A computer waits while people could call, catch or play a late 4."""
    pace = _COMPUTER_PACE_IN_GROUP_SECONDS if match.has_board else _COMPUTER_PACE_SECONDS
    moments = [start + timedelta(seconds=min(pace, match.turn_seconds))]
    moments += [seat.exposed_at + CATCH_GRACE + _TIME_TO_REACT for seat in seats if seat.exposed_at]
    if isinstance(game.state.pending, LateFour):
        moments.append(moments[0] + _TIME_TO_REACT)
    match.deadline, match.nudge_at = max(moments), None


def lobby_lifetime(turn_seconds: float) -> timedelta:
    return timedelta(seconds=max(_LOBBY_IDLE_SECONDS, turn_seconds))
