"""What the bot has found out about ephemeral calls, and when it last did."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Field, Session, select

from ladder.storage.database import Transaction
from ladder.storage.rows import Row

FREE = "ephemeral calls passed a trial"
COUNTED = "ephemeral calls failed a trial"
SUSPECTED = "ephemeral calls count"
"""A game was throttled as if they count. That may have been chance, so a trial checks it."""

_TRIAL_INTERVAL = timedelta(days=7)
_LIFE_OF_FREE = timedelta(days=30)


class Finding(Row, table=True):
    __tablename__ = "findings"

    name: str = Field(primary_key=True)
    found_at: datetime


@dataclass(frozen=True, slots=True)
class Found:
    name: str
    at: datetime

    @property
    def free_until(self) -> datetime | None:
        return self.at + _LIFE_OF_FREE if self.name == FREE else None

    @property
    def next_trial(self) -> datetime:
        return self.at if self.name == SUSPECTED else self.at + _TRIAL_INTERVAL


def latest(session: Session) -> Found | None:
    found = (Found(row.name, row.found_at) for row in session.exec(select(Finding)))
    return max(found, key=lambda each: (each.at, each.name != FREE), default=None)


def keep(tx: Transaction, name: str) -> None:
    """If play contradicts the trial twice in a week, play is believed until the next trial."""
    earlier, last = tx.session.get(Finding, SUSPECTED), latest(tx.session)
    is_again = earlier and tx.now - earlier.found_at < _TRIAL_INTERVAL
    if name == SUSPECTED and is_again and last and last.name != SUSPECTED:
        name = COUNTED
    tx.session.merge(Finding(name=name, found_at=tx.now))
    tx.changed(Found(name, tx.now))
