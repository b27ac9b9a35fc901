"""What a player does with the queue: choose, join and leave."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from math import ceil

from sqlmodel import Session, select

from core.variants import VARIANTS
from ladder import deal_stop, engagements, movements, notices
from ladder.clocks.countdown import Countdown
from ladder.engagements import Engagements, Seated
from ladder.matches import lobby
from ladder.matches.models import Kind
from ladder.players import Player
from ladder.ranked import conduct, views
from ladder.ranked.models import TABLE_SIZES, NoticeKind, QueueEntry, RankedPlayer, Refusal, Wave
from ladder.ranked.views import Choices, MenuView, QueueUpdate
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

LONGEST_WAIT = timedelta(minutes=15)
BETWEEN_WAVES = timedelta(seconds=5)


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
    deal_stop.require_none(tx.session)
    player = _outside_queue(tx, player_id)
    _require_not_banned(tx.session, player_id)
    if until := conduct.cooldown_until(tx.session, player_id, tx.now):
        raise RefusedError(Refusal.COOLING_DOWN, n=ceil((until - tx.now).total_seconds() / 60))
    engaged = engagements.of(tx.session, player_id, tx.now)
    if _is_in_ranked_match(engaged):
        raise RefusedError(Refusal.STILL_PLAYING)
    if not (player.variants and player.sizes):
        raise RefusedError(Refusal.NOTHING_CHOSEN)
    lobby.require_room(tx, player_id)
    wait = Countdown.running(LONGEST_WAIT, tx.now)
    tx.insert(QueueEntry(player_id=player_id, joined_at=tx.now, wait=wait, busy=engaged.busy()))
    movements.announce(tx, [player_id])
    schedule_wave(tx, timedelta(0))
    return views.update_for(tx.session, [player_id])


def leave(tx: Transaction, player_id: int) -> MenuView:
    if entry := tx.session.get(QueueEntry, player_id):
        # A tap that crosses the offer on its way must not cost a cooldown.
        if entry.offer:
            raise RefusedError(Refusal.MATCH_FOUND)
        tx.session.delete(entry)
        movements.announce(tx, [player_id])
        schedule_wave(tx, timedelta(0))
    return _menu(tx, conduct.ranked_player(tx, player_id))


def offer_to(session: Session, player_id: int, now: datetime) -> int:
    """The id of the offer of a table that the player has. 0, which no row has, if there is none."""
    entry = session.get(QueueEntry, player_id)
    if entry is None and _is_in_ranked_match(engagements.of(session, player_id, now)):
        raise RefusedError(Refusal.MATCH_BEGUN)
    return (entry and entry.offer) or 0


def let_everyone_go(tx: Transaction, why: Mapping[str, object]) -> None:
    player_ids = []
    for entry in tx.session.exec(select(QueueEntry)).all():
        tx.session.delete(entry)
        player_ids.append(entry.player_id)
    movements.announce(tx, player_ids)
    notices.tell_players(tx, NoticeKind.LET_GO, dict.fromkeys(player_ids, why))
    tx.changed(views.update_for(tx.session, player_ids))


def schedule_wave(tx: Transaction, after: timedelta | None) -> None:
    wave = tx.session.get(Wave, 1) or tx.insert(Wave())
    wave.pause = None if after is None else Countdown.running(after, tx.now)


def keep_waves_going(tx: Transaction) -> None:
    if not ((wave := tx.session.get(Wave, 1)) and wave.pause):
        schedule_wave(tx, BETWEEN_WAVES)


def _is_in_ranked_match(engaged: Engagements) -> bool:
    """Who has gone out is free to go. Who has left waits for the end, which brings the cooldown."""
    return any(t.kind is Kind.RANKED and t.state is not Seated.GONE_OUT for t in engaged.tables)


def _place(session: Session, player_id: int) -> QueueUpdate | None:
    return views.update_for(session, [player_id]) if session.get(QueueEntry, player_id) else None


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
