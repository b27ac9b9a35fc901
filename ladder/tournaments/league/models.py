from datetime import date
from enum import Enum, StrEnum, auto

from sqlmodel import Field

from ladder.storage.rows import Row, word


class Refusal(Enum):
    NO_FIXTURE = auto()
    ROUND_CLOSED = auto()
    ENOUGH_FOR_TODAY = auto()


class Flaw(StrEnum):
    """Why an offer cannot win a fixture that stays unplayed."""

    AT_NIGHT = auto()
    TOO_LATE = auto()


class FixtureOffer(Row, table=True):
    """What a league knows of an offer to play a fixture."""

    __tablename__ = "league_offers"

    offer_id: int = Field(foreign_key="offers.id", primary_key=True)
    tournament_id: int = Field(foreign_key="tournaments.id", index=True)
    round: int
    seed: int
    """Of whoever made it."""
    day: date
    """In the league's time zone."""
    flaw: Flaw | None = word(Flaw, default=None)
    has_counted: bool = False
