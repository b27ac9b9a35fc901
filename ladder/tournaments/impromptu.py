"""A tournament in three minutes, with no schedule behind it."""

from datetime import timedelta

from sqlmodel import Session, col, select

from ladder import deal_stop, groups
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import occurrences
from ladder.tournaments.models import (
    COMING,
    AdminsOnly,
    Phase,
    Refusal,
    Tournament,
    plan_columns,
)
from ladder.tournaments.plan import Plan, System

STARTS_IN = timedelta(minutes=3)


def members_may_start(session: Session, group_id: int) -> bool:
    return session.get(AdminsOnly, group_id) is None


def let_members_start(tx: Transaction, group_id: int, *, allowed: bool) -> None:
    row = tx.session.get(AdminsOnly, group_id)
    if row and allowed:
        tx.session.delete(row)
    elif row is None and not allowed:
        tx.insert(AdminsOnly(group_id=group_id))


def open_in(session: Session, group_id: int | None) -> Tournament | None:
    rows = select(Tournament).where(
        Tournament.group_id == group_id,
        col(Tournament.series_id).is_(None),
        Tournament.system != System.VERSUS,
        col(Tournament.phase).in_([*COMING, Phase.RUNNING]),
    )
    return session.exec(rows).first()


def start(
    tx: Transaction, group_id: int | None, thread_id: int | None, plan: Plan, *, by_organiser: bool
) -> int:
    if not by_organiser and not (group_id and members_may_start(tx.session, group_id)):
        raise RefusedError(Refusal.MEMBERS_MAY_NOT_START)
    deal_stop.require_none(tx.session)
    if not plan.is_on_offer:
        raise RefusedError(Refusal.NOT_ON_OFFER)
    about_to_start = select(Tournament.id).where(
        Tournament.group_id == group_id, Tournament.phase == Phase.CHECK_IN
    )
    if open_in(tx.session, group_id) or tx.session.exec(about_to_start).first():
        raise RefusedError(Refusal.ONE_AT_A_TIME)
    zone = groups.info(tx.session, group_id).time_zone if group_id else None
    tournament = Tournament(
        group_id=group_id,
        thread_id=thread_id,
        series_id=None,
        starts_at=tx.now + STARTS_IN,
        time_zone=zone or "UTC",
        **plan_columns(plan),
    )
    occurrences.publish(tx, tx.insert(tournament))
    return tournament.id
