"""What a lobby's host chose, where the match itself does not keep it."""

from sqlalchemy import bindparam
from sqlmodel import Field, Session, select

from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row


class HostChoices(Row, table=True):
    __tablename__ = "host_choices"

    match_id: int = Field(foreign_key="matches.id", primary_key=True)
    rated: bool | None = None
    """The switch at the deal, kept when a computer made the match unrated regardless."""
    shelved_rules: str = "{}"
    """The house rules of variants that the lobby has switched away from."""


_SWITCH = Prepared(select(HostChoices.rated).where(HostChoices.match_id == bindparam("match_id")))


def of(tx: Transaction, match_id: int) -> HostChoices:
    return tx.session.get(HostChoices, match_id) or tx.insert(HostChoices(match_id=match_id))


def rated_switch(session: Session, match_id: int) -> bool | None:
    switch: bool | None = _SWITCH.scalar(session, match_id=match_id)
    return switch
