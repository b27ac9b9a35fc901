from dataclasses import dataclass

from sqlmodel import Session, col, select

from ladder.ratings import ladders
from ladder.ratings.models import Placing, Result


@dataclass(frozen=True, slots=True)
class RatingChange:
    player_id: int
    before: float
    after: float
    is_global: bool

    @property
    def shown(self) -> int:
        """The difference of the whole numbers that players see."""
        return round(self.after) - round(self.before)


def changes_of(session: Session, match_id: int) -> list[RatingChange]:
    """In seat order. Those for whom the match did not count are missing."""
    rows = session.exec(
        select(Placing, Result.ladder)
        .join(Result)
        .where(Result.match_id == match_id)
        .order_by(col(Placing.seat))
    )
    return [
        RatingChange(row.player_id, row.rating_before, row.rating_after, ladders.is_global(ladder))
        for row, ladder in rows
        if ladder and row.rating_before is not None and row.rating_after is not None
    ]
