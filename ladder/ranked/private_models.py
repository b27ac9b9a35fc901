"""Games that people agree on in their private chats."""

from datetime import datetime
from enum import Enum, auto

from sqlmodel import Field, col

from ladder.due import Deadlines
from ladder.matches.models import Kind
from ladder.ranked.models import Answer
from ladder.storage.rows import Row, serial, word


class PrivateRefusal(Enum):
    LINK_CLOSED = auto()
    OFFER_CLOSED = auto()
    TOO_LATE = auto()
    NOT_AVAILABLE = auto()
    OTHER_BUSY = auto()


class ChallengeLink(Row, table=True):
    __tablename__ = "challenge_links"

    id: int = serial()
    token: str = Field(unique=True)
    player_id: int = Field(foreign_key="players.id", index=True)
    variant: str
    best_of: int
    ready_until: datetime
    """Until then its maker counts as present, and is dealt in without being asked."""
    expires_at: datetime


class Proposal(Row, table=True):
    """A match that is dealt once all its players have accepted."""

    __tablename__ = "proposals"

    id: int = serial()
    kind: Kind = word(Kind)
    variant: str
    best_of: int
    turn_seconds: float
    rematch_of: int | None = Field(default=None, foreign_key="matches.id", unique=True)
    link_id: int | None = Field(default=None, foreign_key="challenge_links.id", index=True)
    expires_at: datetime | None = Field(default=None, index=True)
    """Null once it has an answer."""
    answer: Answer | None = word(Answer, default=None)

    def falls_due(self) -> datetime | None:
        return self.expires_at


class Party(Row, table=True):
    __tablename__ = "proposal_parties"

    proposal_id: int = Field(foreign_key="proposals.id", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True, index=True)
    has_accepted: bool = False


class NoRematches(Row, table=True):
    """A player who wants no offers of a rematch."""

    __tablename__ = "no_rematches"

    player_id: int = Field(foreign_key="players.id", primary_key=True)


PROPOSALS = Deadlines(col(Proposal.expires_at), col(Proposal.id))
