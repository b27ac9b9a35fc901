"""One look at the whole queue: failed offers, long waits, new tables, and alerts."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import bindparam, update
from sqlalchemy import select as select_many
from sqlmodel import Session, col, select

from ladder import notices
from ladder.players import Player
from ladder.ranked import alerts, availability, offers, queue, views
from ladder.ranked.matching import Candidate, Grouping, form_tables
from ladder.ranked.models import Busy, NoticeKind, QueueEntry, RankedPlayer
from ladder.ranked.views import IS_AVAILABLE, Choices
from ladder.ratings import ladders, meetings
from ladder.ratings.elo import START
from ladder.ratings.models import Rating
from ladder.storage.database import DeadlineSet, Transaction

EVERY = timedelta(seconds=5)
_LARGEST_QUEUE_KEPT_CURRENT = 30
"""Beyond this, an edit for every waiter at every change would use up Telegram's allowance."""

_HAS_NO_OFFER = col(QueueEntry.offer).is_(None)
_OFFER = update(QueueEntry).where(col(QueueEntry.player_id) == bindparam("player"))


@dataclass(frozen=True, slots=True)
class _Waiting:
    candidate: Candidate
    choices: Choices
    announced: bool


def run(tx: Transaction) -> None:
    busy = availability.busy(tx.session, select(QueueEntry.player_id))
    changed = {*_close_failed_offers(tx, busy), *_let_go(tx), *_note_busy(tx.session, busy)}
    waiting = _waiting(tx.session, tx.now)
    tables = form_tables([each.candidate for each in waiting.values()])
    called = frozenset(player_id for table in tables for player_id in table.player_ids)
    _offer(tx, tables, called)
    left = [each for player_id, each in waiting.items() if player_id not in called]
    if wanted := views.demand_of(each.choices for each in left if not each.announced):
        tx.session.exec(update(QueueEntry).where(IS_AVAILABLE).values(announced=True))
        alerts.send(tx, wanted)
    if len(left) <= _LARGEST_QUEUE_KEPT_CURRENT:
        changed.update(waiting)
    tx.changed(replace(views.update_for(tx.session, changed | called), called=called))
    # A ban, a block or the end of another game tells the queue nothing, so it keeps looking.
    soonest = tx.now + EVERY if len(left) > 1 else _next_deadline(tx.session, tx.now)
    queue.schedule_wave(tx, soonest and min(soonest, tx.now + EVERY))


def _close_failed_offers(tx: Transaction, busy: Collection[int]) -> list[int]:
    is_absent = ~col(Player.reachable)
    failing = tx.session.exec(
        select(QueueEntry.offer, QueueEntry.player_id, is_absent)
        .join(Player)
        .where(~_HAS_NO_OFFER, is_absent | col(Player.banned) | col(Player.id).in_(busy))
    ).all()
    absent = {player_id for _, player_id, was_absent in failing if was_absent}
    changed = []
    for offer in {offer for offer, _, _ in failing}:
        table = tx.session.exec(select(QueueEntry).where(QueueEntry.offer == offer)).all()
        offers.fall_through(tx, table, absent)
        changed += [entry.player_id for entry in table]
    return changed


def _let_go(tx: Transaction) -> list[int]:
    has_expired = col(QueueEntry.expires_at) <= tx.now
    cannot_play = col(Player.banned) | ~col(Player.reachable)
    leaving = (
        select(QueueEntry, Player).join(Player).where(_HAS_NO_OFFER, has_expired | cannot_play)
    )
    rows = tx.session.exec(leaving).all()
    for entry, player in rows:
        tx.session.delete(entry)
        if player.banned:
            notices.tell_player(tx, player.id, NoticeKind.BANNED)
        elif player.reachable:
            notices.tell_player(tx, player.id, NoticeKind.LET_GO, was_busy=bool(entry.busy))
    return [player.id for _, player in rows]


def _note_busy(session: Session, busy: Mapping[int, Busy]) -> list[int]:
    """Returns all who are busy or just were: there are few, and their screens are kept current."""
    concerned = col(QueueEntry.busy).is_not(None) | col(QueueEntry.player_id).in_(busy)
    entries = session.exec(select(QueueEntry).where(concerned)).all()
    for entry in entries:
        entry.busy = busy.get(entry.player_id)
    return [entry.player_id for entry in entries]


def _waiting(session: Session, now: datetime) -> dict[int, _Waiting]:
    ratings: defaultdict[int, dict[str, float]] = defaultdict(dict)
    for player_id, ladder, rating in session.exec(
        select(Rating.player_id, Rating.ladder, Rating.rating).where(
            col(Rating.player_id).in_(select(QueueEntry.player_id).where(IS_AVAILABLE))
        )
    ):
        ratings[player_id][ladder] = rating
    rows = session.execute(
        select_many(col(QueueEntry.player_id), col(QueueEntry.joined_at), col(QueueEntry.announced))
        .add_columns(
            col(RankedPlayer.variants), col(RankedPlayer.sizes), col(RankedPlayer.last_opponents)
        )
        .join(RankedPlayer, col(RankedPlayer.player_id) == QueueEntry.player_id)
        .where(IS_AVAILABLE)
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
    at_limit = meetings.pairs_at_daily_limit(tx.session, called, tx.now)
    numbering = queue.wave_row(tx)
    rows = [
        {
            "player": player_id,
            "offer": number,
            "variant": variant,
            "unrated_against": sum(meetings.Pair((player_id, o)) in at_limit for o in player_ids),
        }
        for number, (variant, player_ids) in enumerate(tables, start=numbering.last_offer + 1)
        for player_id in player_ids
    ]
    numbering.last_offer += len(tables)
    offer = _OFFER.values(ready_by=tx.now + offers.READY_WITHIN, was_stood_up=False)
    tx.session.connection().execute(offer, rows)
    tx.changed(DeadlineSet(tx.now + offers.READY_WITHIN))


def _next_deadline(session: Session, now: datetime) -> datetime | None:
    """An offer has a deadline of its own, so it needs only the usual look."""
    rows = session.exec(select(QueueEntry.offer, QueueEntry.expires_at))
    return min((now + EVERY if offer else expires_at for offer, expires_at in rows), default=None)
