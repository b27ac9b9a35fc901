"""Who stands where on a ladder."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from sqlmodel import Session, col, select

from ladder.groups import Group
from ladder.players import Player
from ladder.ratings import ladders
from ladder.ratings.bands import IDLE_AFTER
from ladder.ratings.models import Rating
from ladder.ratings.order import Order

PAGE_SIZE = 10
PROVISIONAL_GAMES = 10


class Unlisted(Enum):
    REMOVED = auto()
    OUT_OF_GROUP = auto()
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
        return self.games < PROVISIONAL_GAMES or self.rank is Unlisted.FEW_OPPONENTS


@dataclass(frozen=True, slots=True)
class Page:
    ladder: str
    number: int
    """From 0."""
    listed: int
    shown: int
    """Those too who have met too few opponents. They come last, without a rank."""
    rows: tuple[Standing, ...]
    readers_own: Standing | None

    @property
    def pages(self) -> int:
        return _pages(self.shown)


def page(
    session: Session, ladder: str, number: int | None, reader_id: int | None, now: datetime
) -> Page:
    """None is the reader's own. A page that does not exist gives the nearest that does."""
    order = Order(session, ladder, now)
    own = session.get(Rating, (ladder, reader_id)) if reader_id else None
    if number is None:
        number = order.position(own) // PAGE_SIZE if own and order.shows(own) else 0
    number = max(0, min(number, _pages(order.shown) - 1))
    skipped = number * PAGE_SIZE
    player_ids = order.player_ids(skipped, PAGE_SIZE)
    found = session.exec(
        select(Rating, Player)
        .join(Player)
        .where(Rating.ladder == ladder, col(Rating.player_id).in_(player_ids))
    ).all()
    rows: list[Standing] = []
    for rating, player in sorted(found, key=lambda row: player_ids.index(row[1].id)):
        if not rows:
            rank = order.rank(rating)
        elif rating.rating != rows[-1].rating:
            rank = skipped + len(rows) + 1
        rows.append(_standing(rating, player, _why_unlisted(rating, player, now) or rank))
    readers_own = _standing_in(session, order, own, now) if own else None
    return Page(ladder, number, order.listed, order.shown, tuple(rows), readers_own)


def standing(
    session: Session, ladder: str, player_id: int, now: datetime
) -> tuple[Standing | None, int]:
    """A player's standing, and how many are listed."""
    order, rating = Order(session, ladder, now), session.get(Rating, (ladder, player_id))
    return _standing_in(session, order, rating, now) if rating else None, order.listed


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


def _standing_in(session: Session, order: Order, rating: Rating, now: datetime) -> Standing:
    player = session.get_one(Player, rating.player_id)
    return _standing(rating, player, _why_unlisted(rating, player, now) or order.rank(rating))


def _why_unlisted(rating: Rating, player: Player, now: datetime) -> Unlisted | None:
    if player.banned or player.telegram_id is None:
        return Unlisted.REMOVED
    if not rating.listed:
        return Unlisted.FEW_OPPONENTS if ladders.is_global(rating.ladder) else Unlisted.OUT_OF_GROUP
    return Unlisted.IDLE if rating.played_at <= now - IDLE_AFTER else None


def _pages(shown: int) -> int:
    return max(1, -(-shown // PAGE_SIZE))


def _standing(rating: Rating, player: Player, rank: int | Unlisted) -> Standing:
    return Standing(
        rating.ladder,
        player.id,
        player.name_in(ladders.group_id(rating.ladder)),
        rating.rating,
        rating.peak,
        rating.games,
        len(rating.first_opponents.split()),
        rank,
    )
