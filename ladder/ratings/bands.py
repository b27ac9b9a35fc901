"""How many players a ladder shows in each narrow band of ratings.

A rank is then the sum of a few hundred counts and a look into one band, however long the ladder.
Each rating notes the band in which it is counted, so the counts follow from those notes alone.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from math import floor
from typing import Any

from sqlalchemy import ColumnElement, Insert, bindparam, update
from sqlmodel import Session, col, select

from ladder.ratings.models import Band, Rating
from ladder.storage.prepared import Prepared
from ladder.storage.rows import upsert

IDLE_AFTER = timedelta(days=60)
_WIDTH = 4
_SWEPT_AT_A_TIME = 100
Counts = Counter[tuple[bool, int]]
"""By whether they are listed, and by band: the greater key stands higher."""
_ON_LADDER = col(Rating.ladder) == bindparam("ladder")
_BANDS_OF = Prepared(
    select(Rating.listed, Rating.band).where(
        _ON_LADDER, col(Rating.player_id).in_(bindparam("player_ids"))
    )
)
_IDLE = Prepared(
    select(Rating.player_id)
    .where(_ON_LADDER, col(Rating.band).is_not(None), col(Rating.played_at) <= bindparam("since"))
    .limit(_SWEPT_AT_A_TIME)
)
_ANYONE_ACTIVE = Prepared(
    select(Rating.player_id)
    .where(_ON_LADDER, col(Rating.band).is_not(None), col(Rating.played_at) > bindparam("since"))
    .limit(1)
)


def band_of(rating: float) -> int:
    return floor(rating / _WIDTH)


def is_counted(ladder: str) -> ColumnElement[bool]:
    return (col(Rating.ladder) == ladder) & col(Rating.band).is_not(None)


def is_idle(now: datetime) -> ColumnElement[bool]:
    return col(Rating.played_at) <= now - IDLE_AFTER


def shown(session: Session, ladder: str, now: datetime) -> Counts:
    """Without those who have fallen idle since the last sweep."""
    return _stored(session, ladder) - _count(session, is_counted(ladder) & is_idle(now))


def shows_anyone(session: Session, ladder: str, now: datetime) -> bool:
    return bool(_ANYONE_ACTIVE.run(session, ladder=ladder, since=now - IDLE_AFTER))


@contextmanager
def following(session: Session, ladder: str, player_ids: Collection[int]) -> Iterator[None]:
    """Around any change to these players' ratings."""
    theirs = {"ladder": ladder, "player_ids": [*player_ids]}
    before = _tally(_BANDS_OF.run(session, **theirs))
    yield
    _move(session, ladder, before, _tally(_BANDS_OF.run(session, **theirs)))


def sweep(session: Session, ladder: str, now: datetime) -> None:
    """Stop counting some idle players, so that a read has few to take away."""
    idle = _IDLE.run(session, ladder=ladder, since=now - IDLE_AFTER)
    if player_ids := [row.player_id for row in idle]:
        theirs = col(Rating.ladder) == ladder, col(Rating.player_id).in_(player_ids)
        with following(session, ladder, player_ids):
            session.connection().execute(update(Rating).where(*theirs).values(band=None))


def are_right(session: Session, ladder: str) -> bool:
    return _stored(session, ladder) == _count(session, is_counted(ladder))


def recount(session: Session, ladder: str) -> None:
    _move(session, ladder, _stored(session, ladder), _count(session, is_counted(ladder)))


def _stored(session: Session, ladder: str) -> Counts:
    rows = select(Band.listed, Band.band, Band.players).where(Band.ladder == ladder)
    found = session.connection().execute(rows).all()
    return Counter({(listed, band): players for listed, band, players in found})


def _count(session: Session, which: ColumnElement[bool]) -> Counts:
    # Not grouped in SQL, where the wish for sorted rows makes SQLite read the whole ladder.
    return _tally(session.connection().execute(select(Rating.listed, Rating.band).where(which)))


def _tally(rows: Iterable[Sequence[Any]]) -> Counts:
    return Counter((listed, band) for listed, band in rows if band is not None)


def _move(session: Session, ladder: str, before: Counts, after: Counts) -> None:
    rows = [
        {"ladder": ladder, "listed": key[0], "band": key[1], "players": after[key] - before[key]}
        for key in before.keys() | after.keys()
        if after[key] != before[key]
    ]
    _adding.run_many(session, rows)


@Prepared
def _adding(dialect: str) -> Insert:
    insert = upsert(dialect, Band)
    return insert.on_conflict_do_update(
        index_elements=["ladder", "listed", "band"],
        set_={"players": col(Band.players) + insert.excluded.players},
    )
