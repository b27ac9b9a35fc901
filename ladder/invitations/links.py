"""An invitation as a link, which its maker sends to friends."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session

from ladder.invitations import seating
from ladder.invitations.models import OpenInvitation, Refusal
from ladder.matches import lobby
from ladder.matches.models import Status
from ladder.offers.models import LENGTHS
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
    expires_at: datetime


def make(tx: Transaction, player_id: int, variant: str, best_of: int) -> LinkView:
    if tx.session.get_one(Player, player_id).banned:
        raise RefusedError(RankedRefusal.BANNED)
    link = OpenInvitation(
        token=secrets.token_urlsafe(_TOKEN_BYTES),
        player_id=player_id,
        variant=variant,
        best_of=best_of,
        ready_until=tx.now + MAKER_PRESENT_FOR,
        expires_at=tx.now + LASTS,
    )
    return _view(tx.session, tx.insert(link))


def set_length(tx: Transaction, token: str, player_id: int, best_of: int) -> LinkView:
    link = seating.by_token(tx.session, token, tx.now)
    if link.player_id != player_id:
        raise RefusedError(Refusal.NOT_THE_MAKER)
    if best_of in LENGTHS:
        link.best_of = best_of
    return _view(tx.session, link)


def find(session: Session, token: str, now: datetime) -> LinkView:
    return _view(session, seating.by_token(session, token, now))


def withdraw(tx: Transaction, link_id: int, player_id: int) -> None:
    """A friend who waits alone for its maker stops waiting. Two may play on their own."""
    link = tx.session.get(OpenInvitation, link_id)
    if link is None or link.player_id != player_id:
        raise RefusedError(Refusal.NOT_THE_MAKER)
    link.expires_at = min(link.expires_at or tx.now, tx.now)
    table = seating.newest_table(tx.session, link)
    if table and table.status is Status.LOBBY and table.has_one_person and table.host_id:
        lobby.leave(tx, table.id, table.host_id)


def _view(session: Session, link: OpenInvitation) -> LinkView:
    if link.player_id is None or link.expires_at is None:
        raise RefusedError(Refusal.CLOSED)
    maker = session.get_one(Player, link.player_id).info()
    return LinkView(link.id, link.token, maker, link.variant, link.best_of, link.expires_at)
