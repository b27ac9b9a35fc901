"""Who stands where in a season, and who has won one.

A ban hides a player from both. A bar, or a removal from the group, hides them only while the
season runs, so that no admin can pass a title on.
"""

from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import ColumnElement, CompoundSelect, func
from sqlmodel import Session, col, select

from ladder import groups
from ladder.bars import Bar
from ladder.groups import GroupInfo
from ladder.membership import Removal
from ladder.players import Player
from ladder.ratings.standings import PAGE_SIZE
from ladder.seasons import months
from ladder.seasons.models import QuietGroup, Score, Season
from ladder.seasons.periods import DAY, Period

_LATEST_TITLES = 6
_BANNED = select(Player.id).where(col(Player.banned).in_([True])).correlate(None)


@dataclass(frozen=True, slots=True)
class Line:
    player_id: int
    name: str | None
    points: int
    games: int
    rank: int
    """Equal points share a rank."""


@dataclass(frozen=True, slots=True)
class SeasonPage:
    group: GroupInfo
    period: Period
    ends_at: datetime | None
    """None for a season that is over."""
    other: Period | None
    """The latest earlier season or, seen from an earlier one, the running one."""
    number: int
    """From 0."""
    pages: int
    lines: tuple[Line, ...]
    readers_own: Line | None
    is_quiet: bool


@dataclass(frozen=True, slots=True)
class SeasonTitle:
    period: Period
    name: str | None
    points: int


def page(
    session: Session,
    group_id: int,
    day: date | None,
    number: int | None,
    reader_id: int | None,
    now: datetime,
) -> SeasonPage:
    """Of the season of that day, or else the running one. Page None is the reader's own."""
    group = groups.info(session, group_id)
    running, season = months.current(session, group, now)
    begun = months.latest_begun(session, group_id, day) if day and day < running.first else None
    past = begun if begun and day and day <= begun.period.last else None
    season = past or season
    season_id = season.id if season else 0
    earlier = months.latest_begun(session, group_id, running.first - DAY)
    own = _line_of(session, season_id, reader_id)
    if number is None:
        number = (own.rank - 1 + _equals_ahead(session, season_id, own)) // PAGE_SIZE if own else 0
    pages = max(1, -(-count(session, season_id) // PAGE_SIZE))
    number = max(0, min(number, pages - 1))
    return SeasonPage(
        group=group,
        period=past.period if past else running,
        ends_at=None if past else months.end_of(running, group),
        other=running if past else earlier.period if earlier else None,
        number=number,
        pages=pages,
        lines=lines(session, season_id, number * PAGE_SIZE, PAGE_SIZE),
        readers_own=own,
        is_quiet=session.get(QuietGroup, group_id) is not None,
    )


def lines(session: Session, season_id: int, skipped: int, most: int) -> tuple[Line, ...]:
    best_first = col(Score.points).desc(), col(Score.player_id).desc()
    shown = select(Score.player_id).where(_is_shown(season_id)).order_by(*best_first)
    player_ids = session.exec(shown.offset(skipped).limit(most)).all()
    rows = session.exec(
        select(Score, Player)
        .join(Player)
        .where(Score.season_id == season_id, col(Score.player_id).in_(player_ids))
    )
    season, found = session.get(Season, season_id), list[Line]()
    for score, player in sorted(rows, key=lambda row: player_ids.index(row[0].player_id)):
        if not found:
            rank = skipped + 1 - _equals_ahead(session, season_id, score)
        elif score.points != found[-1].points:
            rank = skipped + len(found) + 1
        name = player.name_in(season.group_id if season else None)
        found.append(Line(player.id, name, score.points, score.games, rank))
    return tuple(found)


def count(session: Session, season_id: int, *which: ColumnElement[bool]) -> int:
    """Taking the few hidden away is quicker than asking of each row whether it is one."""
    every = select(func.count()).select_from(Score).where(Score.season_id == season_id, *which)
    hidden = every.where(col(Score.player_id).in_(hidden_in(season_id)))
    return session.exec(every).one() - session.exec(hidden).one()


def champions(session: Session, group_id: int) -> tuple[SeasonTitle, ...]:
    """Latest first. Titles are not stored, so a void or a ban passes one on."""
    closed = select(Season).where(Season.group_id == group_id, col(Season.closes_at).is_(None))
    return tuple(
        SeasonTitle(season.period, line.name, line.points)
        for season in session.exec(
            closed.order_by(col(Season.month).desc()).limit(_LATEST_TITLES)
        ).all()
        for line in lines(session, season.id, 0, PAGE_SIZE)
        if line.rank == 1 and season.period.gives_title
    )


def months_won(session: Session, player_id: int, group_id: int | None) -> list[Period]:
    """Latest first. Seen from a group, those won in other groups are missing."""
    scored = select(Season).join(Score).where(Score.player_id == player_id)
    closed = scored.where(col(Season.closes_at).is_(None)).order_by(col(Season.month).desc())
    if group_id:
        closed = closed.where(Season.group_id == group_id)
    return [
        season.period
        for season in session.exec(closed).all()
        if season.period.gives_title
        and (own := _line_of(session, season.id, player_id))
        and own.rank == 1
    ]


def hidden_in(season_id: int) -> CompoundSelect[int]:
    removed = select(Removal.player_id).join(Season, col(Season.group_id) == Removal.group_id)
    is_running = col(Season.closes_at).is_not(None)
    removed = removed.where(Season.id == season_id, is_running | (Removal.month <= Season.month))
    barred = select(Bar.player_id).join(Season, col(Season.group_id) == Bar.group_id)
    barred = barred.where(Season.id == season_id, is_running)
    return _BANNED.union_all(removed.correlate(None), barred.correlate(None))


def _is_shown(season_id: int) -> ColumnElement[bool]:
    return (col(Score.season_id) == season_id) & col(Score.player_id).not_in(hidden_in(season_id))


def _equals_ahead(session: Session, season_id: int, of: Score | Line) -> int:
    is_equal = col(Score.points) == of.points
    return count(session, season_id, is_equal, col(Score.player_id) > of.player_id)


def _line_of(session: Session, season_id: int, player_id: int | None) -> Line | None:
    own = select(Score, Player).join(Player).where(_is_shown(season_id), Player.id == player_id)
    found = session.exec(own).first() if player_id else None
    if found is None:
        return None
    score, player = found
    above = count(session, season_id, col(Score.points) > score.points)
    name = player.name_in(session.get_one(Season, season_id).group_id)
    return Line(player.id, name, score.points, score.games, above + 1)
