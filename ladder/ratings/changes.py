from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from ladder.ratings import ladders
from ladder.ratings.models import Placing, Result
from ladder.storage.prepared import Prepared

_PLACINGS = Prepared(
    select(Placing.player_id, Placing.rating_before, Placing.rating_after, Result.ladder)
    .join(Result)
    .where(Result.match_id == bindparam("match_id"))
    .order_by(col(Placing.seat))
)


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
    rows = _PLACINGS.run(session, match_id=match_id)
    return [change for row in rows if (change := change_in(row, row.ladder))]


def change_in(placing: Placing, ladder: str | None) -> RatingChange | None:
    before, after = placing.rating_before, placing.rating_after
    if ladder is None or before is None or after is None:
        return None
    return RatingChange(placing.player_id, before, after, ladders.is_global(ladder))
