"""Stopping new deals before maintenance, at no cost to any player, and resuming them."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import timedelta

from sqlmodel import Session, col, func, select

from ladder import deal_stop, notices, owners
from ladder.deal_stop import DealStop
from ladder.matches.models import IS_OPEN, SLOW_CLOCK_SECONDS, Match, Status
from ladder.offers import lifecycle as offers
from ladder.storage.database import Transaction
from ladder.tournaments import holds
from ladder.tournaments.models import Phase, Tournament
from ladder.unreadable import Unreadable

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
    tournaments: int
    """Those that are played out, round after round."""

    @property
    def is_quiet(self) -> bool:
        return not (self.quick_games or self.tournaments)


def stop(
    tx: Transaction, line: str | None, listed: Collection[int], damaged: Collection[Unreadable]
) -> None:
    """If they are stopped already, this only changes the line. None keeps it."""
    is_new = (row := deal_stop.current(tx.session)) is None
    if row and line is None:
        return
    row = row or tx.insert(DealStop())
    row.line = line or ""
    _tell_owners(tx, listed, STOPPED, **asdict(_view(tx.session, row, damaged)))
    if is_new:
        offers.close_for_maintenance(tx, row.line)
        holds.hold_all(tx)
        tx.changed(DealsStopped())


def resume(tx: Transaction) -> None:
    if row := deal_stop.current(tx.session):
        tx.session.delete(row)
        holds.release_all(tx)


def view(session: Session, damaged: Collection[Unreadable]) -> StopView | None:
    row = deal_stop.current(session)
    return _view(session, row, damaged) if row else None


def tell_if_quiet(
    tx: Transaction, listed: Collection[int], damaged: Collection[Unreadable]
) -> bool:
    """Once for each stop. Returns whether that is still to come."""
    row = deal_stop.current(tx.session)
    if row and not row.is_quiet and _view(tx.session, row, damaged).is_quiet:
        row.is_quiet = True
        _tell_owners(tx, listed, QUIET)
    return row is not None and not row.is_quiet


def remind_after_restart(tx: Transaction, listed: Collection[int]) -> None:
    row = deal_stop.current(tx.session)
    if row and (row.reminded_at is None or abs(tx.now - row.reminded_at) >= _ONE_RESTART):
        row.reminded_at = tx.now
        _tell_owners(tx, listed, STILL_STOPPED)


def _view(session: Session, stop: DealStop, damaged: Collection[Unreadable]) -> StopView:
    """What is damaged never ends, and is not waited for."""
    bad_matches = [row.id for row in damaged if row.table == Match.__tablename__]
    bad_tournaments = [row.id for row in damaged if row.table == Tournament.__tablename__]
    is_quick = Match.status == Status.PLAYING, Match.turn_seconds < SLOW_CLOCK_SECONDS
    games = select(func.count()).where(IS_OPEN, *is_quick, col(Match.id).not_in(bad_matches))
    running = select(Tournament).where(
        Tournament.phase == Phase.RUNNING, col(Tournament.id).not_in(bad_tournaments)
    )
    tournaments = sum(row.is_one_sitting for row in session.exec(running))
    return StopView(stop.line, session.exec(games).one(), tournaments)


def _tell_owners(tx: Transaction, listed: Collection[int], kind: str, **facts: object) -> None:
    """`listed` has the Telegram ids that the settings name."""
    notices.tell_players(tx, kind, {each.id: facts for each in owners.everyone(tx.session, listed)})
