"""What tells one copy of a database from another. It reads only what every revision has."""

from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import func
from sqlmodel import Session, col, select

from ladder import due
from ladder.matches.models import Match
from ladder.players import Player
from ladder.storage.database import open_file


@dataclass(frozen=True, slots=True)
class Summary:
    players: int
    tables: int
    origin: datetime | None
    last_beat: datetime | None
    """The moment that it shows, to within a few seconds. None if no bot has run on it."""


def origin(session: Session) -> datetime | None:
    """When the first table was opened, which all copies of one database have in common."""
    first = select(func.min(Match.id)).scalar_subquery()
    return session.exec(select(Match.created_at).where(col(Match.id) == first)).first()


def of(session: Session) -> Summary:
    players = session.exec(select(func.count(col(Player.telegram_id)))).one()
    tables = session.exec(select(func.count(col(Match.id)))).one()
    return Summary(players, tables, origin(session), due.last_beat(session))


def of_file(file: Path) -> Summary:
    with closing(open_file(file, read_only=True)) as database, database.read() as session:
        return of(session)
