"""The queue as frozen values."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from sqlalchemy import select
from sqlmodel import Session, col

from ladder.engagements import Busy
from ladder.players import Player, PlayerInfo
from ladder.ranked.models import QueueEntry, RankedPlayer

Demand = Counter[tuple[str, int]]
"""How many wait for each variant and table size."""
IS_AVAILABLE = col(QueueEntry.offer).is_(None) & col(QueueEntry.busy).is_(None)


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
    at: datetime


@dataclass(frozen=True, slots=True)
class Waiter:
    """Someone in the queue."""

    person: PlayerInfo
    choices: Choices
    expires_at: datetime
    was_stood_up: bool
    busy: Busy | None
    offer: int | None
    """While they have one, its message takes the place of theirs."""


@dataclass(frozen=True, slots=True)
class QueueUpdate:
    demand: Demand
    waiters: tuple[Waiter, ...]
    """Those whose screen may have changed."""
    gone: tuple[int, ...] = ()


def demand(session: Session) -> Demand:
    chosen = select(col(RankedPlayer.variants), col(RankedPlayer.sizes)).join(
        QueueEntry, col(QueueEntry.player_id) == RankedPlayer.player_id
    )
    rows = session.execute(chosen.where(IS_AVAILABLE))
    return demand_of(Choices.stored(*row) for row in rows)


def demand_of(chosen: Iterable[Choices]) -> Demand:
    return Counter(table for choices in chosen for table in choices.tables())


def waiters(session: Session, player_ids: Collection[int]) -> tuple[Waiter, ...]:
    rows = session.execute(
        select(Player, QueueEntry, col(RankedPlayer.variants), col(RankedPlayer.sizes))
        .join_from(Player, QueueEntry)
        .join(RankedPlayer, col(RankedPlayer.player_id) == Player.id)
        .where(col(Player.id).in_(player_ids))
    )
    return tuple(
        Waiter(
            player.info(),
            Choices.stored(variants, sizes),
            entry.wait.ends_at,
            entry.was_stood_up,
            entry.busy,
            entry.offer,
        )
        for player, entry, variants, sizes in rows
    )


def update_for(session: Session, player_ids: Collection[int]) -> QueueUpdate:
    """These players' places. Whoever has none is gone."""
    found = waiters(session, player_ids)
    gone = set(player_ids) - {waiter.person.id for waiter in found}
    return QueueUpdate(demand(session), found, tuple(gone))


def everyone(session: Session, on_screen: Collection[int] = ()) -> QueueUpdate:
    """The whole queue. Whoever has a screen but no place is gone."""
    return update_for(session, {*on_screen, *session.scalars(select(col(QueueEntry.player_id)))})
