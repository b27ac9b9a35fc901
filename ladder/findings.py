"""What the bot has found out about Telegram, and need not find out again."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Field, Session

from ladder.storage.database import Transaction
from ladder.storage.rows import Row

EPHEMERAL_COUNTS = "ephemeral calls count"


@dataclass(frozen=True, slots=True)
class Found:
    name: str


class Finding(Row, table=True):
    __tablename__ = "findings"

    name: str = Field(primary_key=True)
    found_at: datetime


def found_at(session: Session, name: str) -> datetime | None:
    finding = session.get(Finding, name)
    return finding.found_at if finding else None


def keep(tx: Transaction, name: str) -> None:
    if found_at(tx.session, name) is None:
        tx.insert(Finding(name=name, found_at=tx.now))
        tx.changed(Found(name))
