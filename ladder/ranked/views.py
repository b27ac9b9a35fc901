"""The queue as frozen values."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import exists, select
from sqlalchemy.orm import class_mapper
from sqlmodel import Session, col

from ladder.matches.models import Kind, Match, Seat
from ladder.players import Player, PlayerInfo
from ladder.ranked.conduct import next_cooldown
from ladder.ranked.models import Busy, QueueEntry, RankedPlayer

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
class Offer:
    number: int
    variant: str
    seats: int
    ready: int
    ready_by: datetime
    is_ready: bool
    unrated_against: int
    cooldown: timedelta
    """For this player's next offence."""
    stops_practice: bool

    @property
    def is_unrated(self) -> bool:
        return self.unrated_against == self.seats - 1


@dataclass(frozen=True, slots=True)
class Waiter:
    """Someone in the queue."""

    person: PlayerInfo
    choices: Choices
    expires_at: datetime
    was_stood_up: bool
    busy: Busy | None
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
    rows = session.execute(chosen.where(IS_AVAILABLE))
    return demand_of(Choices.stored(*row) for row in rows)


def demand_of(chosen: Iterable[Choices]) -> Demand:
    return Counter(table for choices in chosen for table in choices.tables())


def waiters(session: Session, player_ids: Collection[int] | None = None) -> tuple[Waiter, ...]:
    """Everyone in the queue, or these, among whom every offer must be whole."""
    is_practising = exists().where(
        col(Seat.player_id) == Player.id,
        col(Seat.live),
        col(Match.id) == Seat.match_id,
        col(Match.kind) == Kind.PRACTICE,
    )
    query = (
        select(Player, *class_mapper(QueueEntry).columns, is_practising.label("is_practising"))
        .add_columns(col(RankedPlayer.variants), col(RankedPlayer.sizes), col(RankedPlayer.strikes))
        .select_from(Player)
        .join(QueueEntry, col(QueueEntry.player_id) == Player.id)
        .join(RankedPlayer, col(RankedPlayer.player_id) == Player.id)
    )
    wanted = select(col(QueueEntry.player_id)).correlate(None) if player_ids is None else player_ids
    rows = session.execute(query.where(col(Player.id).in_(wanted))).all()
    seats = Counter(row.offer for row in rows)
    ready = Counter(row.offer for row in rows if row.is_ready)
    found = []
    for row in rows:
        offer = row.offer and Offer(
            row.offer,
            row.variant,
            seats[row.offer],
            ready[row.offer],
            row.ready_by,
            row.is_ready,
            row.unrated_against,
            next_cooldown(row.strikes),
            row.is_practising,
        )
        choices = Choices.stored(row.variants, row.sizes)
        found.append(
            Waiter(row.Player.info(), choices, row.expires_at, row.was_stood_up, row.busy, offer)
        )
    return tuple(found)


def update_for(session: Session, player_ids: Collection[int]) -> QueueUpdate:
    """These players' places. Whoever has none is gone."""
    found = waiters(session, player_ids)
    gone = set(player_ids) - {waiter.person.id for waiter in found}
    return QueueUpdate(demand(session), found, tuple(gone))


def everyone(session: Session, on_screen: Collection[int] = ()) -> QueueUpdate:
    """The whole queue. Whoever has a screen but no place is gone."""
    return update_for(session, {*on_screen, *session.scalars(select(col(QueueEntry.player_id)))})
