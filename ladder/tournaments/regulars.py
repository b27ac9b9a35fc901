"""Players who have signed up once for every tournament of a schedule."""

from collections.abc import Collection, Sequence

from sqlmodel import Session, col, delete, select

from ladder import bars, movements
from ladder.bars import Bar
from ladder.players import NOT_BANNED, Player
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import entries, notify, queries
from ladder.tournaments.models import (
    Entrant,
    Refusal,
    Regular,
    Series,
    SeriesState,
    Tournament,
)

ABSENCES_TO_LAPSE = 3


def join(tx: Transaction, series_id: int, player_id: int) -> int:
    """Signs them up for the coming tournament too, and returns its id."""
    coming = queries.coming(tx.session, series_id)
    if coming is None:
        series = tx.session.get(Series, series_id)
        is_paused = series and series.state is SeriesState.PAUSED
        raise RefusedError(Refusal.PAUSED if is_paused else Refusal.GONE)
    entries.sign_up(tx, coming.id, player_id)
    if tx.session.get(Regular, (series_id, player_id)) is None:
        tx.insert(Regular(series_id=series_id, player_id=player_id, since=tx.now))
    return coming.id


def leave(tx: Transaction, series_id: int, player_id: int) -> int | None:
    """The sign-up for the coming tournament stays. Returns that one's id, if there is one."""
    if regular := tx.session.get(Regular, (series_id, player_id)):
        tx.session.delete(regular)
    coming = queries.coming(tx.session, series_id)
    return coming.id if coming else None


def leave_group(tx: Transaction, group_id: int, player_id: int) -> None:
    in_group = col(Regular.series_id).in_(select(Series.id).where(Series.group_id == group_id))
    tx.session.exec(delete(Regular).where(in_group, col(Regular.player_id) == player_id))


def forget(tx: Transaction, player_id: int) -> None:
    tx.session.exec(delete(Regular).where(col(Regular.player_id) == player_id))


def disband(tx: Transaction, series_id: int) -> None:
    tx.session.exec(delete(Regular).where(col(Regular.series_id) == series_id))


def enrol(tx: Transaction, tournament: Tournament) -> None:
    """In a new tournament, those of longest standing first, for as many as its format takes."""
    rows = select(Regular.player_id).join(Player).where(Regular.series_id == tournament.series_id)
    if tournament.group_id is None:
        rows = rows.where(NOT_BANNED)
    else:
        at_the_start = col(Bar.until).is_(None) | (col(Bar.until) > tournament.starts_at)
        barred = bars.barred_from(tournament.group_id).where(at_the_start)
        rows = rows.where(col(Regular.player_id).not_in(barred))
    in_order = rows.order_by(col(Regular.since), col(Regular.player_id))
    player_ids = tx.session.exec(in_order.limit(tournament.plan().most_entrants)).all()
    tx.session.add_all(Entrant(tournament_id=tournament.id, player_id=each) for each in player_ids)
    movements.announce(tx, player_ids)
    notify.redraw(tx, tournament)


def take_attendance(
    tx: Transaction, tournament: Tournament, signed_up: Sequence[Entrant]
) -> list[int]:
    """Whoever keeps ignoring the call to tap Ready is told that it ends. Returns their ids."""
    came = {entrant.player_id: entrant.ready for entrant in signed_up}
    lapsed = []
    for regular in _among(tx.session, tournament, came):
        regular.absences = 0 if came[regular.player_id] else regular.absences + 1
        if regular.absences >= ABSENCES_TO_LAPSE:
            tx.session.delete(regular)
            lapsed.append(regular.player_id)
    notify.players(tx, tournament, notify.NoticeKind.LAPSED, {each: {} for each in lapsed})
    return lapsed


def _among(
    session: Session, tournament: Tournament, player_ids: Collection[int]
) -> Sequence[Regular]:
    rows = select(Regular).where(Regular.series_id == tournament.series_id)
    return session.exec(rows.where(col(Regular.player_id).in_(player_ids))).all()
