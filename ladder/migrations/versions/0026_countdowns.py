"""Countdowns in the place of deadlines"""

from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"

_TIME = sa.DateTime(timezone=True)
_LOBBY_SECONDS = 900


def upgrade() -> None:
    for name in ("clock", "nudge", "cap", "adjournment"):
        op.add_column("matches", sa.Column(name, sa.String()))
    for name in ("prompt", "nudges"):
        op.add_column("matches", sa.Column(name, sa.Integer(), server_default="0", nullable=False))
    for name in ("step", "time_to_tap", "dealing"):
        op.add_column("tournaments", sa.Column(name, sa.String()))
    for table, name, default in (
        ("matches", "needs_chat", sa.true()),
        ("matches", "is_followed_anywhere", sa.false()),
        ("seats", "is_away", sa.false()),
        ("tournaments", "owes_group_call", sa.false()),
        ("tournaments", "deals_adjourned", sa.false()),
    ):
        op.add_column(table, sa.Column(name, sa.Boolean(), server_default=default, nullable=False))

    beat = op.get_bind().scalar(sa.text("SELECT at FROM heartbeat").columns(at=_TIME))
    stopped_at = _in_utc(beat) if beat else datetime.now(UTC)
    _convert_matches(stopped_at)
    _convert_tournaments(stopped_at)

    for name in ("turn_started_at", "deadline", "nudge_at", "cap_at", "resumed_at"):
        op.drop_column("matches", name)
    op.drop_column("tournaments", "ends_at")


def _convert_matches(stopped_at: datetime) -> None:
    """The start of a turn was not always stored, so each gets a whole clock, once it is shown."""
    query = sa.text(
        "SELECT id, status, turn_seconds, cap_seconds, cap_at FROM matches"
        " WHERE wake_at IS NOT NULL"
    )
    for row in op.get_bind().execute(query.columns(cap_at=_TIME)).all():
        if row.status == "lobby":
            seconds = max(row.turn_seconds, _LOBBY_SECONDS)
            _update("matches", row.id, clock=_countdown(seconds, seconds, "running", stopped_at))
            continue
        clock = _countdown(row.turn_seconds, row.turn_seconds, "waiting", stopped_at)
        cap_left = row.cap_at and _seconds_until(row.cap_at, stopped_at)
        cap = row.cap_at and _countdown(cap_left, row.cap_seconds, "waiting", stopped_at)
        _update("matches", row.id, clock=clock, cap=cap)


def _convert_tournaments(stopped_at: datetime) -> None:
    def until(moment: datetime | None) -> str | None:
        seconds = _seconds_until(moment, stopped_at) if moment else 0
        return _countdown(seconds, seconds, "running", stopped_at) if moment else None

    query = "SELECT id, wake_at, ends_at FROM tournaments WHERE phase IN ('check_in', 'running')"
    for row in op.get_bind().execute(sa.text(query).columns(wake_at=_TIME, ends_at=_TIME)).all():
        _update("tournaments", row.id, step=until(row.wake_at), dealing=until(row.ends_at))


def _countdown(left: float, length: float, state: str, since: datetime) -> str:
    return f"{left} of {length} {state} since {since.isoformat()}"


def _seconds_until(moment: datetime, now: datetime) -> float:
    return max(_in_utc(moment) - now, timedelta(0)).total_seconds()


def _in_utc(moment: datetime) -> datetime:
    """SQLite stores UTC without saying so."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _update(name: str, row_id: int, **values: Any) -> None:
    table = sa.table(name, sa.column("id"), *map(sa.column, values))
    op.execute(table.update().where(table.c.id == row_id).values(values))
