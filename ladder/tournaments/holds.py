"""While deals are stopped, a tournament that needs one stands still, and afterwards goes on.

One that is played in one sitting is played out instead, once it has begun: after a break of unknown
length, its players would have to be back at a moment that nobody could tell them beforehand.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlmodel import col, select

from ladder import deal_stop
from ladder.storage.database import Transaction
from ladder.tournaments import notify, occurrences, queries
from ladder.tournaments.arena import pauses
from ladder.tournaments.models import COMING, Phase, Tournament
from ladder.tournaments.notify import NoticeKind
from ladder.unreadable import each_readable


def hold_all(tx: Transaction) -> None:
    each_readable(tx.session, lambda _, row: hold_if_due(tx, row), _unfinished(tx))


def hold_if_due(tx: Transaction, tournament: Tournament) -> bool:
    """Returns whether it is held."""
    stop = deal_stop.current(tx.session)
    if stop is None or not _needs_a_deal(tx, tournament):
        return False
    if tournament.phase.is_coming:
        occurrences.announce(tx, tournament)  # an open check-in is taken back
        tournament.owes_group_call = False
    tournament.held_since = tx.now
    if tournament.league:  # nobody sits waiting for it
        notify.redraw(tx, tournament)
    else:
        _tell(tx, tournament, NoticeKind.HELD, line=stop.line)
    return True


def release_all(tx: Transaction) -> None:
    held = [row for row in _unfinished(tx) if row.held_since]
    each_readable(tx.session, lambda _, row: _release(tx, row), held)


def _needs_a_deal(tx: Transaction, tournament: Tournament) -> bool:
    """One whose games have all been dealt is played out and crowned."""
    if tournament.held_since:
        return False
    if tournament.league:
        return tournament.phase is Phase.RUNNING
    if tournament.phase.is_coming:
        is_near = tournament.starts_at - tx.now <= occurrences.CHECK_IN
        return is_near or tournament.phase is Phase.CHECK_IN
    is_arena = not tournament.system.has_rounds
    return is_arena and tournament.ends_at is not None and tournament.ends_at > tx.now


def _release(tx: Transaction, tournament: Tournament) -> None:
    """Its players may have walked away, so no clock of theirs runs before they are back."""
    since, tournament.held_since = tournament.held_since, None
    assert since
    if tournament.phase.is_coming:
        tournament.was_postponed = True
        occurrences.move(tx, tournament, _next_start(tx, tournament))
    elif tournament.league:
        tournament.dealing = tournament.dealing and tournament.dealing.given_back(since, tx.now)
        tournament.step = tournament.step and tournament.step.given_back(since, tx.now)
        notify.redraw(tx, tournament)
    elif tournament.dealing:
        tournament.dealing = tournament.dealing.given_back(since, tx.now)
        told = pauses.rest_after_outage(tx, tournament, tx.now - since)
        _tell(tx, tournament, NoticeKind.RELEASED, but=told)


def _next_start(tx: Transaction, tournament: Tournament) -> datetime:
    """After a whole check-in, on the minute."""
    earliest = tx.now + occurrences.CHECK_IN + timedelta(minutes=1)
    return max(tournament.starts_at, earliest.replace(second=0, microsecond=0))


def _tell(
    tx: Transaction,
    tournament: Tournament,
    kind: NoticeKind,
    but: Collection[int] = (),
    **facts: object,
) -> None:
    still_in = (row for row in queries.entrants(tx.session, tournament.id) if not row.withdrawn)
    facts_of = {row.player_id: facts for row in still_in if row.player_id not in but}
    notify.players(tx, tournament, kind, facts_of)
    notify.redraw(tx, tournament)


def _unfinished(tx: Transaction) -> Sequence[Tournament]:
    rows = select(Tournament).where(col(Tournament.phase).in_([*COMING, Phase.RUNNING]))
    return tx.session.exec(rows).all()
