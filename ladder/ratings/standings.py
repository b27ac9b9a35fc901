"""Who stands where on a ladder."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from sqlalchemy import ColumnElement, and_, func
from sqlmodel import Session, col, select

from ladder.groups import Group
from ladder.players import Player
from ladder.ratings import ladders
from ladder.ratings.models import Rating

PAGE_SIZE = 10
PROVISIONAL_GAMES = 10
IDLE_AFTER = timedelta(days=60)


class Unlisted(Enum):
    REMOVED = auto()
    FEW_OPPONENTS = auto()
    IDLE = auto()


@dataclass(frozen=True, slots=True)
class Standing:
    ladder: str
    player_id: int
    name: str | None
    rating: float
    peak: float
    games: int
    opponents: int
    """Different ones, counted only as far as it takes to qualify."""
    rank: int | Unlisted
    """Equal ratings share a rank."""

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


@dataclass(frozen=True, slots=True)
class Page:
    ladder: str
    number: int
    """From 0."""
    listed: int
    rows: tuple[Standing, ...]
    readers_own: Standing | None

    @property
    def pages(self) -> int:
        return _pages(self.listed)


def page(
    session: Session, ladder: str, number: int | None, reader_id: int | None, now: datetime
) -> Page:
    """None is the reader's own. A page that does not exist gives the nearest that does."""
    is_listed = _is_listed(ladder, now)
    own, listed = standing(session, ladder, reader_id, now)
    if number is None:
        number = _page_of(session, is_listed, own)
    number = max(0, min(number, _pages(listed) - 1))
    best_first = col(Rating.rating).desc(), col(Rating.player_id).desc()
    skipped = number * PAGE_SIZE
    on_page = select(Rating.player_id).where(is_listed).order_by(*best_first)
    player_ids = session.exec(on_page.offset(skipped).limit(PAGE_SIZE)).all()
    found = session.exec(
        select(Rating, Player)
        .join(Player)
        .where(Rating.ladder == ladder, col(Rating.player_id).in_(player_ids))
    )
    rows: list[Standing] = []
    for rating, player in sorted(found, key=lambda row: player_ids.index(row[1].id)):
        if not rows:
            rank = skipped + 1 - _equals_ahead(session, is_listed, rating)
        elif rating.rating != rows[-1].rating:
            rank = skipped + len(rows) + 1
        rows.append(_standing(rating, player, rank))
    return Page(ladder, number, listed, tuple(rows), own)


def standing(
    session: Session, ladder: str, player_id: int | None, now: datetime
) -> tuple[Standing | None, int]:
    """A player's standing, and how many are listed: one pass over the ladder gives both."""
    is_listed = _is_listed(ladder, now)
    rating = session.get(Rating, (ladder, player_id)) if player_id else None
    if rating is None:
        return None, _count(session, is_listed)
    player = session.get_one(Player, player_id)
    above = _count(session, is_listed & (Rating.rating > rating.rating))
    others = _count(session, is_listed & (Rating.rating <= rating.rating))
    return _standing(
        rating, player, _why_unlisted(rating, player, now) or above + 1
    ), above + others


def ladders_of(session: Session, player_id: int, group_id: int | None) -> dict[str, str | None]:
    """Those played on, last played first, each with its group's title if it has one.

    Seen from a group, that group's comes first and the other groups' are missing.
    """
    played = select(Rating.ladder).where(Rating.player_id == player_id)
    own = list(session.exec(played.order_by(col(Rating.played_at).desc(), col(Rating.ladder))))
    if group_id:
        here = ladders.of_group(group_id)
        own = [here] * (here in own) + list(filter(ladders.is_global, own))
    return {ladder: _title(session, ladder) for ladder in own}


def _title(session: Session, ladder: str) -> str | None:
    group_id = ladders.group_id(ladder)
    return session.get_one(Group, group_id).title if group_id else None


def _is_listed(ladder: str, now: datetime) -> ColumnElement[bool]:
    return and_(
        col(Rating.ladder) == ladder, col(Rating.listed), col(Rating.played_at) > now - IDLE_AFTER
    )


def _why_unlisted(rating: Rating, player: Player, now: datetime) -> Unlisted | None:
    if player.banned or player.telegram_id is None:
        return Unlisted.REMOVED
    if not rating.listed:
        return Unlisted.FEW_OPPONENTS
    return Unlisted.IDLE if rating.played_at <= now - IDLE_AFTER else None


def _count(session: Session, which: ColumnElement[bool]) -> int:
    return session.exec(select(func.count()).select_from(Rating).where(which)).one()


def _equals_ahead(session: Session, is_listed: ColumnElement[bool], of: Rating | Standing) -> int:
    ahead = (col(Rating.rating) == of.rating) & (col(Rating.player_id) > of.player_id)
    return _count(session, is_listed & ahead)


def _page_of(session: Session, is_listed: ColumnElement[bool], own: Standing | None) -> int:
    if own is None or isinstance(own.rank, Unlisted):
        return 0
    return (own.rank - 1 + _equals_ahead(session, is_listed, own)) // PAGE_SIZE


def _pages(listed: int) -> int:
    return max(1, -(-listed // PAGE_SIZE))


def _standing(rating: Rating, player: Player, rank: int | Unlisted) -> Standing:
    return Standing(
        rating.ladder,
        player.id,
        player.name,
        rating.rating,
        rating.peak,
        rating.games,
        len(rating.first_opponents.split()),
        rank,
    )
