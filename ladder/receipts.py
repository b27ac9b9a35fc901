"""A receipt for each command, which makes it idempotent: Telegram delivers at least once."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto

from sqlalchemy import BigInteger
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Field, Session, col, delete

from ladder.storage.database import Transaction
from ladder.storage.rows import Row, word

# An update waits for a day at most at Telegram, and for another in the inbox.
_KEPT_FOR = timedelta(days=3)


class Progress(StrEnum):
    APPLIED = auto()
    """It has changed something, and its answer may still be owed."""
    READ = auto()
    """It has run without changing anything, and its answer may still be owed."""
    ANSWERED = auto()


@dataclass(frozen=True, slots=True)
class CommandKey:
    sent_at: datetime
    """Telegram's update ids start afresh after a quiet week, so the id alone is not unique."""
    update_id: int


class Receipt(Row, table=True):
    __tablename__ = "receipts"

    sent_at: datetime = Field(primary_key=True)
    update_id: int = Field(primary_key=True, sa_type=BigInteger)
    progress: Progress = word(Progress)


_ISSUE = {
    "sqlite": sqlite.insert(Receipt).on_conflict_do_nothing(),
    "postgresql": postgresql.insert(Receipt).on_conflict_do_nothing(),
}


def progress_of(session: Session, key: CommandKey) -> Progress | None:
    receipt = session.get(Receipt, asdict(key))
    return receipt.progress if receipt else None


def issue(tx: Transaction, key: CommandKey, progress: Progress) -> bool:
    """False, with nothing changed, if the command has a receipt already."""
    connection = tx.session.connection()
    insert = _ISSUE[connection.dialect.name].values(**asdict(key), progress=progress)
    return bool(connection.execute(insert.returning(col(Receipt.update_id))).all())


def note_answered(tx: Transaction, key: CommandKey) -> None:
    """Expired receipts are dropped on the way."""
    if receipt := tx.session.get(Receipt, asdict(key)):
        receipt.progress = Progress.ANSWERED
    tx.session.exec(delete(Receipt).where(col(Receipt.sent_at) < tx.now - _KEPT_FOR))
