from datetime import datetime
from enum import Enum, auto

from sqlalchemy import BigInteger
from sqlmodel import Field

from ladder.storage.rows import Row
from ladder.storage.serials import public_serial


class Refusal(Enum):
    CLOSED = auto()
    OWN_LINK = auto()
    NOT_THE_MAKER = auto()


class OpenInvitation(Row, table=True):
    """Whoever holds it may sit in its lobby, of which it has one at a time."""

    __tablename__ = "open_invitations"

    id: int = public_serial()
    token: str = Field(unique=True)
    variant: str
    best_of: int = 1
    # Of a link.
    player_id: int | None = Field(default=None, foreign_key="players.id", index=True)
    ready_until: datetime | None = None
    """Until then its maker counts as present, and is seated without being asked."""
    expires_at: datetime | None = None
    # Of an inline message.
    inline_id: str | None = None
    chat_id: int | None = Field(default=None, sa_type=BigInteger)
    """The chat whose allowance its edits use, and so the worker that makes them."""
    language: str | None = None


class InvitedTable(Row, table=True):
    __tablename__ = "invited_tables"

    match_id: int = Field(foreign_key="matches.id", primary_key=True)
    invitation_id: int = Field(foreign_key="open_invitations.id", index=True)
