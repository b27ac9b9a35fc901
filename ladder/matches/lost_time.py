"""Giving time back to players who could not use it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, update
from sqlmodel import col, select

from ladder.matches import durations, reloading
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import IS_OPEN, Match, Seat, Status
from ladder.shards import ALL, Shards
from ladder.storage.database import Transaction

_SHIFT = update(Match).where(col(Match.id) == bindparam("match")).values(version=Match.version + 1)
_OPEN = (
    select(Match.id, Match.status, Match.turn_seconds)
    .add_columns(col(Match.cap_at), col(Match.resumed_at))
    .where(IS_OPEN)
)
_FIRST_LOOK_SECONDS = 4
_ALL_HAVE_NOTICED = timedelta(seconds=10)


@dataclass(frozen=True)
class Resumed:
    """The matches in these chats have new deadlines, so whoever has to move is asked again."""

    shards: Shards


def give_back(loaded: LoadedMatch, asked_at: datetime | None, waited: timedelta) -> bool:
    """The turn runs from `asked_at`, and the cap gains `waited`. True if that changed anything."""
    match = loaded.match
    if match.status is not Status.PLAYING:
        return False
    before = match.deadline, match.nudge_at, match.cap_at
    if match.cap_at:
        match.cap_at += waited
    is_this_turn = asked_at and match.turn_started_at and asked_at >= match.turn_started_at
    if asked_at and is_this_turn and not loaded.mover.level:
        was_nudged = match.nudge_at is None
        durations.run_clock(match, loaded.mover, asked_at)
        match.nudge_at = None if was_nudged else match.nudge_at
    return before != (match.deadline, match.nudge_at, match.cap_at)


def extend_cap(tx: Transaction, match_id: int, waited: timedelta) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    if give_back(loaded, None, waited):
        loaded.save(tx, is_broadcast=True)


def resume(tx: Transaction, lost: timedelta, shards: Shards = ALL) -> None:
    """After downtime or an outage, every turn gets a fresh clock and every cap the lost time.

    This reads no snapshot, so it is quick and no damaged one can stop it. A turn gets the table's
    whole clock here, and its own at the first look.
    """
    tx.changed(Resumed(shards))
    affected, rows = set(reloading.open_ids(tx.session, shards)), []
    for match in tx.session.connection().execute(_OPEN):
        if match.id not in affected:
            continue
        is_lobby, seconds = match.status is Status.LOBBY, match.turn_seconds
        deadline = tx.now + (
            durations.lobby_lifetime(seconds) if is_lobby else timedelta(0, seconds)
        )
        look = None if is_lobby else tx.now + timedelta(seconds=min(seconds, _FIRST_LOOK_SECONDS))
        rows.append(
            {
                "match": match.id,
                "turn_started_at": None if is_lobby else tx.now,
                "deadline": deadline,
                "nudge_at": look,
                "cap_at": match.cap_at and match.cap_at + _unpaid(lost, match.resumed_at, tx.now),
                "resumed_at": tx.now,
                "wake_at": look or deadline,
            }
        )
    if rows:
        tx.session.connection().execute(_SHIFT, rows)
        resumed = select(Match.id).where(IS_OPEN, Match.resumed_at == tx.now)
        exposed = col(Seat.match_id).in_(resumed), col(Seat.exposed_at).is_not(None)
        tx.session.connection().execute(update(Seat).where(*exposed).values(exposed_at=tx.now))


def _unpaid(lost: timedelta, resumed_at: datetime | None, now: datetime) -> timedelta:
    """Each worker that shows a match makes up for an outage that they all had."""
    if resumed_at is None or resumed_at > now:
        return lost
    if lost < timedelta(0):
        return lost if now - resumed_at > _ALL_HAVE_NOTICED else timedelta(0)
    return min(lost, now - resumed_at)
