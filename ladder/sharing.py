"""What a player may show to any chat: their own part, with no other person's name and no group's.

Each is read when it is asked for, so what has been struck or has passed on is missing.
"""

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from core.computer import Level
from ladder.groups import Group
from ladder.matches.models import EndReason, Kind, Seat
from ladder.players import NOT_BANNED, Player
from ladder.puzzles import daily
from ladder.puzzles.models import Attempt, DailyPuzzle
from ladder.puzzles.streaks import streak
from ladder.ratings import ladders
from ladder.ratings.changes import RatingChange, change_in
from ladder.ratings.models import NOT_VOIDED, Placing, Result
from ladder.tournaments.models import Tournament
from ladder.tournaments.plan import System

MOST_TITLES = 10


@dataclass(frozen=True, slots=True)
class OwnResult:
    kind: Kind
    variant: str
    ended_at: datetime
    zone: ZoneInfo
    place: int
    seats: int
    is_place_shared: bool
    is_walkover: bool
    computers: tuple[Level, ...]
    """Of the seats that were a computer's from the deal."""
    change: RatingChange | None
    """On a global or a solo ladder. A group's rating means nothing outside it."""


@dataclass(frozen=True, slots=True)
class OwnTitle:
    system: System
    variant: str
    public_name: str | None
    """What a group called its tournament stays in that group."""
    starts_at: datetime
    zone: ZoneInfo
    starters: int


@dataclass(frozen=True, slots=True)
class SolvedPuzzle:
    day: date
    variant: str
    streak: int
    """0 unless it is the puzzle that decided today."""


def result(session: Session, player_id: int, match_id: int | None) -> OwnResult | None:
    """Of that match, or the latest for None."""
    own = select(Placing, Result).join(Result).where(Placing.player_id == player_id, NOT_VOIDED)
    if match_id is not None:
        own = own.where(Result.match_id == match_id)
    found = session.exec(own.order_by(col(Placing.sequence).desc()).limit(1)).first()
    if found is None:
        return None
    placing, ended = found
    seats = session.exec(select(Seat).where(Seat.match_id == ended.match_id)).all()
    zone = session.get_one(Group, ended.group_id).time_zone if ended.group_id else None
    return OwnResult(
        kind=ended.kind,
        variant=ended.variant,
        ended_at=ended.ended_at,
        zone=ZoneInfo(zone or "UTC"),
        place=placing.place,
        seats=ended.seats,
        is_place_shared=sum(seat.place == placing.place for seat in seats) > 1,
        is_walkover=ended.ending is EndReason.WALKOVER,
        computers=tuple(seat.level for seat in seats if seat.level and seat.player_id is None),
        change=None if ladders.group_id(ended.ladder or "") else change_in(placing, ended.ladder),
    )


def titles(session: Session, player_id: int, tournament_id: int | None) -> list[OwnTitle]:
    """Of that tournament, or the latest for None. A ban hides them."""
    won = select(Tournament).where(Tournament.champion_id == Player.id)
    won = won.where(Player.id == player_id, NOT_BANNED)
    if tournament_id is not None:
        won = won.where(Tournament.id == tournament_id)
    return [
        OwnTitle(
            each.system,
            each.variant,
            None if each.group_id else each.name,
            each.starts_at,
            ZoneInfo(each.time_zone),
            each.starters,
        )
        for each in session.exec(won.order_by(col(Tournament.starts_at).desc()).limit(MOST_TITLES))
    ]


def solved_puzzles(
    session: Session, player_id: int, puzzle_id: int | None, now: datetime
) -> list[SolvedPuzzle]:
    """That one, or today's for None. Only a first try counts: a failed one shows the solution."""
    today = daily.day_of(now)
    solved = (
        select(col(DailyPuzzle.day), col(DailyPuzzle.variant), col(Attempt.counts))
        .join(Attempt)
        .where(Attempt.player_id == player_id, col(Attempt.solved).is_(True))
        .where(DailyPuzzle.day == today if puzzle_id is None else DailyPuzzle.id == puzzle_id)
    )
    return [
        SolvedPuzzle(
            day, variant, streak(session, player_id, now) if counts and day == today else 0
        )
        for day, variant, counts in session.exec(solved.order_by(col(Attempt.finished_at))).all()
    ]
