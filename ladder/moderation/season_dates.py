"""An admin changes the dates of the group's season."""

from ladder.moderation import acts
from ladder.moderation.acts import ActKind
from ladder.seasons import terms
from ladder.seasons.periods import Period
from ladder.storage.database import Transaction


def choose(
    tx: Transaction, group_id: int, admin_id: int, thread_id: int | None, term: Period | None
) -> None:
    """None goes back to months. Only a change is an act, so a second tap tells nobody."""
    before = terms.calendar(tx.session, group_id, tx.now).running
    if terms.adopt(tx, group_id, term) if term else terms.go_back_to_months(tx, group_id):
        running = terms.calendar(tx.session, group_id, tx.now).running
        acts.record(
            tx,
            group_id,
            admin_id,
            ActKind.DATED_SEASON,
            thread_id=thread_id,
            term=_days(term) if term else None,
            running=_days(running) if running not in (before, term) else None,
        )


def _days(period: Period) -> list[str]:
    return [day.isoformat() for day in period]
