"""A series while it is being set up. It is stored, so that a restart loses no taps."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from core.rules import make_rules
from ladder import groups
from ladder.groups import GroupInfo
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import queries, series
from ladder.tournaments.models import Draft, Refusal, Series, SeriesState, plan_columns
from ladder.tournaments.plan import Plan
from ladder.tournaments.schedule.endings import is_length, last_days
from ladder.tournaments.schedule.parser import parse_schedule, restore
from ladder.tournaments.schedule.problems import AmbiguousScheduleError, UnreadableScheduleError
from ladder.tournaments.schedule.recurrence import Once, Recurrence, next_starts


@dataclass(frozen=True, slots=True)
class DraftView:
    id: int
    group: GroupInfo | None
    owner_id: int | None
    """Whose it is, if it is of a public tournament."""
    series_id: int | None
    """The series that it edits."""
    plan: Plan
    zone: ZoneInfo | None
    schedule: str | None
    ending: str | None
    last_day: date | None
    spent_starts: frozenset[datetime]
    """Of the series that it edits, as are the next four."""
    saved_rule: Recurrence | None
    is_paused: bool
    next_start: datetime | None
    signed_up: int
    sets_group_zone: bool
    """Whether saving makes its zone the group's."""


def begin(
    tx: Transaction, group_id: int | None, thread_id: int | None, owner_id: int | None
) -> DraftView:
    series.require_room(tx.session, group_id)
    if group_id is None:
        latest = select(Series.time_zone).where(col(Series.group_id).is_(None))
        zone = tx.session.exec(latest.order_by(col(Series.id).desc())).first()
        rules = make_rules(groups.DEFAULT_VARIANT)
    else:
        group = groups.info(tx.session, group_id)
        zone, rules = group.time_zone, group.rules
    if zone is None and (earlier := _open_draft(tx.session, group_id, owner_id)):
        zone = earlier.time_zone  # asked for once, even if nothing has been saved yet
    columns = plan_columns(Plan(rules))
    draft = Draft(group_id=group_id, thread_id=thread_id, time_zone=zone, **columns)
    return _replace_open_draft(tx, draft, owner_id)


def begin_edit(tx: Transaction, series_id: int, owner_id: int) -> DraftView:
    edited = series.load(tx.session, series_id)
    draft = Draft(
        series_id=edited.id,
        schedule=edited.schedule,
        time_zone=edited.time_zone,
        ending=edited.last_day.isoformat() if edited.last_day else None,
        **edited.planned_columns(),
    )
    earlier = _open_draft(tx.session, edited.group_id, owner_id)
    if earlier and earlier.series_id == series_id:
        # It starts afresh under its old id, so that a second tap kills none of its buttons.
        earlier.sqlmodel_update(draft.model_dump(exclude={"id", "owner_id"}))
        return _view(tx.session, earlier)
    return _replace_open_draft(tx, draft, owner_id)


def view(session: Session, draft_id: int) -> DraftView:
    return _view(session, _load(session, draft_id))


def open_in(session: Session, group_id: int | None, owner_id: int | None) -> DraftView | None:
    """A group's draft, or else an owner's."""
    draft = _open_draft(session, group_id, owner_id)
    return _view(session, draft) if draft else None


def update(
    tx: Transaction,
    draft_id: int,
    *,
    plan: Plan | None = None,
    zone: ZoneInfo | None = None,
    schedule: str | None = None,
    ending: str | None = None,
) -> DraftView:
    """An empty `ending` takes the last day away."""
    draft = _load(tx.session, draft_id)
    if plan:
        if not plan.is_on_offer or (plan.league and draft.group_id is None):
            raise RefusedError(Refusal.NOT_ON_OFFER)
        draft.sqlmodel_update(plan_columns(plan))
    if zone:
        draft.time_zone = zone.key
    draft.schedule = schedule or draft.schedule
    if ending is not None:
        draft.ending = ending or None
    if ending is not None or draft.ending:
        draft.last_day = None
    if draft.schedule and draft.time_zone:
        # Pinned down at once, or "tomorrow" would slip if it were saved after midnight.
        with suppress(UnreadableScheduleError, AmbiguousScheduleError):
            _pin_down(tx, draft, draft.schedule, ZoneInfo(draft.time_zone))
    return _view(tx.session, draft)


def save(tx: Transaction, draft_id: int, *, resume: bool = False) -> int:
    """Returns the id of the series. Raises what the parser does if the schedule does not hold."""
    draft = _load(tx.session, draft_id)
    if draft.schedule is None or draft.time_zone is None:
        raise RefusedError(Refusal.NOT_ON_OFFER)
    first_day = _pin_down(tx, draft, draft.schedule, ZoneInfo(draft.time_zone))
    if (draft.league or draft.ending) and not _has_fitting_end(draft, first_day):
        raise RefusedError(Refusal.NOT_ON_OFFER)
    if draft.group_id and _view(tx.session, draft).sets_group_zone:
        groups.update(tx, draft.group_id, time_zone=draft.time_zone)
    series_id = series.adopt(tx, draft)
    if resume:
        series.resume(tx, series_id)
    tx.session.delete(draft)
    return series_id


def discard(tx: Transaction, draft_id: int) -> None:
    tx.session.delete(_load(tx.session, draft_id))


def _load(session: Session, draft_id: int) -> Draft:
    draft = session.get(Draft, draft_id)
    if draft is None:
        raise RefusedError(Refusal.SET_UP_CLOSED)
    return draft


def _pin_down(tx: Transaction, draft: Draft, text: str, zone: ZoneInfo) -> date:
    """Put the schedule and its ending in their stored forms. Returns the first day."""
    edited, league = _view(tx.session, draft).saved_rule, draft.league
    rule = parse_schedule(text, zone, tx.now, edited=edited, first_only=league is not None)
    draft.schedule = str(rule)
    first_day = next_starts(rule, zone, tx.now, 1)[0].astimezone(zone).date()
    if isinstance(rule, Once) and not league:
        draft.ending = draft.last_day = None
    if draft.ending:
        last_day, *others = last_days(draft.ending, first_day, draft.round_days or 0)
        draft.last_day = None if others else last_day
        # A league of "12 weeks" keeps its length when its first day is moved.
        if not (others or (league and is_length(draft.ending))):
            draft.ending = last_day.isoformat()
    return first_day


def _has_fitting_end(draft: Draft, first_day: date) -> bool:
    if draft.last_day is None or draft.last_day < first_day:
        return False
    return draft.league is None or draft.league.fits(first_day)


def _open_draft(session: Session, group_id: int | None, owner_id: int | None) -> Draft | None:
    same_place = (Draft.group_id == group_id, Draft.owner_id == (None if group_id else owner_id))
    return session.exec(select(Draft).where(*same_place)).first()


def _replace_open_draft(tx: Transaction, draft: Draft, owner_id: int | None) -> DraftView:
    draft.owner_id = None if draft.group_id else owner_id
    if earlier := _open_draft(tx.session, draft.group_id, owner_id):
        tx.session.delete(earlier)
    return _view(tx.session, tx.insert(draft))


def _view(session: Session, draft: Draft) -> DraftView:
    group = groups.info(session, draft.group_id) if draft.group_id else None
    edited = session.get(Series, draft.series_id) if draft.series_id else None
    coming = queries.coming(session, edited.id) if edited else None
    # An edit that keeps its schedule's own zone has chosen none.
    zones_in_use = (group and group.time_zone, edited and edited.time_zone, None)
    return DraftView(
        draft.id,
        group,
        draft.owner_id,
        draft.series_id,
        draft.plan(),
        ZoneInfo(draft.time_zone) if draft.time_zone else None,
        draft.schedule,
        draft.ending,
        draft.last_day,
        queries.spent_starts(session, draft.series_id) if draft.series_id else frozenset(),
        saved_rule=restore(edited.schedule) if edited else None,
        is_paused=edited is not None and edited.state is SeriesState.PAUSED,
        next_start=coming.starts_at if coming else None,
        signed_up=len(queries.entrants(session, coming.id)) if coming else 0,
        sets_group_zone=group is not None and draft.time_zone not in zones_in_use,
    )
