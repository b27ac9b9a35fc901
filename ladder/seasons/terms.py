"""A season with dates of its own. No admin can choose them to suit the standings.

The running season can be changed only in its first week, or while nobody has played in it.
Otherwise it ends as announced, and the term follows it.
"""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import Enum, auto

from sqlmodel import Session, col, select

from ladder import groups
from ladder.groups import GroupInfo
from ladder.refusal import RefusedError
from ladder.seasons import months
from ladder.seasons.models import Bonus, Season, SeasonGame, SpentDay
from ladder.seasons.periods import DAY, Period
from ladder.storage.database import Transaction

FEWEST_DAYS, MOST_DAYS = 28, 366
NOTICE_DAYS = 14
"""A term ends no sooner than this after it is chosen."""
_FIRST_WEEK = timedelta(weeks=1)


class Refusal(Enum):
    ODD_LENGTH = auto()
    ENDS_TOO_SOON = auto()
    BEGINS_TOO_LATE = auto()
    NO_ROOM_AFTER_RUNNING = auto()


@dataclass(frozen=True, slots=True)
class Calendar:
    today: date
    running: Period
    is_played: bool
    planned: Period | None
    """A term that has not begun."""

    @property
    def is_fixed(self) -> bool:
        return self.is_played and self.today >= self.running.first + _FIRST_WEEK

    @property
    def earliest_start(self) -> date:
        return self.running.last + DAY if self.is_fixed else self.running.first

    @property
    def latest_start(self) -> date:
        return max(self.today, self.earliest_start) + timedelta(days=MOST_DAYS)

    def last_days(self, first: date) -> Period:
        """The days on which a term that begins then may end."""
        soonest = max(first + (FEWEST_DAYS - 1) * DAY, self.today + NOTICE_DAYS * DAY)
        return Period(soonest, first + (MOST_DAYS - 1) * DAY)

    def start_for(self, wished: date | None) -> date:
        """A season that has been played in keeps its first day, with its points."""
        if wished is None or (self.is_played and wished <= self.today):
            return self.earliest_start
        return max(wished, self.earliest_start)

    def term_for(self, first: date | None, last: date) -> Period:
        """The nearest to the wish that the running season allows."""
        term = Period(self.start_for(first), last)
        if term.first > self.latest_start:
            raise RefusedError(Refusal.BEGINS_TOO_LATE)
        if self.is_fixed and term.first != first and term.days < FEWEST_DAYS:
            raise RefusedError(Refusal.NO_ROOM_AFTER_RUNNING, n=FEWEST_DAYS)
        if not FEWEST_DAYS <= term.days <= MOST_DAYS:
            raise RefusedError(Refusal.ODD_LENGTH)
        if last < self.last_days(term.first).first:
            raise RefusedError(Refusal.ENDS_TOO_SOON, n=NOTICE_DAYS)
        return term

    def running_beside(self, term: Period) -> Period:
        """What the running season becomes."""
        if term.first <= max(self.today, self.running.first):
            return term
        return Period(self.running.first, min(self.running.last, term.first - DAY))

    @property
    def running_by_months(self) -> Period:
        """What the running season becomes if the group goes back to months."""
        if self.is_fixed:
            return self.running
        return Period(self.running.first, Period.month_of(max(self.today, self.running.first)).last)

    @property
    def can_go_back_to_months(self) -> bool:
        return self.planned is not None or self.running_by_months != self.running


def calendar(session: Session, group_id: int, now: datetime) -> Calendar:
    return _load(session, groups.info(session, group_id), now)[0]


def adopt(tx: Transaction, group_id: int, term: Period) -> bool:
    """It replaces any other term that has not begun. False if nothing changes."""
    group = groups.info(tx.session, group_id)
    before, running, planned = _load(tx.session, group, tx.now)
    term = before.term_for(*term)
    if term == before.planned or (term == before.running and planned is None):
        return False
    _drop(tx, planned)
    becomes = before.running_beside(term)
    if running:
        months.give_dates(running, becomes, group)
    if running is None or becomes != term:
        months.give_dates(tx.insert(Season(group_id=group_id, month=term.first)), term, group)
    return True


def go_back_to_months(tx: Transaction, group_id: int) -> bool:
    """False if nothing changes."""
    group = groups.info(tx.session, group_id)
    before, running, planned = _load(tx.session, group, tx.now)
    _drop(tx, planned)
    if running:
        months.give_dates(running, before.running_by_months, group)
    return before.can_go_back_to_months


def _load(
    session: Session, group: GroupInfo, now: datetime
) -> tuple[Calendar, Season | None, Season | None]:
    """With the rows of the running season and the planned one."""
    period, running = months.current(session, group, now)
    after = select(Season).where(Season.group_id == group.id, Season.month > period.first)
    planned = None
    for later in session.exec(after.order_by(col(Season.month))).all():
        if later.closes_at is None or _is_played(session, later):
            period, running = later.period, later  # a change of zone has turned the calendar back
        else:
            planned = later
    is_played = running is not None and _is_played(session, running)
    found = Calendar(
        months.day_in(group, now), period, is_played, planned.period if planned else None
    )
    return found, running, planned


def _is_played(session: Session, season: Season) -> bool:
    kinds = SeasonGame, Bonus, SpentDay
    rows = (select(kind.season_id).where(kind.season_id == season.id).limit(1) for kind in kinds)
    return any(session.exec(each).first() for each in rows)


def _drop(tx: Transaction, planned: Season | None) -> None:
    if planned:
        tx.session.delete(planned)
        tx.session.flush()
