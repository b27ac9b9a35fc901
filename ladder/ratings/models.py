from datetime import datetime

from sqlalchemy import Index, text, true
from sqlmodel import Field, col

from ladder.matches.models import EndReason, Kind
from ladder.storage.rows import Row, serial, word

_IS_COUNTED = text("band IS NOT NULL")


class Result(Row, table=True):
    """A finished match, rated or not."""

    __tablename__ = "results"
    __table_args__ = (Index(None, "ladder", "sequence"), Index(None, "group_id", "sequence"))

    sequence: int = serial()
    match_id: int = Field(foreign_key="matches.id", unique=True)
    kind: Kind = word(Kind)
    group_id: int | None = Field(foreign_key="groups.id")
    variant: str
    ending: EndReason = word(EndReason)
    ended_at: datetime = Field(index=True)
    seats: int
    ladder: str | None
    """The one that it counted for."""
    rated_seats: int
    """The n of the formula: the seats that were not left out."""
    exclusions: str = Field(default="[]", sa_column_kwargs={"server_default": "[]"})
    """What did not count and why, as `exclusions.dump` writes it."""
    voided: bool = Field(default=False, index=True)
    """Afterwards, by the operator or by an admin of its group."""
    struck_by: int | None = None
    """That admin's id. It is no foreign key, for which SQLite would have to copy the table."""
    computer_rating: int | None = None
    """In a solo game, with its place: a later release may rate that computer otherwise."""
    computer_place: int | None = None


# With `= false`, SQLite would start from the flag's index, and so read nearly every row.
NOT_VOIDED = col(Result.voided).is_not(True)


class Placing(Row, table=True):
    """One person's part in a result."""

    __tablename__ = "placings"
    __table_args__ = (
        Index(None, "player_id", "sequence"),
        Index(None, "player_id", "ladder", "sequence"),
        # A career is counted from this index alone, with nothing to sort.
        Index("ix_placings_places", "player_id", "ladder", "variant", "place", "rating_after"),
    )

    sequence: int = Field(foreign_key="results.sequence", primary_key=True)
    seat: int = Field(primary_key=True)
    player_id: int = Field(foreign_key="players.id")
    ladder: str | None
    """A copy of the result's, like the variant."""
    variant: str
    place: int
    scored_against: int
    """A bit for each seat. The guards decide it once, so that a rebuild is only arithmetic."""
    met_before: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """A bit for each seat that is no new opponent, having been met before a `/forget`."""
    counted: bool = Field(default=True, sa_column_kwargs={"server_default": true()})
    """If not, it gives no points and nothing towards a title, though it may cost rating."""
    rating_before: float | None = None
    rating_after: float | None = None


class Rating(Row, table=True):
    """The stored form of `tally.Figures`."""

    __tablename__ = "ratings"
    __table_args__ = (
        # Pages and ranks are read from this index alone.
        Index(
            "ix_ratings_order",
            *("ladder", "listed", "band", "rating", "player_id", "played_at"),
            sqlite_where=_IS_COUNTED,
            postgresql_where=_IS_COUNTED,
        ),
        Index(
            "ix_ratings_idle",
            *("ladder", "played_at", "listed", "band", "player_id"),
            sqlite_where=_IS_COUNTED,
            postgresql_where=_IS_COUNTED,
        ),
    )

    ladder: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True, index=True)
    rating: float
    peak: float
    games: int
    played_at: datetime
    first_opponents: str
    listed: bool
    """Has had enough opponents, and is not banned, forgotten or removed from the group."""
    band: int | None = None
    """The one in which it is counted. None if banned, forgotten, removed, or swept out as idle."""


class Band(Row, table=True):
    """How many ratings have noted this band: see `bands`."""

    __tablename__ = "rating_bands"

    ladder: str = Field(primary_key=True)
    listed: bool = Field(primary_key=True)
    band: int = Field(primary_key=True)
    players: int
