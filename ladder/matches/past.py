"""A match that is over, as one of its players may look back at it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from sqlmodel import Session, col, select

from core.record import Record, read_record
from ladder.matches import queries
from ladder.matches.models import Cause, LoggedMove, Refusal
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError


@dataclass(frozen=True, slots=True)
class RecordedGame:
    record: Record
    made_for_them: Mapping[int, Cause]
    """The moves of the player's seat that the clock or a computer made, by index in the record."""


def seat_in(session: Session, match_id: int, player_id: int) -> tuple[MatchView, int]:
    """Refuses anyone who did not sit there, and a match that is under way or was never dealt."""
    match = queries.view(session, match_id)
    seat = match.seat_of(player_id)
    if seat is None:
        raise RefusedError(Refusal.NOT_SEATED)
    if match.game is None or not match.is_over:
        raise RefusedError(Refusal.NOT_DEALT if match.game is None else Refusal.ALREADY_DEALT)
    return match, seat.number


def recorded_games(session: Session, match_id: int, seat: int | None) -> list[RecordedGame]:
    match = queries.view(session, match_id)
    logged = select(LoggedMove.game_number, LoggedMove.seat, LoggedMove.cause).where(
        LoggedMove.match_id == match_id, col(LoggedMove.move).is_not(None)
    )
    rows = session.exec(logged.order_by(col(LoggedMove.number))).all()
    records = queries.record(session, match_id, [""] * len(match.seats)).splitlines()
    games = []
    for number, line in enumerate(records, start=1):
        made_for_them = {
            index: Cause(cause)
            for index, (_, mover, cause) in enumerate(row for row in rows if row[0] == number)
            if mover == seat and cause in (Cause.TIMEOUT, Cause.COMPUTER)
        }
        games.append(RecordedGame(read_record(json.loads(line)), made_for_them))
    return games
