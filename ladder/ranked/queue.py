"""What a player does with the queue: choose, join and leave."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil

from sqlmodel import Session, select

from core.variants import VARIANTS
from ladder.matches import lobby, queries, reloading
from ladder.matches.models import Kind
from ladder.players import Player
from ladder.ranked import availability, conduct, views
from ladder.ranked.models import TABLE_SIZES, QueueEntry, RankedPlayer, Refusal, Wave
from ladder.ranked.views import Choices, MenuView, QueueUpdate
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

LONGEST_WAIT = timedelta(minutes=15)


def menu(tx: Transaction, player_id: int) -> MenuView | QueueUpdate:
    """Their choices; or, if they are in the queue, their place in it."""
    if place := _place(tx.session, player_id):
        return place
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


def choose_alerts(tx: Transaction, player_id: int, *, wanted: bool) -> MenuView | QueueUpdate:
    player = conduct.ranked_player(tx, player_id)
    player.wants_alerts = wanted
    return _place(tx.session, player_id) or _menu(tx, player)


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
    busy = availability.busy(tx.session, [player_id]).get(player_id)
    tx.insert(
        QueueEntry(
            player_id=player_id, joined_at=tx.now, expires_at=tx.now + LONGEST_WAIT, busy=busy
        )
    )
    schedule_wave(tx, tx.now)
    return views.update_for(tx.session, [player_id])


def leave(tx: Transaction, player_id: int) -> MenuView:
    if entry := tx.session.get(QueueEntry, player_id):
        # A tap that crosses the offer on its way must not cost a cooldown.
        if entry.offer:
            raise RefusedError(Refusal.MATCH_FOUND)
        tx.session.delete(entry)
        schedule_wave(tx, tx.now)
    return _menu(tx, conduct.ranked_player(tx, player_id))


def wave_row(tx: Transaction) -> Wave:
    return tx.session.get(Wave, 1) or tx.insert(Wave())


def schedule_wave(tx: Transaction, at: datetime | None) -> None:
    wave_row(tx).due_at = at


def sharing_offer(session: Session, entry: QueueEntry) -> Sequence[QueueEntry]:
    if entry.offer is None:
        return [entry]
    return session.exec(select(QueueEntry).where(QueueEntry.offer == entry.offer)).all()


def is_in_ranked_match(session: Session, player_id: int) -> bool:
    """Who has gone out is free to go. Who has left waits for the end, which brings the cooldown."""
    for match in reloading.views(session, queries.tables_of(session, player_id, left_too=True)):
        seat = match.seat_of(player_id)
        if match.kind is not Kind.RANKED or match.game is None or seat is None:
            continue
        if seat.departure or match.game.places[seat.number] is None:
            return True
    return False


def _place(session: Session, player_id: int) -> QueueUpdate | None:
    entry = session.get(QueueEntry, player_id)
    if entry is None:
        return None
    return views.update_for(session, [each.player_id for each in sharing_offer(session, entry)])


def _menu(tx: Transaction, player: RankedPlayer) -> MenuView:
    return MenuView(
        Choices.stored(player.variants, player.sizes),
        player.wants_alerts,
        conduct.cooldown_until(tx.session, player.player_id, tx.now),
        views.demand(tx.session),
        tx.now,
    )


def _outside_queue(tx: Transaction, player_id: int) -> RankedPlayer:
    if tx.session.get(QueueEntry, player_id):
        raise RefusedError(Refusal.ALREADY_QUEUED)
    return conduct.ranked_player(tx, player_id)


def _require_not_banned(session: Session, player_id: int) -> None:
    if session.get_one(Player, player_id).banned:
        raise RefusedError(Refusal.BANNED)
