"""A ladder from its top down, read by its bands."""

from datetime import datetime

from sqlalchemy import ColumnElement, func, literal, tuple_
from sqlmodel import Session, col, select

from ladder.ratings import bands
from ladder.ratings.models import Rating

_COLUMNS = col(Rating.listed), col(Rating.band), col(Rating.rating), col(Rating.player_id)


class Order:
    """First those who are listed, then those who have met too few opponents."""

    def __init__(self, session: Session, ladder: str, now: datetime) -> None:
        self._session = session
        self._now = now
        self._is_shown = bands.is_counted(ladder) & ~bands.is_idle(now)
        self._counts = sorted(bands.shown(session, ladder, now).items(), reverse=True)
        self.shown = sum(count for _, count in self._counts)
        self.listed = sum(count for (listed, _), count in self._counts if listed)

    def shows(self, rating: Rating) -> bool:
        return rating.band is not None and rating.played_at > self._now - bands.IDLE_AFTER

    def rank(self, of: Rating) -> int:
        return 1 + self._ahead(of, col(Rating.rating) > of.rating)

    def position(self, of: Rating) -> int:
        """From 0. Unlike a rank, it is never shared."""
        own = tuple_(literal(of.rating), literal(of.player_id))
        return self._ahead(of, tuple_(*_COLUMNS[2:]) > own)

    def player_ids(self, skipped: int, most: int) -> list[int]:
        for key, count in self._counts:
            if skipped < count:
                from_there = tuple_(*_COLUMNS[:2]) <= tuple_(*map(literal, key))
                ids = select(Rating.player_id).where(self._is_shown, from_there)
                best_first = ids.order_by(*(column.desc() for column in _COLUMNS))
                return list(self._session.exec(best_first.offset(skipped).limit(most)))
            skipped -= count
        return []

    def _ahead(self, of: Rating, within_band: ColumnElement[bool]) -> int:
        band = bands.band_of(of.rating)
        beside = col(Rating.listed) == of.listed, col(Rating.band) == band, within_band
        near = select(func.count()).select_from(Rating).where(self._is_shown, *beside)
        above = sum(count for key, count in self._counts if key > (of.listed, band))
        return above + self._session.exec(near).one()
