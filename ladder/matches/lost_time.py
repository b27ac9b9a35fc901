"""Giving time back to players who could not use it."""

from datetime import datetime, timedelta

from ladder.matches import durations, queries
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Status
from ladder.storage.database import Transaction


def restart(tx: Transaction, match_id: int, turn_started_at: datetime, shown_at: datetime) -> None:
    """A turn's clock runs from when the turn reached a screen. Harmless twice."""
    loaded = LoadedMatch.load(tx.session, match_id)
    match = loaded.match
    if match.turn_started_at != turn_started_at or match.status is not Status.PLAYING:
        return
    if not loaded.mover.level:
        was_nudged = match.nudge_at is None
        durations.run_clock(match, loaded.mover, shown_at)
        match.nudge_at = None if was_nudged else match.nudge_at
        loaded.save(tx)


def hold(tx: Transaction, match_id: int, wait: timedelta) -> None:
    """Nothing can be shown in the table's chat for a while."""
    loaded = LoadedMatch.load(tx.session, match_id)
    if loaded.match.status is Status.PLAYING:
        _start_afresh(tx, loaded, wait, start=tx.now + wait)


def resume(tx: Transaction, lost: timedelta) -> None:
    """After downtime or an outage, every turn gets a fresh clock and every cap the lost time."""
    for match_id in queries.open_ids(tx.session):
        _start_afresh(tx, LoadedMatch.load(tx.session, match_id), lost, start=tx.now)


def _start_afresh(tx: Transaction, loaded: LoadedMatch, lost: timedelta, start: datetime) -> None:
    match = loaded.match
    if match.cap_at:
        match.cap_at += lost
    if match.status is Status.PLAYING:
        match.turn_started_at = tx.now
        durations.run_clock(match, loaded.mover, start)
    loaded.save(tx, is_broadcast=True)
