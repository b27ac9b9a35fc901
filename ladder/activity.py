"""How many games were finished, by how many people and groups: by day, by week and in all.

Results are added up after the fact, a batch at a time, so that neither an ending nor a reader
pays for the size of the history. Nothing is stored about a person.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum, auto

from sqlmodel import Field, Session, col, func, select

from ladder.players import Player
from ladder.ratings.models import Placing, Result
from ladder.storage.database import Transaction
from ladder.storage.rows import Row, word

RESULTS_IN_A_BATCH = 250
_BEGINNING = date(1970, 1, 1)


class Period(StrEnum):
    DAY = auto()
    WEEK = auto()
    EVER = auto()

    def start(self, day: date) -> date:
        """Of the period that holds this day. A week starts on Monday."""
        if self is Period.EVER:
            return _BEGINNING
        return day - timedelta(days=day.weekday()) if self is Period.WEEK else day


class Activity(Row, table=True):
    __tablename__ = "activity"

    period: Period = word(Period, primary_key=True)
    start: date = Field(primary_key=True)
    players: int = 0
    groups: int = 0
    games: int = 0
    last_result: int = 0
    """The sequence number of the newest result that it includes."""


class LastGroupGame(Row, table=True):
    """Results are indexed by player, but not by group."""

    __tablename__ = "last_group_games"

    group_id: int = Field(primary_key=True, foreign_key="groups.id")
    day: date


@dataclass(frozen=True, slots=True)
class Figures:
    start: date
    players: int = 0
    groups: int = 0
    games: int = 0


def totals(session: Session) -> Figures:
    return _figures(session.get(Activity, (Period.EVER, _BEGINNING)), _BEGINNING)


def recent(session: Session, period: Period, count: int, now: datetime) -> list[Figures]:
    """The last so many days or weeks, oldest first. Days are those of UTC."""
    last, step = period.start(_day(now)), timedelta(days=7 if period is Period.WEEK else 1)
    starts = [last - step * back for back in reversed(range(count))]
    rows = select(Activity).where(Activity.period == period, Activity.start >= starts[0])
    by_start = {row.start: row for row in session.exec(rows)}
    return [_figures(by_start.get(start), start) for start in starts]


def is_behind(session: Session) -> bool:
    return (session.exec(select(func.max(Result.sequence))).one() or 0) > _counted_up_to(session)


def count_batch(tx: Transaction) -> None:
    session, after = tx.session, _counted_up_to(tx.session)
    uncounted = select(Result.sequence, Result.group_id, Result.ended_at)
    uncounted = uncounted.where(Result.sequence > after).order_by(col(Result.sequence))
    if not (results := session.exec(uncounted.limit(RESULTS_IN_A_BATCH)).all()):
        return
    players_of = _players_of(session, after, results[-1][0])
    players = _last_days(session, {each for ids in players_of.values() for each in ids}, after)
    theirs = col(LastGroupGame.group_id).in_({group_id for _, group_id, _ in results if group_id})
    stored = {row.group_id: row for row in session.exec(select(LastGroupGame).where(theirs))}
    groups = {group_id: row.day for group_id, row in stored.items()}
    rows = {day: list(_rows_for(tx, day)) for day in {_day(at) for _, _, at in results}}
    for sequence, group_id, ended_at in results:
        day, player_ids = _day(ended_at), players_of[sequence]
        for row in rows[day]:
            row.games, row.last_result = row.games + 1, sequence
            row.players += sum(_is_first_in(row, players.get(each)) for each in player_ids)
            row.groups += group_id is not None and _is_first_in(row, groups.get(group_id))
        players |= dict.fromkeys(player_ids, day)
        if group_id:
            groups[group_id] = day
    for group_id, day in groups.items():
        last = stored.get(group_id) or LastGroupGame(group_id=group_id, day=day)
        last.day = day
        session.add(last)


def _is_first_in(row: Activity, last_played: date | None) -> bool:
    return last_played is None or row.period.start(last_played) != row.start


def _rows_for(tx: Transaction, day: date) -> Iterator[Activity]:
    for period in Period:
        row = tx.session.get(Activity, (period, period.start(day)))
        yield row or tx.insert(Activity(period=period, start=period.start(day)))


def _players_of(session: Session, after: int, up_to: int) -> dict[int, list[int]]:
    in_batch = Placing.sequence > after, Placing.sequence <= up_to
    found = defaultdict(list)
    for sequence, player_id in session.exec(
        select(Placing.sequence, Placing.player_id).where(*in_batch)
    ):
        found[sequence].append(player_id)
    return found


def _last_days(session: Session, player_ids: Collection[int], up_to: int) -> dict[int, date]:
    """The day of each one's last result that has been counted, if they have one."""
    is_theirs = Placing.player_id == Player.id, Placing.sequence <= up_to
    last = select(func.max(Placing.sequence)).where(*is_theirs).correlate(Player).scalar_subquery()
    ended_at = select(Result.ended_at).where(Result.sequence == last).scalar_subquery()
    rows = session.exec(select(Player.id, ended_at).where(col(Player.id).in_(player_ids)))
    return {player_id: _day(at) for player_id, at in rows if at}


def _counted_up_to(session: Session) -> int:
    ever = session.get(Activity, (Period.EVER, _BEGINNING))
    return ever.last_result if ever else 0


def _figures(row: Activity | None, start: date) -> Figures:
    return Figures(start, row.players, row.groups, row.games) if row else Figures(start)


def _day(moment: datetime) -> date:
    return moment.astimezone(UTC).date()
