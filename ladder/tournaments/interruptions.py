"""What an outage means for a tournament, beyond the time that every deadline gets back."""

from datetime import timedelta

from sqlmodel import col, select

from ladder.storage.database import Transaction
from ladder.tournaments import notify, occurrences
from ladder.tournaments.arena import pauses
from ladder.tournaments.models import Phase, Tournament


def after_outage(tx: Transaction, lost: timedelta, *, is_long: bool) -> None:
    under_way = select(Tournament).where(col(Tournament.phase).in_([Phase.CHECK_IN, Phase.RUNNING]))
    for tournament in tx.session.exec(under_way.where(col(Tournament.held_since).is_(None))).all():
        tournament.invite_at = tournament.invite_at and tx.now
        if tournament.phase is Phase.CHECK_IN:
            occurrences.delay_start(tx, tournament, lost)
        elif tournament.league:  # its round closes later
            notify.redraw(tx, tournament)
        elif tournament.system.has_rounds:
            tournament.deals_adjourned |= is_long
        else:
            pauses.rest_after_outage(tx, tournament, lost)
