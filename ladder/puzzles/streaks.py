"""How many days in a row a player has solved the puzzle."""

from datetime import date, datetime, timedelta

from sqlmodel import Session, col, select

from ladder.puzzles import daily
from ladder.puzzles.models import Attempt, DailyPuzzle

_LONGEST_ABSENCE = timedelta(hours=48)
"""Visits on two days in a row are closer than this in any time zone, and Telegram does not tell the
player's. Between them a whole UTC day can pass, whose puzzle the player was never shown."""


def streak(session: Session, player_id: int, now: datetime) -> int:
    """Today, while it is undecided, breaks nothing."""
    tries = (
        select(col(DailyPuzzle.day), Attempt).join(Attempt).where(Attempt.player_id == player_id)
    )
    deciding: dict[date, Attempt] = {}
    last_visit: dict[date, datetime] = {}
    for day, attempt in session.exec(tries.order_by(col(DailyPuzzle.day).desc())):
        if attempt.counts:
            deciding[day] = attempt
        decided_at = attempt.finished_at if attempt.counts else None
        for visit in filter(None, (attempt.visited_at, decided_at)):
            last_visit[day] = max(visit, last_visit.get(day, visit))

    days, next_day, next_visit = 0, daily.day_of(now), now
    for day, attempt in deciding.items():
        is_linked = (next_day - day).days <= 1 or next_visit - last_visit[day] < _LONGEST_ABSENCE
        if not (is_linked and attempt.solved and attempt.finished_at):
            break
        days, next_day, next_visit = days + 1, day, attempt.finished_at
    return days
