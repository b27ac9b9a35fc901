"""Stopping new deals before maintenance, at no cost to any player, and resuming them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, col, func, select

from ladder import deal_stop, notices, owners
from ladder.deal_stop import DealStop
from ladder.matches.models import IS_OPEN, SLOW_CLOCK_SECONDS, Match, Status
from ladder.offers import lifecycle as offers
from ladder.storage.database import Transaction
from ladder.tournaments import holds

STOPPED = "maintenance/stopped"
QUIET = "maintenance/quiet"
STILL_STOPPED = "maintenance/still_stopped"
LONGEST_LINE = 120
"""With the sentence before it, it fits a toast."""
# The workers of a cluster start together, and one reminder will do.
_ONE_RESTART = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class DealsStopped:
    """Tells every worker to look out for the end of the last quick game."""


@dataclass(frozen=True, slots=True)
class StopView:
    line: str
    quick_games: int


def stop(
    tx: Transaction, line: str | None, listed: Collection[int], damaged: Collection[int]
) -> None:
    """If they are stopped already, this only changes the line. None keeps it."""
    is_new = (row := deal_stop.current(tx.session)) is None
    if row and line is None:
        return
    row = row or tx.insert(DealStop())
    row.line = line or ""
    _tell_owners(tx, listed, STOPPED, line=row.line, quick_games=_quick_games(tx.session, damaged))
    if is_new:
        offers.close_for_maintenance(tx, row.line)
        holds.hold_all(tx)
        tx.changed(DealsStopped())


def resume(tx: Transaction) -> None:
    if row := deal_stop.current(tx.session):
        tx.session.delete(row)
        holds.release_all(tx)


def view(session: Session, damaged: Collection[int]) -> StopView | None:
    row = deal_stop.current(session)
    return StopView(row.line, _quick_games(session, damaged)) if row else None


def tell_if_quiet(tx: Transaction, listed: Collection[int], damaged: Collection[int]) -> bool:
    """Once for each stop. Returns whether that is still to come."""
    row = deal_stop.current(tx.session)
    if row and not row.is_quiet and not _quick_games(tx.session, damaged):
        row.is_quiet = True
        _tell_owners(tx, listed, QUIET)
    return row is not None and not row.is_quiet


def remind_after_restart(tx: Transaction, listed: Collection[int]) -> None:
    row = deal_stop.current(tx.session)
    if row and (row.reminded_at is None or abs(tx.now - row.reminded_at) >= _ONE_RESTART):
        row.reminded_at = tx.now
        _tell_owners(tx, listed, STILL_STOPPED)


def _quick_games(session: Session, damaged: Collection[int]) -> int:
    """A damaged match never ends, so those with these ids are not waited for."""
    is_quick = Match.status == Status.PLAYING, Match.turn_seconds < SLOW_CLOCK_SECONDS
    games = select(func.count()).where(IS_OPEN, *is_quick, col(Match.id).not_in(damaged))
    return session.exec(games).one()


def _tell_owners(tx: Transaction, listed: Collection[int], kind: str, **facts: object) -> None:
    """`listed` has the Telegram ids that the settings name."""
    notices.tell_players(tx, kind, {each.id: facts for each in owners.everyone(tx.session, listed)})
