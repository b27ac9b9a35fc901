"""When the system clock is set back, a time of day stays put and a wait keeps its length."""

from datetime import timedelta

from sqlmodel import col, select

from ladder.storage.database import Transaction
from ladder.tournaments import notify
from ladder.tournaments.models import Phase, Tournament


def follow_back(tx: Transaction, step: timedelta) -> None:
    """Else a round would be dealt that much later, to players who have given up waiting."""
    is_impromptu = col(Tournament.series_id).is_(None) & (col(Tournament.phase) == Phase.CHECK_IN)
    waiting = select(Tournament).where(is_impromptu | (col(Tournament.phase) == Phase.RUNNING))
    for tournament in tx.session.exec(waiting).all():
        tournament.wake_at = tournament.wake_at and tournament.wake_at + step
        if tournament.phase is Phase.CHECK_IN:
            tournament.starts_at += step
            notify.redraw(tx, tournament)
    for tournament in tx.session.exec(select(Tournament).where(col(Tournament.invite_at) > tx.now)):
        tournament.invite_at = tx.now
