"""The queue as frozen values."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from sqlalchemy import select
from sqlmodel import Session, col

from ladder.players import Player, PlayerInfo
from ladder.ranked.models import Seeker, Ticket

Crowd = Counter[tuple[str, int]]
"""How many wait for each variant and table size."""


@dataclass(frozen=True, slots=True)
class Wish:
    variants: tuple[str, ...]
    sizes: tuple[int, ...]

    @staticmethod
    @cache
    def stored(variants: str, sizes: str) -> "Wish":
        return Wish(tuple(variants.split()), tuple(map(int, sizes.split())))

    def tables(self) -> list[tuple[str, int]]:
        return [(variant, size) for variant in self.variants for size in self.sizes]


@dataclass(frozen=True, slots=True)
class Menu:
    wish: Wish
    wants_alerts: bool
    cooldown_until: datetime | None
    crowd: Crowd


@dataclass(frozen=True, slots=True)
class Offer:
    variant: str
    seats: int
    ready: int
    ready_by: datetime
    is_ready: bool
    unrated_against: int


@dataclass(frozen=True, slots=True)
class Waiter:
    person: PlayerInfo
    wish: Wish
    expires_at: datetime
    was_stood_up: bool
    offer: Offer | None


@dataclass(frozen=True, slots=True)
class QueueUpdate:
    crowd: Crowd
    waiters: tuple[Waiter, ...]
    """Those whose screen may have changed."""
    gone: tuple[int, ...] = ()
    called: frozenset[int] = frozenset()
    """Those whose screen moves to the bottom of the chat, where it makes a sound."""


def crowd(session: Session) -> Crowd:
    wishes = select(col(Seeker.variants), col(Seeker.sizes)).join(
        Ticket, col(Ticket.player_id) == Seeker.player_id
    )
    rows = session.execute(wishes.where(col(Ticket.offer).is_(None)))
    return crowd_of(Wish.stored(*row) for row in rows)


def crowd_of(wishes: Iterable[Wish]) -> Crowd:
    return Counter(table for wish in wishes for table in wish.tables())


def waiters(session: Session, player_ids: Collection[int] | None = None) -> tuple[Waiter, ...]:
    """Everyone in the queue, or these, among whom every offer must be whole."""
    of_offer = col(Ticket.offer), col(Ticket.variant), col(Ticket.ready_by), col(Ticket.is_ready)
    query = (
        select(Player, col(Seeker.variants), col(Seeker.sizes), col(Ticket.expires_at))
        .add_columns(col(Ticket.was_stood_up), *of_offer, col(Ticket.unrated_against))
        .join(Ticket, col(Ticket.player_id) == Player.id)
        .join(Seeker, col(Seeker.player_id) == Player.id)
    )
    if player_ids is not None:
        query = query.where(col(Ticket.player_id).in_(player_ids))
    rows = session.execute(query).all()
    seats = Counter(row.offer for row in rows)
    ready = Counter(row.offer for row in rows if row.is_ready)
    found = []
    for player, variants, sizes, expires_at, was_stood_up, key, variant, *terms in rows:
        offer = Offer(variant, seats[key], ready[key], *terms) if key else None
        wish = Wish.stored(variants, sizes)
        found.append(Waiter(player.info(), wish, expires_at, was_stood_up, offer))
    return tuple(found)


def everything(session: Session) -> QueueUpdate:
    return QueueUpdate(crowd(session), waiters(session))
