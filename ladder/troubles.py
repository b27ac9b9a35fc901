"""What is wrong with the running bot, and which of its owners have been told."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto

from sqlmodel import Field, Session, col, select

from ladder import notices
from ladder.storage.database import Transaction
from ladder.storage.rows import Row, word

BEGUN = "trouble"
OVER = "trouble_over"


class Cause(StrEnum):
    BACKUP = auto()
    DAMAGE = auto()
    DISK = auto()
    FLOODS = auto()


# Nothing reports the end of these, so each is over once it has not been seen for so long.
_LAPSES_AFTER = {Cause.DAMAGE: timedelta(days=1), Cause.FLOODS: timedelta(hours=1)}
# One accident may damage a thousand rows, and the first message says how to list them all.
_ONE_ACCIDENT = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Trouble:
    """Publish it as often as it is seen. Each owner is told once, until it is over."""

    cause: Cause
    detail: str = ""
    """Shown as it is, in every language: an error's text, or a figure."""
    subject: str = ""
    """Tells apart the troubles of one cause, such as two damaged rows."""


@dataclass(frozen=True, slots=True)
class TroubleOver:
    """For a backup or the disk. It may be published whether or not there was any trouble."""

    cause: Cause


class StandingTrouble(Row, table=True):
    __tablename__ = "troubles"

    cause: Cause = word(Cause, primary_key=True)
    subject: str = Field(primary_key=True)
    detail: str
    since: datetime
    seen_at: datetime
    told: str = "[]"
    """The owners' player ids, as JSON."""


def standing(session: Session) -> list[Trouble]:
    return [Trouble(row.cause, row.detail, row.subject) for row in _rows(session)]


def told_of(session: Session, trouble: Trouble) -> set[int]:
    row = session.get(StandingTrouble, (trouble.cause, trouble.subject))
    return set(json.loads(row.told)) if row else set()


def note(tx: Transaction, trouble: Trouble, told: Collection[int] = ()) -> None:
    """`told` names the owners who have heard of it by another way."""
    row = tx.session.get(StandingTrouble, (trouble.cause, trouble.subject))
    if row is None:
        row = StandingTrouble(
            cause=trouble.cause, subject=trouble.subject, detail="", since=tx.now, seen_at=tx.now
        )
    row.detail, row.seen_at = trouble.detail, tx.now
    row.told = json.dumps(sorted({*json.loads(row.told), *told}))
    tx.session.add(row)


def end(tx: Transaction, cause: Cause, told: Collection[int] = ()) -> None:
    """Whoever was told of it hears that it is over."""
    owner_ids = set(told)
    for row in _rows(tx.session):
        if row.cause is cause:
            owner_ids.update(json.loads(row.told))
            tx.session.delete(row)
    for owner_id in owner_ids:
        notices.tell_player(tx, owner_id, OVER, cause=cause)


def tell(tx: Transaction, owner_ids: Collection[int]) -> None:
    """Drop what has lapsed, and tell these owners whatever of the rest they have not heard."""
    reported: dict[Cause, datetime] = {}
    for row in _rows(tx.session):
        if row.cause in _LAPSES_AFTER and tx.now - row.seen_at > _LAPSES_AFTER[row.cause]:
            tx.session.delete(row)
            continue
        told = set(json.loads(row.told))
        if row.cause not in reported or row.since - reported[row.cause] > _ONE_ACCIDENT:
            reported[row.cause] = row.since
            for owner_id in set(owner_ids) - told:
                notices.tell_player(tx, owner_id, BEGUN, cause=row.cause, detail=row.detail)
        row.told = json.dumps(sorted(told.union(owner_ids)))


def _rows(session: Session) -> list[StandingTrouble]:
    in_order = col(StandingTrouble.since), col(StandingTrouble.subject)
    return list(session.exec(select(StandingTrouble).order_by(*in_order)))
