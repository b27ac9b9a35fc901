from datetime import datetime
from enum import Enum, StrEnum, auto

from sqlmodel import Field

from ladder.storage.rows import Row, serial, word


class Refusal(Enum):
    CHALLENGE_CLOSED = auto()
    OWN_CHALLENGE = auto()
    TOO_MANY_MATCHES = auto()
    ON_OTHER_SIDE = auto()
    PLAYED_FOR_OTHER_SIDE = auto()


class Outcome(StrEnum):
    WON = auto()
    LEVEL = auto()
    LOST = auto()


class GroupChallenge(Row, table=True):
    """A group's latest challenge. Whoever has its token may accept it for a group of theirs."""

    __tablename__ = "group_challenges"

    id: int = serial()
    token: str = Field(unique=True)
    group_id: int = Field(foreign_key="groups.id", unique=True)
    thread_id: int | None
    variant: str
    minutes: int
    starts_at: datetime | None
    """None is as soon as it is accepted."""
    expires_at: datetime
    accepted_by: int | None = Field(default=None, foreign_key="groups.id")


class Side(Row, table=True):
    """One group's half of a match.

    Each half is a tournament of its own group, so a group's members, bars, language and topic apply
    to it alone, and no screen of it holds anything of the other group that was not put there.
    """

    __tablename__ = "match_sides"

    tournament_id: int = Field(foreign_key="tournaments.id", primary_key=True)
    rival_id: int = Field(foreign_key="tournaments.id")
    """The other half."""
    group_id: int = Field(foreign_key="groups.id", index=True)
    rival_group_id: int = Field(foreign_key="groups.id")
    missing: int = 0
    """How many players it is short."""
    short_since: float | None = None
    """While it is short: the seconds of dealing that were left when `missed_seconds` was updated.

    Counted that way, an outage or maintenance costs it nothing.
    """
    missed_seconds: float = 0
    """Summed over its missing players. Coming back for a moment does not reset it."""
    walkovers: int = 0
    """The wins that it was given while the other side was short."""
    has_conceded: bool = False
    outcome: Outcome | None = word(Outcome, default=None)
