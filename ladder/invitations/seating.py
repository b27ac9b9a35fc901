"""Sitting down by an invitation. Its games are unrated: chosen opponents could farm a ladder."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from core.rules import make_rules
from ladder import engagements, notices
from ladder.invitations import admission
from ladder.invitations.models import InvitedTable, OpenInvitation, Refusal
from ladder.matches import lobby, next_game, queries
from ladder.matches.models import EndReason, Kind, Match, Seat, Status
from ladder.matches.models import Refusal as MatchRefusal
from ladder.matches.views import MatchView
from ladder.offers import rematches
from ladder.offers.models import NoRematches
from ladder.offers.models import Refusal as OfferRefusal
from ladder.players import Player
from ladder.ranked.models import Refusal as RankedRefusal
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

ACCEPTED, REOPENED = "invitation.accepted", "invitation.reopened"
_CALLS_APART = timedelta(minutes=10)


def by_token(session: Session, token: str, now: datetime) -> OpenInvitation:
    found = session.exec(select(OpenInvitation).where(OpenInvitation.token == token)).first()
    if found is None or (found.expires_at and found.expires_at <= now):
        raise RefusedError(Refusal.CLOSED)
    return found


def of_match(session: Session, match_id: int) -> OpenInvitation | None:
    its = select(OpenInvitation).join(InvitedTable).where(InvitedTable.match_id == match_id)
    return session.exec(its).first()


def newest_match_id(session: Session, invitation_id: int, *, dealt: bool = False) -> int | None:
    its = select(Match.id).join(InvitedTable).where(InvitedTable.invitation_id == invitation_id)
    if dealt:
        its = its.where(col(Match.snapshot).is_not(None))
    return session.exec(its.order_by(col(Match.id).desc()).limit(1)).first()


def newest_table(session: Session, invitation: OpenInvitation) -> MatchView | None:
    match_id = newest_match_id(session, invitation.id)
    return queries.view(session, match_id) if match_id else None


def sit(tx: Transaction, token: str, player_id: int, turn_seconds: float) -> int:
    """Returns the lobby's id. A link keeps its terms, and a message those of its last table."""
    invitation = by_token(tx.session, token, tx.now)
    admission.require(tx.session, invitation, player_id)
    last = newest_table(tx.session, invitation)
    if last and _joins(tx, invitation, last, player_id):
        return last.id
    if last and invitation.player_id is None:
        return _reopen(tx, invitation, last, player_id)
    setup = lobby.Setup(
        kind=Kind.FRIENDLY,
        rules=make_rules(invitation.variant),
        turn_seconds=turn_seconds,
        rated=False,
        best_of=invitation.best_of,
    )
    maker_id = invitation.player_id
    if maker_id and _is_present(tx, invitation, maker_id):
        invitation.ready_until = tx.now
        return _open(tx, invitation, setup, [maker_id, player_id])
    # Whoever keeps accepting a link and leaving must not call its maker each time.
    just_now = col(Match.created_at) > tx.now - _CALLS_APART, col(Match.snapshot).is_(None)
    has_called = _has_sat(tx.session, invitation, player_id, *just_now)
    match_id = _open(tx, invitation, setup, [player_id])
    if maker_id and not has_called:
        _call(tx, maker_id, ACCEPTED, match_id, player_id)
    return match_id


def sit_again(tx: Transaction, old_id: int, player_id: int) -> int:
    """For whoever sat at that table, or made the link to it. Returns the lobby's id."""
    old, invitation = queries.view(tx.session, old_id), of_match(tx.session, old_id)
    if invitation is None or not (old.seat_of(player_id) or player_id == invitation.player_id):
        raise RefusedError(MatchRefusal.NOT_SEATED)
    admission.require(tx.session, invitation, player_id)
    last = newest_table(tx.session, invitation) or old
    if _joins(tx, invitation, last, player_id):
        return last.id
    is_rematch = old.game and old.is_over and old.seat_of(player_id)
    if is_rematch and invitation.expires_at and not _may_call_back(tx, invitation, old):
        # Without a message to show it, nobody would ever learn of the lobby.
        raise RefusedError(OfferRefusal.TOO_LATE)
    return _reopen(tx, invitation, old, player_id)


def join(tx: Transaction, match_id: int, player_id: int) -> None:
    """Any lobby, by its id. One that an invitation led to admits whom that admits."""
    if invitation := of_match(tx.session, match_id):
        admission.require(tx.session, invitation, player_id)
    lobby.join(tx, match_id, player_id)


def _joins(tx: Transaction, invitation: OpenInvitation, last: MatchView, player_id: int) -> bool:
    """False if a new lobby is due. A link can have one while others play, and a message not."""
    if last.status is Status.PLAYING and last.is_still_in(player_id):
        raise RefusedError(RankedRefusal.MATCH_BEGUN)
    if last.is_over or (last.status is Status.PLAYING and invitation.expires_at):
        return False
    lobby.join(tx, last.id, player_id)
    return True


def _reopen(tx: Transaction, invitation: OpenInvitation, old: MatchView, player_id: int) -> int:
    """Each of a table's players can call the others back once, and a stranger never."""
    session = tx.session
    has_called = _has_sat(session, invitation, player_id, col(Match.id) > old.id)
    setup = replace(next_game.setup_like(session, old), best_of=old.best_of)
    match_id = _open(tx, invitation, setup, [player_id])
    for level in (seat.level for seat in old.seats if seat.level and not seat.person):
        lobby.set_computers(tx, match_id, player_id, len(old.seats), level)
    if not (old.seat_of(player_id) or player_id == invitation.player_id):
        return match_id
    rematches.allow(tx, player_id)
    if not has_called and _may_call_back(tx, invitation, old):
        for person in (seat.person for seat in old.seats if seat.person):
            if person.id != player_id and not session.get(NoRematches, person.id):
                _call(tx, person.id, REOPENED, old.id, player_id)
    return match_id


def _open(
    tx: Transaction, invitation: OpenInvitation, setup: lobby.Setup, seated: list[int]
) -> int:
    match_id = lobby.gather(tx, setup, seated).id
    tx.insert(InvitedTable(match_id=match_id, invitation_id=invitation.id))
    return match_id


def _is_present(tx: Transaction, invitation: OpenInvitation, maker_id: int) -> bool:
    if invitation.ready_until is None or invitation.ready_until <= tx.now:
        return False
    engaged = engagements.of(tx.session, maker_id, tx.now)
    is_free = engaged.has_room and not engaged.busy()
    return is_free and tx.session.get_one(Player, maker_id).reachable


def _may_call_back(tx: Transaction, invitation: OpenInvitation, old: MatchView) -> bool:
    """Soon after a table's end. Who waited in vain for a link's maker, for as long as it lasts."""
    if old.ending is EndReason.EXPIRED and invitation.expires_at:
        return tx.now < invitation.expires_at
    ended_at = tx.session.get_one(Match, old.id).ended_at
    return ended_at is not None and tx.now - ended_at <= rematches.WITHIN


def _has_sat(
    session: Session, invitation: OpenInvitation, player_id: int, *which: ColumnElement[bool]
) -> bool:
    """At one of its tables. The last to leave a lobby keeps a seat in it."""
    seats = select(Seat.id).join(Match).join(InvitedTable).where(Seat.player_id == player_id)
    its = seats.where(InvitedTable.invitation_id == invitation.id, *which)
    return session.exec(its.limit(1)).first() is not None


def _call(tx: Transaction, player_id: int, kind: str, match_id: int, by_id: int) -> None:
    name = tx.session.get_one(Player, by_id).name
    notices.tell_player(tx, player_id, kind, by=by_id, name=name, match=match_id)
