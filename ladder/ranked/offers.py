"""A table on offer: everyone presses Ready, or it falls through."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta
from random import SystemRandom

from sqlmodel import Session, col, select

from core.rules import make_rules
from ladder import notices
from ladder.matches import lobby
from ladder.matches.models import Kind
from ladder.players import Player
from ladder.ranked import availability, conduct, queue, views
from ladder.ranked.models import NoticeKind, QueueEntry, Refusal
from ladder.ratings import ladders, stored
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

READY_WITHIN = timedelta(seconds=60)
_WAIT_AFTER_BEING_STOOD_UP = timedelta(minutes=3)


def entry_of(session: Session, player_id: int, offer: int | None) -> QueueEntry:
    """`offer` is the one that the player saw; None stands for whichever they have."""
    entry = session.get(QueueEntry, player_id)
    if entry is None and queue.is_in_ranked_match(session, player_id):
        raise RefusedError(Refusal.MATCH_BEGUN)
    if entry is None or entry.offer is None or offer not in (None, entry.offer):
        raise RefusedError(Refusal.NO_OFFER)
    return entry


def ready(tx: Transaction, player_id: int, turn_seconds: float, offer: int | None = None) -> None:
    entry = entry_of(tx.session, player_id, offer)
    entry.is_ready = True
    table = queue.sharing_offer(tx.session, entry)
    player_ids = [each.player_id for each in table]
    is_banned = any(tx.session.get_one(Player, each).banned for each in player_ids)
    if is_banned or availability.busy(tx.session, player_ids):
        fall_through(tx, table, absent=())
    elif all(each.is_ready for each in table):
        setup = lobby.Setup(
            kind=Kind.RANKED,
            rules=make_rules(entry.variant or ""),
            turn_seconds=turn_seconds,
            rated=not all(_is_unrated(each, table) for each in table),
        )
        for each in table:
            tx.session.delete(each)
        _announce(tx, player_ids)
        seated = SystemRandom().sample(player_ids, len(player_ids))
        ratings = stored.shown_ratings(tx.session, ladders.of_variant(setup.rules.name), seated)
        lobby.deal_at_once(tx, setup, seated, ratings=ratings)
        return
    _announce(tx, player_ids)


def decline(tx: Transaction, player_id: int, offer: int | None = None) -> None:
    entry = entry_of(tx.session, player_id, offer)
    table = queue.sharing_offer(tx.session, entry)
    is_free = _is_unrated(entry, table) or bool(availability.busy(tx.session, [player_id]))
    _drop(tx, entry, None if is_free else NoticeKind.DECLINED)
    fall_through(tx, [each for each in table if each is not entry], absent=())
    _announce(tx, [each.player_id for each in table])
    queue.schedule_wave(tx, tx.now)


def give_back(tx: Transaction, offer: int, _waited: timedelta) -> None:
    """The last of those called has only now been told, so their time starts."""
    if table := _table(tx.session, offer):
        for entry in table:
            entry.ready_by = tx.now + READY_WITHIN
        _announce(tx, [entry.player_id for entry in table])


def expire(tx: Transaction, offer: int) -> None:
    table = _table(tx.session, offer)
    if table and all(entry.ready_by and entry.ready_by <= tx.now for entry in table):
        fall_through(tx, table, absent=[each.player_id for each in table if not each.is_ready])
        _announce(tx, [entry.player_id for entry in table])
        queue.schedule_wave(tx, tx.now)


def fall_through(tx: Transaction, table: Sequence[QueueEntry], absent: Collection[int]) -> None:
    """The absent leave the queue, unless another game kept them. The rest keep their places."""
    busy = availability.busy(tx.session, [entry.player_id for entry in table])
    for entry in table:
        entry.busy = busy.get(entry.player_id)
        if tx.session.get_one(Player, entry.player_id).banned:
            _drop(tx, entry, None)
        elif entry.player_id in absent and not entry.busy:
            _drop(tx, entry, None if _is_unrated(entry, table) else NoticeKind.MISSED)
        else:
            entry.offer = entry.variant = entry.ready_by = None
            entry.is_ready, entry.was_stood_up = False, not entry.busy
            entry.expires_at = max(entry.expires_at, tx.now + _WAIT_AFTER_BEING_STOOD_UP)


def resume(tx: Transaction, lost: timedelta) -> None:
    """Nobody could press Ready meanwhile. After a long gap nobody can be expected to any more."""
    called = set()
    for entry in tx.session.exec(select(QueueEntry).where(col(QueueEntry.offer).is_not(None))):
        if lost < queue.LONGEST_WAIT:
            entry.ready_by = tx.now + READY_WITHIN
            if not entry.is_ready:  # the call may never have gone out, and an edit makes no sound
                called.add(entry.player_id)
        else:
            entry.offer = entry.ready_by = None
            entry.expires_at = tx.now
    update = views.everyone(tx.session)
    tx.changed(replace(update, called=frozenset(called)))
    if update.waiters:
        queue.schedule_wave(tx, tx.now)


def _table(session: Session, offer: int) -> Sequence[QueueEntry]:
    return session.exec(select(QueueEntry).where(QueueEntry.offer == offer)).all()


def _is_unrated(entry: QueueEntry, table: Sequence[QueueEntry]) -> bool:
    return entry.unrated_against == len(table) - 1


def _drop(tx: Transaction, entry: QueueEntry, offence: NoticeKind | None) -> None:
    tx.session.delete(entry)
    if tx.session.get_one(Player, entry.player_id).banned:
        notices.tell_player(tx, entry.player_id, NoticeKind.BANNED)
    elif offence:
        conduct.penalise(tx, entry.player_id, offence)
    else:
        notices.tell_player(tx, entry.player_id, NoticeKind.EXCUSED)


def _announce(tx: Transaction, player_ids: Collection[int]) -> None:
    tx.changed(views.update_for(tx.session, player_ids))
