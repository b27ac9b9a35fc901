"""What a player does with the queue: choose, join, leave, and answer an offer."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil
from random import SystemRandom

from sqlmodel import Session, col, select

from core.rules import make_rules
from core.variants import VARIANTS
from ladder.matches import lobby, queries
from ladder.matches.models import Kind
from ladder.players import Player
from ladder.ranked import conduct, views
from ladder.ranked.models import TABLE_SIZES, NoticeKind, QueueEntry, RankedPlayer, Refusal, Wave
from ladder.ranked.views import Choices, MenuView, QueueUpdate
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

LONGEST_WAIT = timedelta(minutes=15)
READY_WITHIN = timedelta(seconds=60)
_WAIT_AFTER_BEING_STOOD_UP = timedelta(minutes=3)


def menu(tx: Transaction, player_id: int) -> MenuView | QueueUpdate:
    """Their choices; or, if they are in the queue, their place in it."""
    if entry := tx.session.get(QueueEntry, player_id):
        table = [each.player_id for each in _sharing_offer(tx.session, entry)]
        return QueueUpdate(views.demand(tx.session), views.waiters(tx.session, table))
    _require_not_banned(tx.session, player_id)
    return _menu(tx, conduct.ranked_player(tx, player_id))


def choose_variant(tx: Transaction, player_id: int, variant: str, *, wanted: bool) -> MenuView:
    player = _outside_queue(tx, player_id)
    chosen = player.variants.split()
    player.variants = " ".join(v for v in VARIANTS if (wanted if v == variant else v in chosen))
    return _menu(tx, player)


def choose_size(tx: Transaction, player_id: int, size: int, *, wanted: bool) -> MenuView:
    player = _outside_queue(tx, player_id)
    chosen = player.sizes.split()
    sizes = (n for n in TABLE_SIZES if (wanted if n == size else str(n) in chosen))
    player.sizes = " ".join(map(str, sizes))
    return _menu(tx, player)


def choose_alerts(tx: Transaction, player_id: int, *, wanted: bool) -> MenuView:
    player = conduct.ranked_player(tx, player_id)
    player.wants_alerts = wanted
    return _menu(tx, player)


def join(tx: Transaction, player_id: int) -> QueueUpdate:
    player = _outside_queue(tx, player_id)
    _require_not_banned(tx.session, player_id)
    if until := conduct.cooldown_until(tx.session, player_id, tx.now):
        raise RefusedError(Refusal.COOLING_DOWN, n=ceil((until - tx.now).total_seconds() / 60))
    if is_in_ranked_match(tx.session, player_id):
        raise RefusedError(Refusal.STILL_PLAYING)
    if not (player.variants and player.sizes):
        raise RefusedError(Refusal.NOTHING_CHOSEN)
    lobby.require_room(tx, player_id)
    tx.insert(QueueEntry(player_id=player_id, joined_at=tx.now, expires_at=tx.now + LONGEST_WAIT))
    schedule_wave(tx, tx.now)
    return QueueUpdate(views.demand(tx.session), views.waiters(tx.session, [player_id]))


def leave(tx: Transaction, player_id: int) -> MenuView:
    if entry := tx.session.get(QueueEntry, player_id):
        # A tap that crosses the offer on its way must not cost a cooldown.
        if entry.offer:
            raise RefusedError(Refusal.MATCH_FOUND)
        tx.session.delete(entry)
        schedule_wave(tx, tx.now)
    return _menu(tx, conduct.ranked_player(tx, player_id))


def ready(tx: Transaction, player_id: int, turn_seconds: float) -> None:
    entry = offered_entry(tx.session, player_id)
    _require_not_banned(tx.session, player_id)
    entry.is_ready = True
    table = _sharing_offer(tx.session, entry)
    player_ids = [each.player_id for each in table]
    if not all(each.is_ready for each in table):
        _announce(tx, changed=player_ids)
        return
    setup = lobby.Setup(
        kind=Kind.RANKED,
        rules=make_rules(entry.variant or ""),
        turn_seconds=turn_seconds,
        rated=any(each.unrated_against < len(table) - 1 for each in table),
    )
    for each in table:
        tx.session.delete(each)
    _announce(tx, gone=player_ids)
    SystemRandom().shuffle(player_ids)
    lobby.deal_at_once(tx, setup, player_ids)


def decline(tx: Transaction, player_id: int) -> None:
    entry = offered_entry(tx.session, player_id)
    others = [each for each in _sharing_offer(tx.session, entry) if each is not entry]
    drop_with_cooldown(tx, entry)
    for other in others:
        return_to_waiting(tx, other)
    schedule_wave(tx, tx.now)
    _announce(tx, changed=[other.player_id for other in others], gone=[player_id])


def drop_with_cooldown(tx: Transaction, entry: QueueEntry) -> None:
    tx.session.delete(entry)
    conduct.penalise(tx, entry.player_id, NoticeKind.MISSED)


def return_to_waiting(tx: Transaction, entry: QueueEntry) -> None:
    """The table fell through by somebody else's fault. The place in the queue is kept."""
    entry.offer = entry.variant = entry.ready_by = None
    entry.is_ready, entry.was_stood_up = False, True
    entry.expires_at = max(entry.expires_at, tx.now + _WAIT_AFTER_BEING_STOOD_UP)


def resume(tx: Transaction, lost: timedelta) -> None:
    """Nobody could press Ready meanwhile. After a long gap nobody can be expected to any more."""
    for entry in tx.session.exec(select(QueueEntry).where(col(QueueEntry.offer).is_not(None))):
        if lost < LONGEST_WAIT:
            entry.ready_by = tx.now + READY_WITHIN
        else:
            entry.offer = entry.ready_by = None
            entry.expires_at = tx.now
    tx.changed(views.everything(tx.session))


def schedule_wave(tx: Transaction, at: datetime | None) -> None:
    (tx.session.get(Wave, 1) or tx.insert(Wave())).due_at = at


def is_in_ranked_match(session: Session, player_id: int) -> bool:
    """Who has gone out is free to go. Who has left waits for the end, which brings the cooldown."""
    for match_id in queries.tables_of(session, player_id, left_too=True):
        match = queries.view(session, match_id)
        seat = match.seat_of(player_id)
        if match.kind is not Kind.RANKED or match.game is None or seat is None:
            continue
        if seat.departure or match.game.places[seat.number] is None:
            return True
    return False


def _menu(tx: Transaction, player: RankedPlayer) -> MenuView:
    return MenuView(
        Choices.stored(player.variants, player.sizes),
        player.wants_alerts,
        conduct.cooldown_until(tx.session, player.player_id, tx.now),
        views.demand(tx.session),
    )


def _announce(tx: Transaction, *, changed: Sequence[int] = (), gone: Sequence[int] = ()) -> None:
    waiters = views.waiters(tx.session, changed)
    tx.changed(QueueUpdate(views.demand(tx.session), waiters, tuple(gone)))


def _outside_queue(tx: Transaction, player_id: int) -> RankedPlayer:
    if tx.session.get(QueueEntry, player_id):
        raise RefusedError(Refusal.ALREADY_QUEUED)
    return conduct.ranked_player(tx, player_id)


def offered_entry(session: Session, player_id: int) -> QueueEntry:
    entry = session.get(QueueEntry, player_id)
    if entry is None or entry.offer is None:
        raise RefusedError(Refusal.NO_OFFER)
    return entry


def _sharing_offer(session: Session, entry: QueueEntry) -> Sequence[QueueEntry]:
    if entry.offer is None:
        return [entry]
    return session.exec(select(QueueEntry).where(QueueEntry.offer == entry.offer)).all()


def _require_not_banned(session: Session, player_id: int) -> None:
    if session.get_one(Player, player_id).banned:
        raise RefusedError(Refusal.BANNED)
