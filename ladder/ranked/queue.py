"""What a player does with the queue: choose, join, leave, and answer an offer."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil
from random import SystemRandom

from sqlmodel import Session, col, select

from core.rules import make_rules
from core.variants import VARIANTS
from ladder import play
from ladder.matches import lobby, queries
from ladder.matches.models import Kind, Match
from ladder.players import Player
from ladder.ranked import conduct, views
from ladder.ranked.models import TABLE_SIZES, NoticeKind, Refusal, Seeker, Ticket, Wave
from ladder.ranked.views import Menu, QueueUpdate, Wish
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

LONGEST_WAIT = timedelta(minutes=15)
READY_WITHIN = timedelta(seconds=60)
_WAIT_AFTER_BEING_STOOD_UP = timedelta(minutes=3)


def menu(tx: Transaction, player_id: int) -> Menu | QueueUpdate:
    """Their choices; or, if they are in the queue, their place in it."""
    if ticket := tx.session.get(Ticket, player_id):
        table = [each.player_id for each in _table_of(tx.session, ticket)]
        return QueueUpdate(views.crowd(tx.session), views.waiters(tx.session, table))
    _require_not_banned(tx.session, player_id)
    return _menu(tx, conduct.seeker(tx, player_id))


def choose_variant(tx: Transaction, player_id: int, variant: str, *, wanted: bool) -> Menu:
    seeker = _outside_queue(tx, player_id)
    chosen = seeker.variants.split()
    seeker.variants = " ".join(v for v in VARIANTS if (wanted if v == variant else v in chosen))
    return _menu(tx, seeker)


def choose_size(tx: Transaction, player_id: int, size: int, *, wanted: bool) -> Menu:
    seeker = _outside_queue(tx, player_id)
    chosen = seeker.sizes.split()
    sizes = (n for n in TABLE_SIZES if (wanted if n == size else str(n) in chosen))
    seeker.sizes = " ".join(map(str, sizes))
    return _menu(tx, seeker)


def choose_alerts(tx: Transaction, player_id: int, *, wanted: bool) -> Menu:
    seeker = conduct.seeker(tx, player_id)
    seeker.wants_alerts = wanted
    return _menu(tx, seeker)


def join(tx: Transaction, player_id: int) -> QueueUpdate:
    seeker = _outside_queue(tx, player_id)
    _require_not_banned(tx.session, player_id)
    if until := conduct.cooldown_until(tx.session, player_id, tx.now):
        raise RefusedError(Refusal.COOLING_DOWN, n=ceil((until - tx.now).total_seconds() / 60))
    if is_in_ranked_match(tx.session, player_id):
        raise RefusedError(Refusal.STILL_PLAYING)
    if not (seeker.variants and seeker.sizes):
        raise RefusedError(Refusal.NOTHING_CHOSEN)
    lobby.require_room(tx, player_id)
    tx.insert(Ticket(player_id=player_id, joined_at=tx.now, expires_at=tx.now + LONGEST_WAIT))
    schedule_wave(tx, tx.now)
    return QueueUpdate(views.crowd(tx.session), views.waiters(tx.session, [player_id]))


def leave(tx: Transaction, player_id: int) -> Menu:
    if ticket := tx.session.get(Ticket, player_id):
        # A tap that crosses the offer on its way must not cost a cooldown.
        if ticket.offer:
            raise RefusedError(Refusal.MATCH_FOUND)
        tx.session.delete(ticket)
        schedule_wave(tx, tx.now)
    return _menu(tx, conduct.seeker(tx, player_id))


def stop_practice(tx: Transaction, player_id: int) -> None:
    """Before Ready: its clock would keep calling the player away from the match."""
    _offered(tx.session, player_id)
    for match_id in queries.tables_of(tx.session, player_id):
        if tx.session.get_one(Match, match_id).kind is Kind.PRACTICE:
            play.stop(tx, match_id, player_id, is_admin=False)


def ready(tx: Transaction, player_id: int, turn_seconds: float) -> None:
    ticket = _offered(tx.session, player_id)
    _require_not_banned(tx.session, player_id)
    ticket.is_ready = True
    table = _table_of(tx.session, ticket)
    player_ids = [each.player_id for each in table]
    if not all(each.is_ready for each in table):
        _announce(tx, changed=player_ids)
        return
    setup = lobby.Setup(
        kind=Kind.RANKED,
        rules=make_rules(ticket.variant or ""),
        turn_seconds=turn_seconds,
        rated=any(each.unrated_against < len(table) - 1 for each in table),
    )
    for each in table:
        tx.session.delete(each)
    _announce(tx, gone=player_ids)
    SystemRandom().shuffle(player_ids)
    lobby.deal_at_once(tx, setup, player_ids)


def decline(tx: Transaction, player_id: int) -> None:
    ticket = _offered(tx.session, player_id)
    others = [each for each in _table_of(tx.session, ticket) if each is not ticket]
    turn_out(tx, ticket)
    for other in others:
        put_back(tx, other)
    schedule_wave(tx, tx.now)
    _announce(tx, changed=[other.player_id for other in others], gone=[player_id])


def turn_out(tx: Transaction, ticket: Ticket) -> None:
    tx.session.delete(ticket)
    conduct.penalise(tx, ticket.player_id, NoticeKind.MISSED)


def put_back(tx: Transaction, ticket: Ticket) -> None:
    """The table fell through by somebody else's fault. The place in the queue is kept."""
    ticket.offer = ticket.variant = ticket.ready_by = None
    ticket.is_ready, ticket.was_stood_up = False, True
    ticket.expires_at = max(ticket.expires_at, tx.now + _WAIT_AFTER_BEING_STOOD_UP)


def resume(tx: Transaction, lost: timedelta) -> None:
    """Nobody could press Ready meanwhile. After a long gap nobody can be expected to any more."""
    for ticket in tx.session.exec(select(Ticket).where(col(Ticket.offer).is_not(None))):
        if lost < LONGEST_WAIT:
            ticket.ready_by = tx.now + READY_WITHIN
        else:
            ticket.offer = ticket.ready_by = None
            ticket.expires_at = tx.now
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


def _menu(tx: Transaction, seeker: Seeker) -> Menu:
    return Menu(
        Wish.stored(seeker.variants, seeker.sizes),
        seeker.wants_alerts,
        conduct.cooldown_until(tx.session, seeker.player_id, tx.now),
        views.crowd(tx.session),
    )


def _announce(tx: Transaction, *, changed: Sequence[int] = (), gone: Sequence[int] = ()) -> None:
    waiters = views.waiters(tx.session, changed)
    tx.changed(QueueUpdate(views.crowd(tx.session), waiters, tuple(gone)))


def _outside_queue(tx: Transaction, player_id: int) -> Seeker:
    if tx.session.get(Ticket, player_id):
        raise RefusedError(Refusal.ALREADY_QUEUED)
    return conduct.seeker(tx, player_id)


def _offered(session: Session, player_id: int) -> Ticket:
    ticket = session.get(Ticket, player_id)
    if ticket is None or ticket.offer is None:
        raise RefusedError(Refusal.NO_OFFER)
    return ticket


def _table_of(session: Session, ticket: Ticket) -> Sequence[Ticket]:
    if ticket.offer is None:
        return [ticket]
    return session.exec(select(Ticket).where(Ticket.offer == ticket.offer)).all()


def _require_not_banned(session: Session, player_id: int) -> None:
    if session.get_one(Player, player_id).banned:
        raise RefusedError(Refusal.BANNED)
