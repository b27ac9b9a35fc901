"""Sitting down by an invitation. Its games are unrated: chosen opponents could farm a ladder."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlmodel import Session, col, select

from core.rules import make_rules
from ladder import notices
from ladder.invitations.models import InvitedTable, OpenInvitation, Refusal
from ladder.matches import lobby, next_game, queries
from ladder.matches.models import Kind, Match, Status
from ladder.matches.models import Refusal as MatchRefusal
from ladder.matches.views import MatchView
from ladder.offers import rematches
from ladder.offers.models import NoRematches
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
    last = newest_table(tx.session, invitation)
    if last and _joins(tx, invitation, last, player_id):
        return last.id
    if last and invitation.player_id is None:
        return _reopen(tx, invitation, last, last, player_id)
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
    match_id = _open(tx, invitation, setup, [player_id])
    if maker_id and not _was_just_given_up(tx, last):
        _call(tx, maker_id, ACCEPTED, match_id, player_id)
    return match_id


def sit_again(tx: Transaction, old_id: int, player_id: int) -> int:
    """For whoever sat at that table, or made the link to it. Returns the lobby's id."""
    old, invitation = queries.view(tx.session, old_id), of_match(tx.session, old_id)
    if invitation is None or not (old.seat_of(player_id) or player_id == invitation.player_id):
        raise RefusedError(MatchRefusal.NOT_SEATED)
    last = newest_table(tx.session, invitation) or old
    if _joins(tx, invitation, last, player_id):
        return last.id
    return _reopen(tx, invitation, old, last, player_id)


def _joins(tx: Transaction, invitation: OpenInvitation, last: MatchView, player_id: int) -> bool:
    """False if a new lobby is due. A link can have one while others play, and a message not."""
    if last.status is Status.PLAYING and last.is_still_in(player_id):
        raise RefusedError(RankedRefusal.MATCH_BEGUN)
    if last.is_over or (last.status is Status.PLAYING and invitation.expires_at):
        return False
    lobby.join(tx, last.id, player_id)
    return True


def _reopen(
    tx: Transaction, invitation: OpenInvitation, old: MatchView, last: MatchView, player_id: int
) -> int:
    """A table's players are called back once at most, and never by a stranger."""
    session = tx.session
    setup = replace(next_game.setup_like(session, old), best_of=old.best_of)
    match_id = _open(tx, invitation, setup, [player_id])
    for level in (seat.level for seat in old.seats if seat.level and not seat.person):
        lobby.set_computers(tx, match_id, player_id, len(old.seats), level)
    if not (old.seat_of(player_id) or player_id == invitation.player_id):
        return match_id
    rematches.allow(tx, player_id)
    ended_at = session.get_one(Match, old.id).ended_at
    if old.id == last.id and ended_at and tx.now - ended_at <= rematches.WITHIN:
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
    has_room = len(queries.tables_of(tx.session, maker_id)) < lobby.TABLES_PER_PLAYER
    is_ready = invitation.ready_until is not None and tx.now < invitation.ready_until
    return is_ready and has_room and tx.session.get_one(Player, maker_id).reachable


def _was_just_given_up(tx: Transaction, last: MatchView | None) -> bool:
    """Whoever keeps accepting a link and leaving must not call its maker each time."""
    if last is None or last.game:
        return False
    return tx.now - tx.session.get_one(Match, last.id).created_at < _CALLS_APART


def _call(tx: Transaction, player_id: int, kind: str, match_id: int, by_id: int) -> None:
    name = tx.session.get_one(Player, by_id).name
    notices.tell_player(tx, player_id, kind, by=by_id, name=name, match=match_id)
