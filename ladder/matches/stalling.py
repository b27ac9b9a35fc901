"""Who keeps the others waiting turn after turn, and so gets a shorter clock.

Each turn has an allowance. Time beyond it adds to the seat's overtime, and time left of it takes
overtime away. So however slow and quick turns are mixed, a game's turns cannot take much more than
their allowances together. Only what everybody sees counts, since the outcome is shown to all.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from ladder.matches.models import SLOW_CLOCK_SECONDS, Kind, Match, Pace, Seat
from ladder.storage.prepared import Prepared

# These are measured in the table's clocks, as overtime is.
SHORT_CLOCK = 1 / 4
_ALLOWED_FOR_A_PLAY, _ALLOWED_WITHOUT_A_CARD = 2 / 3, 1 / 3
_CLEARED_BELOW, _WARNED_FROM, _HURRIED_FROM = 1, 1.5, 2.5

_LEAST_ALLOWED_SECONDS = 10
_REMEMBERED_FOR = timedelta(hours=1)
_LAST_GAME = Prepared(
    select(Seat.pace, Match.ended_at)
    .join(Match, col(Match.id) == Seat.match_id)
    .where(Seat.player_id == bindparam("player_id"), ~col(Seat.live), col(Seat.moves) > 0)
    .where(Match.kind != Kind.PRACTICE, Match.kind != Kind.SOLO)
    .order_by(col(Seat.id).desc())
    .limit(1)
)


def applies(match: Match, seats: Sequence[Seat]) -> bool:
    """Computers do not mind waiting, and a clock of hours is there to be used."""
    return match.turn_seconds < SLOW_CLOCK_SECONDS and sum(not s.level for s in seats) > 1


def charge_turn(match: Match, seat: Seat, used: timedelta, *, played_a_card: bool) -> None:
    share = _ALLOWED_FOR_A_PLAY if played_a_card else _ALLOWED_WITHOUT_A_CARD
    allowed = max(match.turn_seconds * share, _LEAST_ALLOWED_SECONDS)
    if seat.pace is Pace.HURRIED:
        allowed /= 2  # or using all of the short clock would earn the whole one back
    seat.overtime = max(seat.overtime + (used.total_seconds() - allowed) / match.turn_seconds, 0)
    seat.pace = _next_pace(seat.pace, seat.overtime)


def excuse(match: Match, seat: Seat, delay: timedelta) -> bool:
    """Whether to give back time that its player may have lost on purpose. It becomes overtime."""
    if seat.pace is Pace.HURRIED or seat.overtime >= _HURRIED_FROM:
        return False
    seat.overtime += delay.total_seconds() / match.turn_seconds
    return True


def carry_over(session: Session, match: Match, seats: Sequence[Seat], now: datetime) -> None:
    """Whoever ended their last game warned or hurried begins this one warned."""
    if not applies(match, seats):
        return
    for seat in (each for each in seats if each.player_id):
        for pace, ended_at in _LAST_GAME.run(session, player_id=seat.player_id):
            if pace is not Pace.FINE and now - ended_at < _REMEMBERED_FOR:
                seat.pace, seat.overtime = Pace.WARNED, _WARNED_FROM


def _next_pace(pace: Pace, overtime: float) -> Pace:
    """One step at a time, so that a warning always comes a turn before the short clock."""
    if pace is Pace.FINE:
        return Pace.WARNED if overtime >= _WARNED_FROM else pace
    if pace is Pace.HURRIED:
        return Pace.WARNED if overtime < _WARNED_FROM else pace
    if overtime >= _HURRIED_FROM:
        return Pace.HURRIED
    return Pace.FINE if overtime < _CLEARED_BELOW else pace
