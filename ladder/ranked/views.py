"""The queue as frozen values."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from sqlalchemy import select
from sqlmodel import Session, col

from ladder.players import Player, PlayerInfo
from ladder.ranked.models import QueueEntry, RankedPlayer

Demand = Counter[tuple[str, int]]
"""How many wait for each variant and table size."""


@dataclass(frozen=True, slots=True)
class Choices:
    """What a player has ticked."""

    variants: tuple[str, ...]
    sizes: tuple[int, ...]

    @staticmethod
    @cache
    def stored(variants: str, sizes: str) -> "Choices":
        return Choices(tuple(variants.split()), tuple(map(int, sizes.split())))

    def tables(self) -> list[tuple[str, int]]:
        return [(variant, size) for variant in self.variants for size in self.sizes]


@dataclass(frozen=True, slots=True)
class MenuView:
    choices: Choices
    wants_alerts: bool
    cooldown_until: datetime | None
    demand: Demand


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
    """Someone in the queue."""

    person: PlayerInfo
    choices: Choices
    expires_at: datetime
    was_stood_up: bool
    offer: Offer | None


@dataclass(frozen=True, slots=True)
class QueueUpdate:
    demand: Demand
    waiters: tuple[Waiter, ...]
    """Those whose screen may have changed."""
    gone: tuple[int, ...] = ()
    called: frozenset[int] = frozenset()
    """Those whose screen moves to the bottom of the chat, where it makes a sound."""


def demand(session: Session) -> Demand:
    chosen = select(col(RankedPlayer.variants), col(RankedPlayer.sizes)).join(
        QueueEntry, col(QueueEntry.player_id) == RankedPlayer.player_id
    )
    rows = session.execute(chosen.where(col(QueueEntry.offer).is_(None)))
    return demand_of(Choices.stored(*row) for row in rows)


def demand_of(chosen: Iterable[Choices]) -> Demand:
    return Counter(table for choices in chosen for table in choices.tables())


def waiters(session: Session, player_ids: Collection[int] | None = None) -> tuple[Waiter, ...]:
    """Everyone in the queue, or these, among whom every offer must be whole."""
    of_offer = (
        col(QueueEntry.offer),
        col(QueueEntry.variant),
        col(QueueEntry.ready_by),
        col(QueueEntry.is_ready),
    )
    query = (
        select(
            Player, col(RankedPlayer.variants), col(RankedPlayer.sizes), col(QueueEntry.expires_at)
        )
        .add_columns(col(QueueEntry.was_stood_up), *of_offer, col(QueueEntry.unrated_against))
        .join(QueueEntry, col(QueueEntry.player_id) == Player.id)
        .join(RankedPlayer, col(RankedPlayer.player_id) == Player.id)
    )
    if player_ids is not None:
        query = query.where(col(QueueEntry.player_id).in_(player_ids))
    rows = session.execute(query).all()
    seats = Counter(row.offer for row in rows)
    ready = Counter(row.offer for row in rows if row.is_ready)
    found = []
    for player, variants, sizes, expires_at, was_stood_up, key, variant, *terms in rows:
        offer = Offer(variant, seats[key], ready[key], *terms) if key else None
        choices = Choices.stored(variants, sizes)
        found.append(Waiter(player.info(), choices, expires_at, was_stood_up, offer))
    return tuple(found)


def everything(session: Session) -> QueueUpdate:
    return QueueUpdate(demand(session), waiters(session))
