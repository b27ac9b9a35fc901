"""A day's puzzle is made once and stored, so no upgrade or other process can change it."""

import secrets
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

from sqlmodel import Session, select

from core.puzzle.puzzle import Puzzle, load
from ladder.puzzles.models import DailyPuzzle, PuzzleSecret
from ladder.storage.database import Transaction

GRACE = timedelta(days=1)
"""How long after its day a puzzle still counts, for those who began before midnight."""

_load = lru_cache(maxsize=16)(load)


@dataclass(frozen=True, slots=True)
class PuzzleInfo:
    id: int
    day: date
    variant: str
    content: str

    @property
    def puzzle(self) -> Puzzle:
        return _load(self.content)


def day_of(now: datetime) -> date:
    return now.astimezone(UTC).date()


def next_day_begins(now: datetime) -> datetime:
    return datetime.combine(day_of(now) + timedelta(days=1), time(), UTC)


def secret(tx: Transaction) -> str:
    row = tx.session.exec(select(PuzzleSecret)).first()
    return (row or tx.insert(PuzzleSecret(secret=secrets.token_hex(32)))).secret


def find(session: Session, day: date, variant: str) -> PuzzleInfo | None:
    wanted = select(DailyPuzzle).where(DailyPuzzle.day == day, DailyPuzzle.variant == variant)
    row = session.exec(wanted).first()
    return _info(row) if row else None


def info(session: Session, puzzle_id: int) -> PuzzleInfo:
    return _info(session.get_one(DailyPuzzle, puzzle_id))


def keep(tx: Transaction, day: date, variant: str, content: str) -> PuzzleInfo:
    """Returns the day's puzzle, which is another if somebody stored one first."""
    stored = find(tx.session, day, variant)
    return stored or _info(tx.insert(DailyPuzzle(day=day, variant=variant, content=content)))


def _info(row: DailyPuzzle) -> PuzzleInfo:
    return PuzzleInfo(row.id, row.day, row.variant, row.content)
