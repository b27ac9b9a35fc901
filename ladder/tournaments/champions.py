"""Who has won."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import func
from sqlmodel import Session, col, select

from ladder.groups import Group
from ladder.players import NOT_BANNED, Player, PlayerInfo
from ladder.tournaments.models import Tournament
from ladder.tournaments.plan import System

_LATEST = 10
_MOST_DECORATED = 5


@dataclass(frozen=True, slots=True)
class Title:
    champion: PlayerInfo
    won_at: datetime
    zone: ZoneInfo
    system: System
    variant: str
    starters: int
    name: str | None
    is_league: bool


@dataclass(frozen=True, slots=True)
class HallOfFame:
    latest: tuple[Title, ...]
    most_titles: tuple[tuple[PlayerInfo, int], ...]


def titles_in_groups(session: Session, player_id: int) -> list[tuple[str, int]]:
    """How many the player has won in each group, by the group's title."""
    won = (
        select(Group.title, func.count())
        .join(Tournament)
        .where(Tournament.champion_id == player_id)
    )
    most_first = won.group_by(col(Group.id)).order_by(func.count().desc(), col(Group.id))
    return list(session.exec(most_first.limit(_LATEST)))


def titles_of(session: Session, player_id: int, group_id: int | None = None) -> int:
    """Seen from a group, those won in other groups are missing."""
    won = select(func.count()).select_from(Tournament).where(Tournament.champion_id == player_id)
    if group_id:
        won = won.where(col(Tournament.group_id).is_(None) | (Tournament.group_id == group_id))
    return session.exec(won).one()


def titles_in(session: Session, player_id: int, group_id: int) -> int:
    won = select(func.count()).select_from(Tournament).where(Tournament.champion_id == player_id)
    return session.exec(won.where(Tournament.group_id == group_id)).one()


def hall_of_fame(session: Session, group_id: int | None) -> HallOfFame:
    """Of a group, or of the public tournaments for None. A ban hides a player's titles."""
    won_here = (Tournament.group_id == group_id, Tournament.champion_id == Player.id, NOT_BANNED)
    latest = select(Tournament, Player).where(*won_here).order_by(col(Tournament.starts_at).desc())
    decorated = (
        select(Player, func.count())
        .where(*won_here)
        .group_by(col(Player.id))
        .order_by(func.count().desc(), func.max(Tournament.starts_at).desc())
    )
    return HallOfFame(
        tuple(
            Title(
                player.info(group_id),
                won.starts_at,
                ZoneInfo(won.time_zone),
                won.system,
                won.variant,
                won.starters,
                won.name,
                won.league is not None,
            )
            for won, player in session.exec(latest.limit(_LATEST))
        ),
        tuple(
            (player.info(group_id), titles)
            for player, titles in session.exec(decorated.limit(_MOST_DECORATED))
        ),
    )
