"""What /forget does to invitations. Their rows stay, so that the others can still play again."""

import json

from sqlmodel import col, select, update

from ladder.invitations import links, seating
from ladder.invitations.models import InvitedTable, OpenInvitation
from ladder.matches.models import IS_OPEN, Match, Seat
from ladder.notices import OwedNotice
from ladder.storage.database import Transaction


def forget(tx: Transaction, player_id: int) -> None:
    session = tx.session
    made = select(OpenInvitation).where(OpenInvitation.player_id == player_id)
    for link in session.exec(made).all():
        links.withdraw(tx, link.id, player_id)
        link.player_id = None
    is_call = col(OwedNotice.kind).in_([seating.ACCEPTED, seating.REOPENED])
    for notice in session.exec(select(OwedNotice).where(is_call)).all():
        if json.loads(notice.facts)["by"] == player_id:
            session.delete(notice)
    # A message's id tells in which chat they were. Its next tap brings it back.
    tables = select(InvitedTable.invitation_id).join(Match)
    sat_at = tables.join(Seat, col(Seat.match_id) == Match.id).where(Seat.player_id == player_id)
    session.exec(
        update(OpenInvitation)
        .where(col(OpenInvitation.id).in_(sat_at))
        .where(col(OpenInvitation.id).not_in(tables.where(IS_OPEN)))
        .values(inline_id=None, chat_id=None)
    )
