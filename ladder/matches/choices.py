"""What a lobby's host chose, where the match itself does not keep it."""

from sqlmodel import Field, Session

from ladder.storage.database import Transaction
from ladder.storage.rows import Row


class HostChoices(Row, table=True):
    __tablename__ = "host_choices"

    match_id: int = Field(foreign_key="matches.id", primary_key=True)
    rated: bool | None = None
    """The switch at the deal, kept when a computer made the match unrated regardless."""
    shelved_rules: str = "{}"
    """The house rules of variants that the lobby has switched away from."""


def of(tx: Transaction, match_id: int) -> HostChoices:
    return tx.session.get(HostChoices, match_id) or tx.insert(HostChoices(match_id=match_id))


def rated_switch(session: Session, match_id: int) -> bool | None:
    choices = session.get(HostChoices, match_id)
    return choices.rated if choices else None
