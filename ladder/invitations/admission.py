"""Whom an invitation turns away. A link is a challenge, and a message may stand in a group."""

from sqlmodel import Session, col, select

from ladder import bars
from ladder.groups import Group
from ladder.invitations.models import InvitedTable, OpenInvitation, Refusal
from ladder.matches import lobby
from ladder.matches.models import Match, Seat, Status
from ladder.players import Player
from ladder.ranked.models import Refusal as RankedRefusal
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

# A message that was tapped before its group was recognised keeps the stand-in for the chat's id.
_IS_IN_GROUP = col(OpenInvitation.chat_id).in_(
    [col(Group.chat_id), col(Group.former_chat_id), col(Group.inline_chat_id)]
)


def require(session: Session, invitation: OpenInvitation, player_id: int) -> None:
    if invitation.chat_id:
        its_group = select(Group.id).join(OpenInvitation, _IS_IN_GROUP)
        group_id = session.exec(its_group.where(OpenInvitation.id == invitation.id)).first()
        bars.require_none(session, group_id, player_id)
    elif invitation.expires_at and session.get_one(Player, player_id).banned:
        raise RefusedError(RankedRefusal.BANNED)
    elif invitation.player_id and session.get_one(Player, invitation.player_id).banned:
        raise RefusedError(Refusal.CLOSED)


def unseat_in_group(tx: Transaction, group_id: int, player_id: int) -> None:
    """From the lobbies of the messages there. A game that is dealt goes on in private."""
    theirs = select(Match.id).join(Seat).where(Seat.player_id == player_id, col(Seat.live))
    in_groups = theirs.join(InvitedTable).join(OpenInvitation).join(Group, _IS_IN_GROUP)
    lobbies = in_groups.where(Group.id == group_id, Match.status == Status.LOBBY)
    for match_id in tx.session.exec(lobbies).all():
        lobby.unseat(tx, match_id, player_id)
