from datetime import date, datetime

from sqlalchemy import BigInteger, UniqueConstraint
from sqlmodel import Field

from ladder.storage.rows import Row, serial
from ladder.storage.serials import public_serial


class PuzzleSecret(Row, table=True):
    """One row. Without it nobody can work out the puzzles to come."""

    __tablename__ = "puzzle_secret"

    id: int = serial()
    secret: str


class DailyPuzzle(Row, table=True):
    __tablename__ = "puzzles"
    __table_args__ = (UniqueConstraint("day", "variant"),)

    id: int = public_serial()
    day: date
    variant: str
    content: str
    """The position and every answer, as `core.puzzle.puzzle.dump` writes them."""


class Attempt(Row, table=True):
    __tablename__ = "puzzle_attempts"

    player_id: int = Field(foreign_key="players.id", primary_key=True)
    puzzle_id: int = Field(foreign_key="puzzles.id", primary_key=True, index=True)
    line: str = ""
    """The player's moves in the try at hand."""
    picked: str = ""
    """The cards picked for the next move."""
    step: int = 0
    """Goes up with each move and each new try, so that an old button moves nothing."""
    solved: bool | None = None
    """How the first try ended. Later ones change nothing."""
    finished_at: datetime | None = None
    visited_at: datetime | None = None
    """When the player last came to it while it was the puzzle of the day."""
    counts: bool = False
    """Whether it was the first of its day's puzzles that the player finished."""


class GroupPuzzle(Row, table=True):
    """The puzzle that a group last asked for."""

    __tablename__ = "group_puzzles"

    group_id: int = Field(foreign_key="groups.id", primary_key=True)
    puzzle_id: int = Field(foreign_key="puzzles.id")
    thread_id: int | None = Field(sa_type=BigInteger)
