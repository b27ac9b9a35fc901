"""A series while it is being set up. It is stored, so that a restart loses no taps."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from core.rules import make_rules
from ladder import groups
from ladder.groups import GroupInfo
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import queries, series
from ladder.tournaments.models import Draft, Refusal, Series, plan_columns
from ladder.tournaments.plan import Plan
from ladder.tournaments.schedule.parser import parse_schedule
from ladder.tournaments.schedule.problems import AmbiguousScheduleError, UnreadableScheduleError


@dataclass(frozen=True, slots=True)
class DraftView:
    id: int
    group: GroupInfo | None
    owner_id: int | None
    """Whose it is, if it is of a public tournament."""
    is_edit: bool
    plan: Plan
    zone: ZoneInfo | None
    schedule: str | None
    spent_starts: frozenset[datetime]
    """Of the series that it edits."""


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
    columns = plan_columns(Plan(rules))
    draft = Draft(group_id=group_id, thread_id=thread_id, time_zone=zone, **columns)
    return _replace_open_draft(tx, draft, owner_id)


def begin_edit(tx: Transaction, series_id: int, owner_id: int) -> DraftView:
    edited = series.load(tx.session, series_id)
    draft = Draft(
        series_id=edited.id,
        schedule=edited.schedule,
        time_zone=edited.time_zone,
        **edited.planned_columns(),
    )
    return _replace_open_draft(tx, draft, owner_id)


def view(session: Session, draft_id: int) -> DraftView:
    return _view(session, _load(session, draft_id))


def of_owner(session: Session, owner_id: int) -> DraftView | None:
    draft = session.exec(select(Draft).where(Draft.owner_id == owner_id)).first()
    return _view(session, draft) if draft else None


def update(
    tx: Transaction,
    draft_id: int,
    *,
    plan: Plan | None = None,
    zone: ZoneInfo | None = None,
    schedule: str | None = None,
) -> DraftView:
    draft = _load(tx.session, draft_id)
    if plan:
        if not plan.is_on_offer:
            raise RefusedError(Refusal.NOT_ON_OFFER)
        draft.sqlmodel_update(plan_columns(plan))
    if zone:
        draft.time_zone = zone.key
        if draft.group_id:
            groups.update(tx, draft.group_id, time_zone=zone.key)
    draft.schedule = schedule or draft.schedule
    if draft.schedule and draft.time_zone:
        # Pinned down at once, or "tomorrow" would slip if it were saved after midnight.
        with suppress(UnreadableScheduleError, AmbiguousScheduleError):
            draft.schedule = str(parse_schedule(draft.schedule, ZoneInfo(draft.time_zone), tx.now))
    return _view(tx.session, draft)


def save(tx: Transaction, draft_id: int) -> int:
    """Returns the id of the series. Raises what the parser does if the schedule does not hold."""
    draft = _load(tx.session, draft_id)
    if draft.schedule is None or draft.time_zone is None:
        raise RefusedError(Refusal.NOT_ON_OFFER)
    draft.schedule = str(parse_schedule(draft.schedule, ZoneInfo(draft.time_zone), tx.now))
    series_id = series.adopt(tx, draft)
    tx.session.delete(draft)
    return series_id


def discard(tx: Transaction, draft_id: int) -> None:
    tx.session.delete(_load(tx.session, draft_id))


def _load(session: Session, draft_id: int) -> Draft:
    draft = session.get(Draft, draft_id)
    if draft is None:
        raise RefusedError(Refusal.SET_UP_CLOSED)
    return draft


def _replace_open_draft(tx: Transaction, draft: Draft, owner_id: int | None) -> DraftView:
    draft.owner_id = None if draft.group_id else owner_id
    same_place = (Draft.group_id == draft.group_id, Draft.owner_id == draft.owner_id)
    for earlier in tx.session.exec(select(Draft).where(*same_place)).all():
        tx.session.delete(earlier)
    return _view(tx.session, tx.insert(draft))


def _view(session: Session, draft: Draft) -> DraftView:
    return DraftView(
        draft.id,
        groups.info(session, draft.group_id) if draft.group_id else None,
        draft.owner_id,
        draft.series_id is not None,
        draft.plan(),
        ZoneInfo(draft.time_zone) if draft.time_zone else None,
        draft.schedule,
        queries.spent_starts(session, draft.series_id) if draft.series_id else frozenset(),
    )
