from datetime import date, datetime

from sqlalchemy import Index, UniqueConstraint, false, true
from sqlmodel import Field, col

from ladder.due import Deadlines
from ladder.seasons.periods import Period
from ladder.storage.rows import Row, serial


class Season(Row, table=True):
    """A month in which a group played, what a term leaves of one, or a term. None overlap."""

    __tablename__ = "seasons"
    __table_args__ = (UniqueConstraint("group_id", "month"),)

    id: int = serial()
    group_id: int = Field(foreign_key="groups.id")
    month: date
    """Its first day."""
    last_day: date | None = None
    """Null for a calendar month."""
    thread_id: int | None = None
    """The topic of its latest game, where its close is announced."""
    closes_at: datetime | None = Field(default=None, index=True)
    """Null once it is closed."""

    @property
    def period(self) -> Period:
        return Period(self.month, self.last_day or Period.month_of(self.month).last)

    def falls_due(self) -> datetime | None:
        return self.closes_at


class SeasonGame(Row, table=True):
    """One person's rated game. It is judged once, so that a rebuild is only arithmetic."""

    __tablename__ = "season_games"
    __table_args__ = (Index(None, "season_id", "player_id", "day"),)

    sequence: int = Field(foreign_key="results.sequence", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True)
    season_id: int = Field(foreign_key="seasons.id")
    day: date
    """In the zone that the group had then."""
    worth: int
    """Its points, unless it is beyond the day's limit. 0 if it was not played to its end."""
    is_limited: bool = Field(default=True, sa_column_kwargs={"server_default": true()})
    """Whether it falls under the day's limit. A game that was really contested does not."""
    games_spent: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """Of the day's limit, before its player was forgotten and came back."""
    is_paused: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """It is worth nothing, since its player was keeping a rival out of the group's games."""


class Bonus(Row, table=True):
    __tablename__ = "season_bonuses"

    tournament_id: int = Field(foreign_key="tournaments.id", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True)
    season_id: int = Field(foreign_key="seasons.id", index=True)
    points: int
    day: date | None
    """Of a day's bonuses the best counts. Those from before that rule have none, and all count."""
    points_spent: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """The day's bonus from before its player was forgotten and came back, which is taken off."""
    withheld: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """For an earlier bonus of the day, as the champion's message said."""


BONUS_WORTH = col(Bonus.points) - Bonus.points_spent


class SpentDay(Row, table=True):
    """What a player had of their last day's limits when they were forgotten."""

    __tablename__ = "season_spent_days"

    player_id: int = Field(foreign_key="players.id", primary_key=True)
    season_id: int = Field(foreign_key="seasons.id", primary_key=True)
    day: date
    games: int
    bonus: int


class Score(Row, table=True):
    """The sum of a player's games and bonuses. There is none without a point."""

    __tablename__ = "season_scores"
    # Pages and ranks are read from this index alone.
    __table_args__ = (Index(None, "season_id", "points", "player_id"),)

    season_id: int = Field(foreign_key="seasons.id", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True, index=True)
    points: int = 0
    games: int = 0
    """Those that gave points."""


class QuietGroup(Row, table=True):
    """Its admins have stopped the message at a season's close."""

    __tablename__ = "season_quiet_groups"

    group_id: int = Field(foreign_key="groups.id", primary_key=True)


DEADLINES = Deadlines(col(Season.closes_at), col(Season.id))
