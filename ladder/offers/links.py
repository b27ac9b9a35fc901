"""A challenge as a link. Its duels are unrated: chosen opponents could farm a global ladder."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, col, delete, select, update

from ladder.matches.models import Kind
from ladder.offers import lifecycle, views
from ladder.offers.models import IS_OPEN, LENGTHS, ChallengeLink, Offer, Outcome, Purpose, Refusal
from ladder.players import Player, PlayerInfo
from ladder.ranked.models import Refusal as RankedRefusal
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

LASTS = timedelta(days=7)
MAKER_PRESENT_FOR = timedelta(minutes=5)
_TOKEN_BYTES = 12


@dataclass(frozen=True, slots=True)
class LinkView:
    id: int
    token: str
    maker: PlayerInfo
    variant: str
    best_of: int
    ready_until: datetime
    expires_at: datetime


def make(tx: Transaction, player_id: int, variant: str, best_of: int) -> LinkView:
    if tx.session.get_one(Player, player_id).banned:
        raise RefusedError(RankedRefusal.BANNED)
    link = ChallengeLink(
        token=secrets.token_urlsafe(_TOKEN_BYTES),
        player_id=player_id,
        variant=variant,
        best_of=best_of,
        ready_until=tx.now + MAKER_PRESENT_FOR,
        expires_at=tx.now + LASTS,
    )
    return _view(tx.session, tx.insert(link))


def set_length(tx: Transaction, token: str, player_id: int, best_of: int) -> LinkView:
    link = _open(tx.session, token, tx.now)
    if link.player_id != player_id:
        raise RefusedError(Refusal.NOT_CHALLENGER)
    if best_of in LENGTHS:
        link.best_of = best_of
    return _view(tx.session, link)


def find(session: Session, token: str, now: datetime) -> LinkView:
    return _view(session, _open(session, token, now))


def accept(tx: Transaction, token: str, player_id: int, best_of: int, turn_seconds: float) -> None:
    """`best_of` is what the friend saw. A maker who may have gone is asked first."""
    link = _open(tx.session, token, tx.now)
    if link.player_id == player_id:
        raise RefusedError(Refusal.OWN_CHALLENGE)
    if best_of != link.best_of:
        raise RefusedError(Refusal.LENGTH_CHANGED)
    by_link = col(Offer.link_id) == link.id, col(Offer.proposer_id) == player_id
    for earlier in views.rows(tx.session, *by_link):
        lifecycle.require_not_begun(tx.session, earlier, player_id)
        if earlier.outcome is None:
            return
    is_present, link.ready_until = tx.now < link.ready_until, min(link.ready_until, tx.now)
    offer = Offer(
        purpose=Purpose.LINK,
        proposer_id=player_id,
        kind=Kind.CHALLENGE,
        variant=link.variant,
        best_of=best_of,
        turn_seconds=turn_seconds,
        link_id=link.id,
        created_at=tx.now,
    )
    lifecycle.propose(tx, offer, {link.player_id: is_present, player_id: True})


def withdraw(tx: Transaction, link_id: int, player_id: int) -> None:
    link = tx.session.get(ChallengeLink, link_id)
    if link is None or link.player_id != player_id:
        raise RefusedError(Refusal.NOT_CHALLENGER)
    link.expires_at = min(link.expires_at, tx.now)
    for offer in views.rows(tx.session, IS_OPEN, col(Offer.link_id) == link_id):
        lifecycle.close(tx, offer, Outcome.WITHDRAWN)


def forget(tx: Transaction, player_id: int) -> None:
    is_theirs = col(ChallengeLink.player_id) == player_id
    by_their_link = col(Offer.link_id).in_(select(ChallengeLink.id).where(is_theirs))
    tx.session.exec(update(Offer).where(by_their_link).values(link_id=None))
    tx.session.exec(delete(ChallengeLink).where(is_theirs))


def _open(session: Session, token: str, now: datetime) -> ChallengeLink:
    link = session.exec(select(ChallengeLink).where(ChallengeLink.token == token)).first()
    if link is None or link.expires_at <= now:
        raise RefusedError(Refusal.LINK_CLOSED)
    return link


def _view(session: Session, link: ChallengeLink) -> LinkView:
    maker = session.get_one(Player, link.player_id).info()
    return LinkView(
        link.id, link.token, maker, link.variant, link.best_of, link.ready_until, link.expires_at
    )
