"""One look at the open offers and the whole queue: long waits, new tables, and alerts."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, insert, update
from sqlalchemy import select as select_many
from sqlmodel import Session, col, select

from ladder import engagements, movements, notices
from ladder.clocks.countdown import Countdown
from ladder.engagements import Busy
from ladder.matches.models import Kind
from ladder.offers import lifecycle
from ladder.offers import views as offer_views
from ladder.offers.models import HAS_CLOCK, IS_OPEN, Offer, Party, Purpose
from ladder.offers.policies import READY_WITHIN
from ladder.players import Player
from ladder.ranked import alerts, queue, views
from ladder.ranked.matching import Candidate, Grouping, form_tables
from ladder.ranked.models import NoticeKind, QueueEntry, RankedPlayer
from ladder.ranked.views import IS_AVAILABLE, Choices
from ladder.ratings import ladders
from ladder.ratings.elo import START
from ladder.ratings.models import Rating
from ladder.storage.database import Transaction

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
    lifecycle.review(tx, HAS_CLOCK)
    busy = engagements.busy(tx.session, select(QueueEntry.player_id), tx.now)
    changed = {*_let_go(tx), *_note_busy(tx.session, busy)}
    waiting = _waiting(tx.session, tx.now)
    tables = form_tables([each.candidate for each in waiting.values()])
    called = frozenset(player_id for table in tables for player_id in table.player_ids)
    _offer(tx, tables)
    movements.announce(tx, changed | called)
    left = [each for player_id, each in waiting.items() if player_id not in called]
    if wanted := views.demand_of(each.choices for each in left if not each.announced):
        tx.session.exec(update(QueueEntry).where(IS_AVAILABLE).values(announced=True))
        alerts.send(tx, wanted)
    if len(left) <= _LARGEST_QUEUE_KEPT_CURRENT:
        changed.update(waiting)
    if changed - called:
        tx.changed(views.update_for(tx.session, changed - called))
    queue.schedule_wave(tx, _pause(tx))


def _let_go(tx: Transaction) -> list[int]:
    has_expired = col(QueueEntry.wake_at) <= tx.now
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


def _offer(tx: Transaction, tables: list[Grouping]) -> None:
    """In bulk and unchecked: there may be hundreds, and the wave has picked only who is free."""
    if not tables:
        return
    execute = tx.session.connection().execute
    alike = Offer(purpose=Purpose.QUEUE, kind=Kind.RANKED, variant="", created_at=tx.now)
    columns = alike.model_dump(exclude={"id"})
    offers = [columns | {"variant": variant} for variant, _ in tables]
    inserting = insert(Offer).returning(col(Offer.id), sort_by_parameter_order=True)
    offer_ids = execute(inserting, offers).scalars().all()
    parties = [
        {"offer_id": offer_id, "player_id": player_id}
        for offer_id, table in zip(offer_ids, tables, strict=True)
        for player_id in table.player_ids
    ]
    countdown = Countdown.waiting(READY_WITHIN, tx.now)
    wake_at = Party.first_wake([countdown])
    execute(insert(Party).values(time_to_answer=countdown, wake_at=wake_at), parties)
    entries = [{"player": each["player_id"], "offer": each["offer_id"]} for each in parties]
    execute(_OFFER.values(was_stood_up=False), entries)
    for view in offer_views.where(tx.session, col(Offer.id).in_(offer_ids)):
        tx.changed(replace(view, called=frozenset(view.player_ids)))


def _pause(tx: Transaction) -> timedelta | None:
    """A ban, a block or the end of another game is announced to nobody, so it keeps looking."""
    first_to_end = select(func.min(QueueEntry.wake_at)).where(_HAS_NO_OFFER)
    if ends_at := tx.session.exec(first_to_end).one():
        return min(ends_at - tx.now, queue.BETWEEN_WAVES)
    has_offers = tx.session.exec(select(Offer.id).where(IS_OPEN, HAS_CLOCK).limit(1)).first()
    return queue.BETWEEN_WAVES if has_offers else None
