"""Past games. Seen from a group, only those played in that group."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import desc, func
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import Select

from ladder import players
from ladder.groups import Group
from ladder.matches.models import EndReason, Kind, Match, Seat
from ladder.players import Player, PlayerInfo
from ladder.ratings import exclusions
from ladder.ratings.changes import RatingChange, change_in
from ladder.ratings.models import NOT_VOIDED, Placing, Result

_PAGE_SIZE = 6
_PAGE_SIZE_IN_GROUP = 3
_LAST_PAGE = 1_000_000
"""Keeps the offset within an integer column."""
_RIVALS = aliased(Placing)


@dataclass(frozen=True, slots=True)
class PastGame:
    match_id: int
    kind: Kind
    variant: str
    ended_at: datetime
    """In its group's time zone, or else in UTC."""
    group_title: str | None
    place: int
    seats: int
    games_won: tuple[int, ...]
    """In a best-of-N: by this player, then by the others."""
    is_walkover: bool
    opponents: tuple[str | None, ...]
    """The people, best first."""
    change: RatingChange | None
    not_counted: tuple[exclusions.Reason, ...]
    """Why all or a part of it was not rated for this player."""
    voided: bool
    struck_by: PlayerInfo | None
    """The admin who voided it, unless the operator did."""


@dataclass(frozen=True, slots=True)
class HeadToHead:
    rival_id: int
    name: str | None
    ahead: int
    level: int
    behind: int

    @property
    def have_met(self) -> bool:
        return bool(self.ahead or self.level or self.behind)


@dataclass(frozen=True, slots=True)
class History:
    player_id: int
    name: str | None
    page: int
    games: tuple[PastGame, ...]
    has_older: bool
    head_to_head: HeadToHead | None


def history(
    session: Session, player_id: int, page: int, *, group_id: int | None, rival_id: int | None
) -> History:
    """Newest first. With a rival, only the games that both played."""
    size = _PAGE_SIZE_IN_GROUP if group_id else _PAGE_SIZE
    page = max(0, min(page, _LAST_PAGE))
    games = select(Placing, Result).join(Result).where(Placing.player_id == player_id)
    if group_id:
        games = games.where(Result.group_id == group_id)
    if rival_id:
        shared = select(_RIVALS.sequence).where(_RIVALS.player_id == rival_id)
        games = games.where(col(Placing.sequence).in_(shared))
    games = games.order_by(col(Placing.sequence).desc())
    rows = session.exec(games.offset(page * size).limit(size + 1)).all()
    return History(
        player_id,
        players.name_of(session, player_id, group_id),
        page,
        _past_games(session, rows[:size]),
        len(rows) > size,
        head_to_head(session, player_id, rival_id, group_id) if rival_id else None,
    )


def most_beaten(session: Session, player_id: int, group_id: int, most: int) -> list[HeadToHead]:
    """Those whom the player has most often finished ahead of in that group."""
    duels = _head_to_heads(player_id, group_id)
    found = session.exec(duels.order_by(desc("ahead"), "rival").limit(most)).all()
    return [
        HeadToHead(rival_id, players.name_of(session, rival_id, group_id), ahead, level, behind)
        for rival_id, ahead, level, behind in found
        if ahead
    ]


def _past_games(session: Session, rows: Sequence[tuple[Placing, Result]]) -> tuple[PastGame, ...]:
    everyone = session.exec(
        select(Placing.sequence, Player)
        .join(Player)
        .where(col(Placing.sequence).in_([result.sequence for _, result in rows]))
        .order_by(col(Placing.place), col(Placing.seat))
    ).all()
    games_won = _games_won(session, [result.match_id for _, result in rows])
    games = []
    for own, result in rows:
        group = session.get_one(Group, result.group_id) if result.group_id else None
        admin = session.get_one(Player, result.struck_by) if result.struck_by else None
        wins = games_won[result.match_id]
        games.append(
            PastGame(
                match_id=result.match_id,
                kind=result.kind,
                variant=result.variant,
                ended_at=result.ended_at.astimezone(ZoneInfo((group and group.time_zone) or "UTC")),
                group_title=group.title if group else None,
                place=own.place,
                seats=result.seats,
                games_won=(wins.pop(own.seat), *wins.values()) if wins else (),
                is_walkover=result.ending is EndReason.WALKOVER,
                opponents=tuple(
                    player.name_in(result.group_id)
                    for sequence, player in everyone
                    if sequence == result.sequence and player.id != own.player_id
                ),
                change=change_in(own, result.ladder),
                not_counted=exclusions.bearing_on(
                    own, exclusions.load(result.exclusions), result.seats
                ),
                voided=result.voided,
                struck_by=admin.info(result.group_id) if admin else None,
            )
        )
    return tuple(games)


def _games_won(session: Session, match_ids: list[int]) -> defaultdict[int, dict[int, int]]:
    """For each best-of-N, by seat."""
    won: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for match_id, seat, wins in session.exec(
        select(Seat.match_id, Seat.number, Seat.wins)
        .join(Match)
        .where(col(Match.id).in_(match_ids), Match.best_of > 1)
    ):
        won[match_id][seat] = wins
    return won


def head_to_head(
    session: Session, player_id: int, rival_id: int, group_id: int | None
) -> HeadToHead:
    duel = _head_to_heads(player_id, group_id).where(_RIVALS.player_id == rival_id)
    _, *counts = session.exec(duel).first() or (rival_id, 0, 0, 0)
    return HeadToHead(rival_id, players.name_of(session, rival_id, group_id), *counts)


def _head_to_heads(player_id: int, group_id: int | None) -> Select[int, int, int, int]:
    """Each rival, and how often the player was ahead of them, level and behind."""
    own, theirs = col(Placing.place), col(_RIVALS.place)
    meetings: Select[int, int, int, int] = (
        select(
            col(_RIVALS.player_id).label("rival"),
            func.count().filter(own < theirs).label("ahead"),
            func.count().filter(own == theirs),
            func.count().filter(own > theirs),
        )
        .select_from(Placing)
        .join(_RIVALS, col(_RIVALS.sequence) == Placing.sequence)
        .join(Result, col(Result.sequence) == Placing.sequence)
        .where(Placing.player_id == player_id, _RIVALS.player_id != player_id, NOT_VOIDED)
        .group_by(col(_RIVALS.player_id))
    )
    return meetings.where(Result.group_id == group_id) if group_id else meetings
