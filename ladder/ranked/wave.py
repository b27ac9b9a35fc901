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
from ladder.ranked.models import NoticeKind, Seeker, Ticket
from ladder.ranked.views import QueueUpdate, Wish
from ladder.ratings import guards, ladders
from ladder.ratings.elo import START
from ladder.ratings.models import Rating
from ladder.storage.database import Transaction

EVERY = timedelta(seconds=5)
ALERTS_APART = timedelta(hours=1)
_ALERTS_A_WAVE = 20
_LARGEST_QUEUE_KEPT_CURRENT = 30
"""Beyond this, an edit for every waiter at every change would use up Telegram's allowance."""

_IS_WAITING = col(Ticket.offer).is_(None)
_OFFER = update(Ticket).where(col(Ticket.player_id) == bindparam("player"))


@dataclass(frozen=True, slots=True)
class _Waiting:
    candidate: Candidate
    wish: Wish
    announced: bool


def run(tx: Transaction) -> None:
    stood_up, gone = _close_lapsed_offers(tx)
    gone += _let_go(tx)
    waiting = _waiting(tx.session, tx.now)
    tables = form_tables([each.candidate for each in waiting.values()])
    called = frozenset(player_id for table in tables for player_id in table.player_ids)
    _offer(tx, tables, called)
    left = [each for player_id, each in waiting.items() if player_id not in called]
    _alert(tx, [each.wish for each in left if not each.announced])
    changed = {*called, *stood_up}
    if len(left) <= _LARGEST_QUEUE_KEPT_CURRENT:
        changed.update(waiting)
    crowd = views.crowd_of(each.wish for each in left)
    tx.changed(QueueUpdate(crowd, views.waiters(tx.session, changed), tuple(gone), called))
    queue.schedule_wave(tx, tx.now + EVERY if len(left) > 1 else _next_deadline(tx.session))


def _close_lapsed_offers(tx: Transaction) -> tuple[list[int], list[int]]:
    stood_up, gone = [], []
    for ticket in tx.session.exec(select(Ticket).where(col(Ticket.ready_by) <= tx.now)).all():
        if ticket.is_ready:
            queue.put_back(tx, ticket)
            stood_up.append(ticket.player_id)
        else:
            queue.turn_out(tx, ticket)
            gone.append(ticket.player_id)
    return stood_up, gone


def _let_go(tx: Transaction) -> list[int]:
    has_expired = col(Ticket.expires_at) <= tx.now
    cannot_play = col(Player.banned) | ~col(Player.reachable)
    leaving = select(Ticket).join(Player).where(_IS_WAITING, has_expired | cannot_play)
    tickets = tx.session.exec(leaving).all()
    for ticket in tickets:
        tx.session.delete(ticket)
        if ticket.expires_at <= tx.now:
            notices.tell_player(tx, ticket.player_id, NoticeKind.LET_GO)
    return [ticket.player_id for ticket in tickets]


def _waiting(session: Session, now: datetime) -> dict[int, _Waiting]:
    ratings: defaultdict[int, dict[str, float]] = defaultdict(dict)
    for player_id, ladder, rating in session.exec(
        select(Rating.player_id, Rating.ladder, Rating.rating).where(
            col(Rating.player_id).in_(select(Ticket.player_id).where(_IS_WAITING))
        )
    ):
        ratings[player_id][ladder] = rating
    rows = session.execute(
        select_many(col(Ticket.player_id), col(Ticket.joined_at), col(Ticket.announced))
        .add_columns(col(Seeker.variants), col(Seeker.sizes), col(Seeker.last_opponents))
        .join(Seeker, col(Seeker.player_id) == Ticket.player_id)
        .where(_IS_WAITING)
    )
    waiting = {}
    for player_id, joined_at, announced, variants, sizes, last_opponents in rows:
        wish, own = Wish.stored(variants, sizes), ratings[player_id]
        candidate = Candidate(
            player_id,
            (now - joined_at).total_seconds(),
            {variant: own.get(ladders.of_variant(variant), START) for variant in wish.variants},
            wish.sizes,
            frozenset(map(int, last_opponents.split())),
        )
        waiting[player_id] = _Waiting(candidate, wish, announced)
    return waiting


def _offer(tx: Transaction, tables: list[Grouping], called: frozenset[int]) -> None:
    if not tables:
        return
    spent = guards.spent_pairs(tx.session, called, tx.now)
    offers = [
        {
            "player": player_id,
            "offer": player_ids[0],
            "variant": variant,
            "unrated_against": sum(guards.Pair((player_id, o)) in spent for o in player_ids),
        }
        for variant, player_ids in tables
        for player_id in player_ids
    ]
    offer = _OFFER.values(ready_by=tx.now + queue.READY_WITHIN, was_stood_up=False)
    tx.session.connection().execute(offer, offers)


def _alert(tx: Transaction, newcomers: list[Wish]) -> None:
    """Tell those who asked of somebody who has queued and found no table."""
    if not newcomers:
        return
    tx.session.exec(update(Ticket).where(_IS_WAITING).values(announced=True))
    wanted, told = views.crowd_of(newcomers), 0
    for seeker in _listeners(tx.session, tx.now):
        shared = [t for t in Wish.stored(seeker.variants, seeker.sizes).tables() if t in wanted]
        if shared and not queue.is_in_ranked_match(tx.session, seeker.player_id):
            seeker.alerted_at = tx.now
            variant, seats = shared[0]
            kind = NoticeKind.SOMEONE_WAITS
            notices.tell_player(tx, seeker.player_id, kind, variant=variant, seats=seats)
            told += 1
            if told == _ALERTS_A_WAVE:
                return


def _listeners(session: Session, now: datetime) -> list[Seeker]:
    """Those told longest ago come first."""
    alerted_at, cooldown_until = col(Seeker.alerted_at), col(Seeker.cooldown_until)
    return list(
        session.exec(
            select(Seeker)
            .join(Player)
            .where(col(Seeker.wants_alerts).in_([True]), Player.reachable, ~col(Player.banned))
            .where(alerted_at.is_(None) | (alerted_at <= now - ALERTS_APART))
            .where(cooldown_until.is_(None) | (cooldown_until <= now))
            .where(col(Seeker.player_id).not_in(select(Ticket.player_id)))
            .order_by(alerted_at.nulls_first())
        )
    )


def _next_deadline(session: Session) -> datetime | None:
    deadline = func.coalesce(col(Ticket.ready_by), col(Ticket.expires_at))
    return session.exec(select(func.min(deadline))).one()
