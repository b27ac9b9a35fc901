"""Giving time back to players who could not use it."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam, update
from sqlmodel import col, select

from ladder.matches import durations
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Match, Seat, Status
from ladder.storage.database import Transaction

_SHIFT = update(Match).where(col(Match.id) == bindparam("match")).values(version=Match.version + 1)
_FIRST_LOOK_SECONDS = 4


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


def resume(tx: Transaction, lost: timedelta) -> None:
    """After downtime or an outage, every turn gets a fresh clock and every cap the lost time.

    This reads no snapshot, so it is quick and no damaged one can stop it. A turn gets the table's
    whole clock here, and its own at the first look.
    """
    still_open = col(Match.wake_at).is_not(None)
    columns = select(Match.id, Match.status == Status.LOBBY, Match.turn_seconds, Match.cap_at)
    rows = []
    for match_id, is_lobby, seconds, cap_at in tx.session.exec(columns.where(still_open)):
        deadline = tx.now + (
            durations.lobby_lifetime(seconds) if is_lobby else timedelta(0, seconds)
        )
        look = None if is_lobby else tx.now + timedelta(seconds=min(seconds, _FIRST_LOOK_SECONDS))
        rows.append(
            {
                "match": match_id,
                "turn_started_at": None if is_lobby else tx.now,
                "deadline": deadline,
                "nudge_at": look,
                "cap_at": cap_at and cap_at + lost,
                "wake_at": look or deadline,
            }
        )
    if rows:
        tx.session.connection().execute(_SHIFT, rows)
        at_open_tables = col(Seat.match_id).in_(select(Match.id).where(still_open))
        exposed = update(Seat).where(at_open_tables, col(Seat.exposed_at).is_not(None))
        tx.session.connection().execute(exposed.values(exposed_at=tx.now))
