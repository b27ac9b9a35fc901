"""Whoever keeps asking somebody in vain must wait, and twice as long each time."""

from datetime import timedelta
from math import ceil

from sqlmodel import col, select

from ladder import remnants
from ladder.offers.models import Offer, Outcome, Party, Refusal, Reply
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

FIRST_REST = timedelta(minutes=10)
_REMEMBERED_FOR = timedelta(days=1)


def require_over(tx: Transaction, proposer_id: int, asked_id: int) -> None:
    """It takes one refusal, or two offers that came to nothing. Any yes wipes the slate."""
    selves, strikes, last = remnants.selves(tx.session, proposer_id), 0, tx.now
    of_proposer = select(Party.offer_id).where(col(Party.player_id).in_(selves)).correlate(None)
    between_them = (
        select(Offer, col(Party.reply))
        .join(Party)
        .where(Party.player_id == asked_id, col(Offer.id).in_(of_proposer))
        .where(col(Offer.closed_at) > tx.now - _REMEMBERED_FOR)
    )
    for offer, reply in tx.session.exec(between_them.order_by(col(Offer.closed_at))):
        is_dropped = offer.outcome in (Outcome.WITHDRAWN, Outcome.CALLED_OFF)
        if reply is Reply.ACCEPTED or offer.proposer_id == asked_id:
            strikes = 0
        elif offer.proposer_id in selves and offer.closed_at and (reply or is_dropped):
            strikes, last = strikes + (2 if reply is Reply.DECLINED else 1), offer.closed_at
    if strikes >= 2:
        until = last + min(FIRST_REST * (1 << strikes - 2), _REMEMBERED_FOR)
        if until > tx.now:
            raise RefusedError(Refusal.RESTING, n=ceil((until - tx.now).total_seconds() / 60))
