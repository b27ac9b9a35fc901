"""One look at the whole queue: lapsed offers, long waits, new tables, and alerts."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, update
from sqlalchemy import select as select_many
from sqlmodel import Session, col, select

from ladder import notices
from ladder.players import Player
from ladder.ranked import queue, views
from ladder.ranked.matching import Candidate, Grouping, form_tables
from ladder.ranked.models import NoticeKind, QueueEntry, RankedPlayer
from ladder.ranked.views import Choices, QueueUpdate
from ladder.ratings import guards, ladders
from ladder.ratings.elo import START
from ladder.ratings.models import Rating
from ladder.storage.database import Transaction

EVERY = timedelta(seconds=5)
ALERTS_APART = timedelta(hours=1)
_ALERTS_A_WAVE = 20
_LARGEST_QUEUE_KEPT_CURRENT = 30
"""Beyond this, an edit for every waiter at every change would use up Telegram's allowance."""

_IS_WAITING = col(QueueEntry.offer).is_(None)
_OFFER = update(QueueEntry).where(col(QueueEntry.player_id) == bindparam("player"))


@dataclass(frozen=True, slots=True)
class _Waiting:
    candidate: Candidate
    choices: Choices
    announced: bool


def run(tx: Transaction) -> None:
    stood_up, gone = _close_lapsed_offers(tx)
    gone += _drop_expired(tx)
    waiting = _waiting(tx.session, tx.now)
    tables = form_tables([each.candidate for each in waiting.values()])
    called = frozenset(player_id for table in tables for player_id in table.player_ids)
    _offer(tx, tables, called)
    left = [each for player_id, each in waiting.items() if player_id not in called]
    _alert(tx, [each.choices for each in left if not each.announced])
    changed = {*called, *stood_up}
    if len(left) <= _LARGEST_QUEUE_KEPT_CURRENT:
        changed.update(waiting)
    demand = views.demand_of(each.choices for each in left)
    tx.changed(QueueUpdate(demand, views.waiters(tx.session, changed), tuple(gone), called))
    queue.schedule_wave(tx, tx.now + EVERY if len(left) > 1 else _next_deadline(tx.session))


def _close_lapsed_offers(tx: Transaction) -> tuple[list[int], list[int]]:
    stood_up, gone = [], []
    for entry in tx.session.exec(
        select(QueueEntry).where(col(QueueEntry.ready_by) <= tx.now)
    ).all():
        if entry.is_ready:
            queue.return_to_waiting(tx, entry)
            stood_up.append(entry.player_id)
        else:
            queue.drop_with_cooldown(tx, entry)
            gone.append(entry.player_id)
    return stood_up, gone


def _drop_expired(tx: Transaction) -> list[int]:
    has_expired = col(QueueEntry.expires_at) <= tx.now
    cannot_play = col(Player.banned) | ~col(Player.reachable)
    leaving = select(QueueEntry).join(Player).where(_IS_WAITING, has_expired | cannot_play)
    entries = tx.session.exec(leaving).all()
    for entry in entries:
        tx.session.delete(entry)
        if entry.expires_at <= tx.now:
            notices.tell_player(tx, entry.player_id, NoticeKind.LET_GO)
    return [entry.player_id for entry in entries]


def _waiting(session: Session, now: datetime) -> dict[int, _Waiting]:
    ratings: defaultdict[int, dict[str, float]] = defaultdict(dict)
    for player_id, ladder, rating in session.exec(
        select(Rating.player_id, Rating.ladder, Rating.rating).where(
            col(Rating.player_id).in_(select(QueueEntry.player_id).where(_IS_WAITING))
        )
    ):
        ratings[player_id][ladder] = rating
    rows = session.execute(
        select_many(col(QueueEntry.player_id), col(QueueEntry.joined_at), col(QueueEntry.announced))
        .add_columns(
            col(RankedPlayer.variants), col(RankedPlayer.sizes), col(RankedPlayer.last_opponents)
        )
        .join(RankedPlayer, col(RankedPlayer.player_id) == QueueEntry.player_id)
        .where(_IS_WAITING)
    )
    waiting = {}
    for player_id, joined_at, announced, variants, sizes, last_opponents in rows:
        choices, own = Choices.stored(variants, sizes), ratings[player_id]
        candidate = Candidate(
            player_id,
            (now - joined_at).total_seconds(),
            {variant: own.get(ladders.of_variant(variant), START) for variant in choices.variants},
            choices.sizes,
            frozenset(map(int, last_opponents.split())),
        )
        waiting[player_id] = _Waiting(candidate, choices, announced)
    return waiting


def _offer(tx: Transaction, tables: list[Grouping], called: frozenset[int]) -> None:
    if not tables:
        return
    at_limit = guards.pairs_at_daily_limit(tx.session, called, tx.now)
    offers = [
        {
            "player": player_id,
            "offer": player_ids[0],
            "variant": variant,
            "unrated_against": sum(guards.Pair((player_id, o)) in at_limit for o in player_ids),
        }
        for variant, player_ids in tables
        for player_id in player_ids
    ]
    offer = _OFFER.values(ready_by=tx.now + queue.READY_WITHIN, was_stood_up=False)
    tx.session.connection().execute(offer, offers)


def _alert(tx: Transaction, newcomers: list[Choices]) -> None:
    """Tell those who asked of somebody who has queued and found no table."""
    if not newcomers:
        return
    tx.session.exec(update(QueueEntry).where(_IS_WAITING).values(announced=True))
    wanted, told = views.demand_of(newcomers), 0
    for player in _subscribers(tx.session, tx.now):
        shared = [t for t in Choices.stored(player.variants, player.sizes).tables() if t in wanted]
        if shared and not queue.is_in_ranked_match(tx.session, player.player_id):
            player.alerted_at = tx.now
            variant, seats = shared[0]
            kind = NoticeKind.SOMEONE_WAITS
            notices.tell_player(tx, player.player_id, kind, variant=variant, seats=seats)
            told += 1
            if told == _ALERTS_A_WAVE:
                return


def _subscribers(session: Session, now: datetime) -> list[RankedPlayer]:
    """Those told longest ago come first."""
    alerted_at, cooldown_until = col(RankedPlayer.alerted_at), col(RankedPlayer.cooldown_until)
    return list(
        session.exec(
            select(RankedPlayer)
            .join(Player)
            .where(
                col(RankedPlayer.wants_alerts).in_([True]), Player.reachable, ~col(Player.banned)
            )
            .where(alerted_at.is_(None) | (alerted_at <= now - ALERTS_APART))
            .where(cooldown_until.is_(None) | (cooldown_until <= now))
            .where(col(RankedPlayer.player_id).not_in(select(QueueEntry.player_id)))
            .order_by(alerted_at.nulls_first())
        )
    )


def _next_deadline(session: Session) -> datetime | None:
    deadline = func.coalesce(col(QueueEntry.ready_by), col(QueueEntry.expires_at))
    return session.exec(select(func.min(deadline))).one()
