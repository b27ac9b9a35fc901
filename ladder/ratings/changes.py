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
    return [change for placing, ladder in rows if (change := change_in(placing, ladder))]


def change_in(placing: Placing, ladder: str | None) -> RatingChange | None:
    before, after = placing.rating_before, placing.rating_after
    if ladder is None or before is None or after is None:
        return None
    return RatingChange(placing.player_id, before, after, ladders.is_global(ladder))
