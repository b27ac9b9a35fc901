"""The queue as frozen values."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlmodel import Session, col

from ladder.players import Person, Player
from ladder.ranked.models import Seeker, Ticket

_TICKET = Ticket.metadata.tables["tickets"].columns
Crowd = Counter[tuple[str, int]]
"""How many wait for each variant and table size."""


@dataclass(frozen=True, slots=True)
class Wish:
    variants: tuple[str, ...]
    sizes: tuple[int, ...]

    @classmethod
    def stored(cls, variants: str, sizes: str) -> "Wish":
        return cls(tuple(variants.split()), tuple(map(int, sizes.split())))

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
    person: Person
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
    """Those who have just been offered a table."""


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
    query = (
        select(Player, col(Seeker.variants), col(Seeker.sizes), *_TICKET)
        .join(Ticket, col(Ticket.player_id) == Player.id)
        .join(Seeker, col(Seeker.player_id) == Player.id)
    )
    if player_ids is not None:
        query = query.where(col(Ticket.player_id).in_(player_ids))
    rows = session.execute(query).all()
    seats = Counter(row.offer for row in rows)
    ready = Counter(row.offer for row in rows if row.is_ready)
    return tuple(
        Waiter(
            row.Player.person(),
            Wish.stored(row.variants, row.sizes),
            row.expires_at,
            row.was_stood_up,
            Offer(
                row.variant,
                seats[row.offer],
                ready[row.offer],
                row.ready_by,
                row.is_ready,
                row.unrated_against,
            )
            if row.offer
            else None,
        )
        for row in rows
    )


def everything(session: Session) -> QueueUpdate:
    return QueueUpdate(crowd(session), waiters(session))
