"""Who works in a cluster, and what each holds: advisory locks of PostgreSQL sessions.

A worker writes through the very session that holds its locks, so one that has lost them cannot.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from sqlalchemy import text
from sqlmodel import Session

from ladder import shards
from ladder.shards import Shards
from ladder.storage.database import Transaction

_SPACE = 0x4D414B43
ROLL_CALL_SECONDS = 1
# After so many silent seconds the server ends a worker's session, which frees all that it holds.
SILENCE_IN_TRANSACTION_SECONDS, _SILENCE_SECONDS = 5, 10


class Badge(IntEnum):
    """The locks besides the shards', which are numbered from 0."""

    MEMBER = 1000
    """Shared by all who want their part of the chats."""
    LEADER = 1001
    CUT_OFF = 1002
    """The leader's, while updates do not get through."""
    STARTING = 1003


@dataclass(frozen=True, slots=True)
class Worker:
    id: int
    """Of its session on the server."""
    name: str
    locks: frozenset[int]
    silent_seconds: float

    @property
    def shards(self) -> Shards:
        return self.locks & shards.ALL

    @property
    def answers(self) -> bool:
        return self.silent_seconds < 2.5 * ROLL_CALL_SECONDS

    def has(self, badge: Badge) -> bool:
        return badge in self.locks


_SESSIONS = f"""
    SELECT pid, application_name, locks, state, CASE
        WHEN state = 'active' AND wait_event_type IS DISTINCT FROM 'Client' THEN 0
        ELSE extract(epoch FROM clock_timestamp() - state_change) END AS silence
    FROM (
        SELECT pid, array_agg(objid::int) AS locks FROM pg_locks
        WHERE locktype = 'advisory' AND classid = {_SPACE} AND objsubid = 2 AND granted
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
        GROUP BY pid
    ) AS held JOIN pg_stat_get_activity(NULL) USING (pid)
"""
_LOOK = text(f"SELECT pid, application_name, locks, silence FROM ({_SESSIONS}) AS s ORDER BY pid")
_END_STUCK = text(
    f"SELECT application_name, pg_terminate_backend(pid) FROM ({_SESSIONS}) AS s"
    " WHERE state = 'active' AND silence > :seconds"
)
_TRY = text(
    "SELECT n FROM unnest(CAST(:locks AS int[])) AS n"
    f" WHERE pg_try_advisory_lock({_SPACE}, n) LIMIT :most"
)
_RELEASE = text(f"SELECT pg_advisory_unlock({_SPACE}, n) FROM unnest(CAST(:locks AS int[])) AS n")


def workers(session: Session) -> list[Worker]:
    """None on SQLite, or where a bot runs alone."""
    connection = session.connection()
    if connection.dialect.name == "sqlite":
        return []
    return [
        Worker(pid, name, frozenset(locks), float(silence or 0))
        for pid, name, locks, silence in connection.execute(_LOOK)
    ]


def end_stuck(session: Session) -> list[str]:
    """Returns their names. No timeout runs while the server waits for the rest of a batch."""
    ended = session.connection().execute(_END_STUCK, {"seconds": SILENCE_IN_TRANSACTION_SECONDS})
    return list(ended.scalars())


def own_id(session: Session) -> int:
    return int(session.connection().exec_driver_sql("SELECT pg_backend_pid()").scalar_one())


def join(tx: Transaction) -> None:
    """Workers start one at a time: release `Badge.STARTING` for the next."""
    connection = tx.session.connection()
    for setting in (
        f"idle_session_timeout = '{_SILENCE_SECONDS}s'",
        f"idle_in_transaction_session_timeout = '{SILENCE_IN_TRANSACTION_SECONDS}s'",
    ):
        connection.exec_driver_sql(f"SET {setting}")
    connection.exec_driver_sql(f"SELECT pg_advisory_lock({_SPACE}, {Badge.STARTING})")
    connection.exec_driver_sql(f"SELECT pg_advisory_lock_shared({_SPACE}, {Badge.MEMBER})")


def leave(session: Session) -> None:
    leaving = f"SELECT pg_advisory_unlock_shared({_SPACE}, {Badge.MEMBER})"
    session.connection().exec_driver_sql(leaving)


def take(session: Session, locks: Iterable[int], most: int = 1) -> frozenset[int]:
    """The first of these that nobody else has."""
    wanted = {"locks": [int(each) for each in locks], "most": most}
    return frozenset(session.connection().execute(_TRY, wanted).scalars())


def release(session: Session, locks: Iterable[int]) -> None:
    session.connection().execute(_RELEASE, {"locks": [int(each) for each in locks]})
