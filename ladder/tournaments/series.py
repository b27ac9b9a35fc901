"""What organisers do to a series. Who is one is for the caller to check."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlmodel import Session, col, select

from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import notify, occurrences, queries, regulars
from ladder.tournaments.models import Draft, Phase, Refusal, Series, SeriesState

SERIES_PER_GROUP = 10


def load(session: Session, series_id: int) -> Series:
    series = session.get(Series, series_id)
    if series is None or series.state is SeriesState.ENDED:
        raise RefusedError(Refusal.GONE)
    return series


def of_group(session: Session, group_id: int | None) -> Sequence[Series]:
    """Active and paused ones; the public ones for None."""
    rows = select(Series).where(Series.group_id == group_id, Series.state != SeriesState.ENDED)
    return session.exec(rows.order_by(col(Series.id))).all()


def require_room(session: Session, group_id: int | None) -> None:
    if len(of_group(session, group_id)) >= SERIES_PER_GROUP:
        raise RefusedError(Refusal.TOO_MANY_SERIES, n=SERIES_PER_GROUP)


def adopt(tx: Transaction, draft: Draft) -> int:
    """Make a complete draft a new series, or the new form of the one that it edits."""
    columns = draft.planned_columns()
    columns.update(schedule=draft.schedule, time_zone=draft.time_zone)
    if draft.series_id is None:
        require_room(tx.session, draft.group_id)
        series = tx.insert(Series(**columns))
        _launch(tx, series)
        return series.id
    series = load(tx.session, draft.series_id)
    is_rescheduled = (series.schedule, series.time_zone) != (draft.schedule, draft.time_zone)
    series.sqlmodel_update(columns)
    if is_rescheduled:
        series.too_few_in_a_row = 0
    if coming := queries.coming(tx.session, series.id):
        most = series.plan().most_entrants
        if queries.entrant_count(tx.session, coming.id) > most:
            raise RefusedError(Refusal.TOO_MANY_SIGNED_UP, n=most)
        is_replanned = replace(coming.plan(), name=series.name) != series.plan()
        coming.sqlmodel_update(series.planned_columns() | {"time_zone": series.time_zone})
        notify.redraw(tx, coming)
        if is_replanned:
            occurrences.tell_of_new_plan(tx, coming)
        must_move = is_rescheduled or series.is_over_by(coming.starts_at)
        if must_move and (start := _next_start(tx, series)) != coming.starts_at:
            occurrences.move(tx, coming, start)
    return series.id


def skip(tx: Transaction, tournament_id: int) -> None:
    """Names the occurrence and not the series, so that a press that arrives twice skips one."""
    tournament = queries.tournament(tx.session, tournament_id)
    if tournament.phase.is_coming:
        occurrences.call_off(tx, tournament, Phase.SKIPPED)
    elif tournament.phase is not Phase.SKIPPED:
        raise RefusedError(Refusal.TOO_LATE if tournament.phase is Phase.RUNNING else Refusal.GONE)


def pause(tx: Transaction, series_id: int, reason: Phase = Phase.PAUSED) -> None:
    _halt(tx, load(tx.session, series_id), SeriesState.PAUSED, reason)


def delete(tx: Transaction, series_id: int) -> None:
    """A tournament under way is played to its end, and past champions stay."""
    _halt(tx, load(tx.session, series_id), SeriesState.ENDED, Phase.CANCELLED)
    regulars.disband(tx, series_id)


def resume(tx: Transaction, series_id: int) -> None:
    series = load(tx.session, series_id)
    if series.state is SeriesState.PAUSED:
        series.state, series.too_few_in_a_row = SeriesState.ACTIVE, 0
        _launch(tx, series)


def _halt(tx: Transaction, series: Series, state: SeriesState, reason: Phase) -> None:
    series.state = state
    if coming := queries.coming(tx.session, series.id):
        occurrences.call_off(tx, coming, reason)


def _launch(tx: Transaction, series: Series) -> None:
    occurrences.publish(tx, occurrences.create(tx, series, _next_start(tx, series)))


def _next_start(tx: Transaction, series: Series) -> datetime:
    start = occurrences.free_start(tx.session, series, tx.now)
    if start is None or series.is_over_by(start):
        raise RefusedError(Refusal.TIME_HAS_PASSED)
    return start
