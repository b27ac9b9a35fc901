"""The record of what a group's admins have done. No act is stored without being announced."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlmodel import Field, Session, col, select

from ladder import notices, players
from ladder.notices import OwedNotice
from ladder.storage.database import Transaction
from ladder.storage.rows import Row, serial, word

ANNOUNCEMENT = "admin_act"


class ActKind(StrEnum):
    UNSEATED = auto()
    """From a lobby."""
    KICKED = auto()
    """From a game that was dealt."""
    STOPPED = auto()
    """A rated game."""
    CALLED_OFF = auto()
    """A tournament."""
    BARRED = auto()
    UNBARRED = auto()
    STRUCK_GAME = auto()
    STRUCK_TOURNAMENT = auto()
    DATED_SEASON = auto()


class Act(Row, table=True):
    __tablename__ = "admin_acts"

    id: int = serial()
    group_id: int = Field(foreign_key="groups.id", index=True)
    admin_id: int = Field(foreign_key="players.id")
    """Who did it, which in a lobby may be its host."""
    kind: ActKind = word(ActKind)
    player_id: int | None = Field(default=None, foreign_key="players.id")
    match_id: int | None = Field(default=None, foreign_key="matches.id")
    tournament_id: int | None = Field(default=None, foreign_key="tournaments.id")
    details: str
    """As JSON, what else its sentence needs. It outlives `/forget`, so it holds no name."""
    at: datetime


@dataclass(frozen=True)
class ActView:
    """An act as it is told, in its announcement and in the group's record."""

    kind: str
    admin_id: int
    admin: str | None
    """None, like `player`, for somebody who has been forgotten."""
    player_id: int | None
    player: str | None
    match_id: int | None
    tournament_id: int | None
    details: dict[str, Any]


def record(
    tx: Transaction,
    group_id: int,
    admin_id: int,
    kind: ActKind,
    *,
    player_id: int | None = None,
    match_id: int | None = None,
    tournament_id: int | None = None,
    thread_id: int | None = None,
    **details: object,
) -> Act:
    """Store an act, and owe its announcement to that topic of the group."""
    act = Act(
        group_id=group_id,
        admin_id=admin_id,
        kind=kind,
        player_id=player_id,
        match_id=match_id,
        tournament_id=tournament_id,
        details=json.dumps(details),
        at=tx.now,
    )
    told = asdict(_view(tx.session, tx.insert(act)))
    notices.tell_group(tx, group_id, thread_id, ANNOUNCEMENT, **told)
    return act


def latest(session: Session, group_id: int, skip: int, most: int) -> list[tuple[datetime, ActView]]:
    newest_first = select(Act).where(Act.group_id == group_id).order_by(col(Act.id).desc())
    found = session.exec(newest_first.offset(skip).limit(most)).all()
    return [(act.at, _view(session, act)) for act in found]


def forget(tx: Transaction, player_id: int) -> None:
    """The acts stay, without the name. Only an announcement that is still owed holds one."""
    for notice in tx.session.exec(select(OwedNotice).where(OwedNotice.kind == ANNOUNCEMENT)):
        facts = json.loads(notice.facts)
        erased = {role: None for role in ("admin", "player") if facts[f"{role}_id"] == player_id}
        notice.facts = json.dumps(facts | erased)


def _view(session: Session, act: Act) -> ActView:
    return ActView(
        act.kind,
        act.admin_id,
        players.name_of(session, act.admin_id, act.group_id),
        act.player_id,
        players.name_of(session, act.player_id, act.group_id) if act.player_id else None,
        act.match_id,
        act.tournament_id,
        json.loads(act.details),
    )
