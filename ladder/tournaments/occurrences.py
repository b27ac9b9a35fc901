"""A tournament before its start: planned, announced, checked in for, moved or called off."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, delete

from ladder import notices
from ladder.clocks.countdown import Countdown
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries, regulars
from ladder.tournaments.arena.versus import sides
from ladder.tournaments.models import Entrant, Phase, Series, SeriesState, Tournament, plan_columns
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.schedule.parser import restore
from ladder.tournaments.schedule.recurrence import Once, free_starts

CHECK_IN = timedelta(minutes=10)
LATEST_START = timedelta(minutes=30)
TOO_FEW_TO_PAUSE = 3
_ANNOUNCED_AHEAD = timedelta(days=1)
_LEAGUE_ANNOUNCED_AHEAD = timedelta(days=3)
_UNNOTICED_DELAY = timedelta(minutes=1)
# Calls take a moment to go out, and that should not move a start from its round time.
_SHARE_OF_TIME_PROMISED = 0.9


def free_start(session: Session, series: Series, after: datetime) -> datetime | None:
    """The series' first start after `after` that has not been played or skipped already.

    A league that recurs has its dates moved on to that start.
    """
    spent = queries.spent_starts(session, series.id)
    rule, zone = restore(series.schedule), ZoneInfo(series.time_zone)
    while not (starts := free_starts(rule, zone, after, 1, spent)):
        league = series.league
        if not (league and league.recurs and league.last_day and isinstance(rule, Once)):
            return None
        later = league.until_next(rule.day)
        rule = Once(rule.day + later, rule.at)
        series.schedule, series.last_day = str(rule), league.last_day + later
    return starts[0]


def create(tx: Transaction, series: Series, start: datetime) -> Tournament:
    columns = series.planned_columns()
    tournament = tx.insert(
        Tournament(series_id=series.id, starts_at=start, time_zone=series.time_zone, **columns)
    )
    regulars.enrol(tx, tournament)
    return tournament


def plan_successor(tx: Transaction, previous: Tournament) -> Tournament | None:
    if previous.series_id is None:
        return None
    series = tx.session.get_one(Series, previous.series_id)
    start = free_start(tx.session, series, max(previous.starts_at, tx.now - LATEST_START))
    if start is None or series.is_over_by(start):
        series.state = SeriesState.ENDED
        regulars.disband(tx, series.id)
        return None
    successor = create(tx, series, start)
    # A daily series is announced in the morning, not while the last one is being played.
    ahead = _LEAGUE_ANNOUNCED_AHEAD if successor.league else _ANNOUNCED_AHEAD
    successor.wake_at = start - min(ahead, (start - previous.starts_at) / 2)
    notify.redraw(tx, successor)
    return successor


def announce(tx: Transaction, tournament: Tournament) -> None:
    if tournament.group_id is None and tournament.phase is Phase.PLANNED:
        tournament.invite_at = tx.now
    check_in = timedelta(0) if tournament.league else CHECK_IN
    tournament.phase, tournament.wake_at = Phase.ANNOUNCED, tournament.starts_at - check_in
    tournament.step = tournament.time_to_tap = tournament.held_since = None
    tournament.on_show = tournament.group_id is not None
    notify.redraw(tx, tournament)


def publish(tx: Transaction, tournament: Tournament) -> None:
    """Announce what an organiser has just scheduled. Short notice does not delay the start."""
    announce(tx, tournament)
    if tournament.starts_at - tx.now <= CHECK_IN and not tournament.league:
        _ask_for_ready(tx, tournament, tournament.starts_at)


def move(tx: Transaction, tournament: Tournament, start: datetime) -> None:
    was, tournament.starts_at = tournament.starts_at, start
    facts_of = {}
    for entrant in queries.entrants(tx.session, tournament.id):
        facts_of[entrant.player_id] = {
            "start": start.isoformat(),
            "was": was.isoformat(),
            "was_ready": entrant.ready,
        }
        entrant.ready = False
    notify.players(tx, tournament, NoticeKind.MOVED, facts_of)
    publish(tx, tournament)


def tell_of_new_plan(tx: Transaction, tournament: Tournament) -> None:
    signed_up = [entrant.player_id for entrant in queries.entrants(tx.session, tournament.id)]
    last_day = tournament.last_day
    facts = plan_columns(tournament.plan()) | {"last_day": last_day and last_day.isoformat()}
    notify.players(tx, tournament, NoticeKind.CHANGED, dict.fromkeys(signed_up, facts))


def open_check_in(tx: Transaction, tournament: Tournament) -> None:
    """If downtime has made this late, the start waits until players have had their time."""
    is_late = tx.now + CHECK_IN - tournament.starts_at > _UNNOTICED_DELAY
    _ask_for_ready(tx, tournament, tx.now + CHECK_IN if is_late else tournament.starts_at)


def wait_for_calls(tx: Transaction, tournament: Tournament) -> None:
    """The start moves if the calls to tap Ready took long to go out."""
    time_to_tap, step = tournament.time_to_tap, tournament.step
    assert time_to_tap
    assert step
    is_owed = tournament.owes_group_call or notices.is_any_owed(
        tx.session, NoticeKind.REMINDER, "tournament", tournament.id
    )
    if is_owed and tx.now - tournament.starts_at < LATEST_START:
        tournament.time_to_tap = time_to_tap.stopped(tx.now)
        if step.has_run_out(tx.now):
            tournament.step_at(tx.now + tournament.LOOK_AGAIN, tx.now)
        return
    fair_start, tournament.time_to_tap = time_to_tap.started(tx.now).ends_at, None
    if fair_start - step.ends_at > _UNNOTICED_DELAY:
        _ask_for_ready(tx, tournament, fair_start, NoticeKind.DELAYED)
    elif fair_start > step.ends_at:
        tournament.step_at(fair_start, tx.now)
        notify.redraw(tx, tournament)


def delay_start(tx: Transaction, tournament: Tournament, lost: timedelta) -> None:
    """The check-in has its lost time back. If that is much, people are called again."""
    assert tournament.step
    start = tournament.step.ends_at
    has_missed_start = lost > max(start - tx.now, _UNNOTICED_DELAY)
    if has_missed_start and tx.now - tournament.starts_at > LATEST_START:
        call_off(tx, tournament, Phase.MISSED)
    elif lost > _UNNOTICED_DELAY:
        _ask_for_ready(tx, tournament, max(start, tx.now + min(lost, CHECK_IN)))
    elif start < tournament.starts_at and tournament.series_id:  # the system clock was set back
        tournament.step_at(tournament.starts_at, tx.now)
    else:
        tournament.starts_at = min(tournament.starts_at, start)


def note_turnout(tx: Transaction, tournament: Tournament, *, is_enough: bool) -> None:
    """Without enough players it is called off, and after a few such the series pauses itself."""
    counts = tournament.series_id and not tournament.was_postponed
    series = tx.session.get(Series, tournament.series_id) if counts else None
    if series:
        series.too_few_in_a_row = 0 if is_enough else series.too_few_in_a_row + 1
    if is_enough:
        return
    if series and series.too_few_in_a_row >= TOO_FEW_TO_PAUSE:
        series.state = SeriesState.PAUSED
        call_off(tx, tournament, Phase.TOO_FEW_AGAIN)
    else:
        call_off(tx, tournament, Phase.TOO_FEW)


def call_off(tx: Transaction, tournament: Tournament, reason: Phase) -> None:
    tournament.phase = reason
    unforeseen = reason in (Phase.TOO_FEW, Phase.TOO_FEW_AGAIN, Phase.MISSED, Phase.RIVAL_OUT)
    tournament.on_show |= unforeseen and tournament.group_id is not None
    notify.redraw(tx, tournament, loud=unforeseen)
    frees_its_start = reason in (Phase.PAUSED, Phase.CUT_OFF, Phase.CANCELLED)
    if not frees_its_start and reason is not Phase.TOO_FEW_AGAIN:
        plan_successor(tx, tournament)
    signed_up = queries.entrants(tx.session, tournament.id)
    facts_of = {entrant.player_id: {"reason": reason} for entrant in signed_up}
    notify.players(
        tx, tournament, NoticeKind.CALLED_OFF, notify.with_next(tx, tournament, facts_of)
    )
    if frees_its_start:  # only now, so that the series' regulars are offered a way to stop
        tournament.series_id = None
    tx.session.exec(delete(Entrant).where(col(Entrant.tournament_id) == tournament.id))
    if rival := sides.coming_rival(tx.session, tournament):
        call_off(tx, rival, Phase.RIVAL_OUT)


def _ask_for_ready(
    tx: Transaction, tournament: Tournament, start: datetime, kind: NoticeKind = NoticeKind.REMINDER
) -> None:
    tournament.phase = Phase.CHECK_IN
    tournament.step_at(start, tx.now)
    if kind is NoticeKind.REMINDER:
        least = _SHARE_OF_TIME_PROMISED * min(start - tx.now, CHECK_IN)
        tournament.time_to_tap = Countdown.waiting(least, tx.now)
        tournament.owes_group_call = tournament.on_show
    facts_of = {
        entrant.player_id: {"start": start.isoformat(), "ready": entrant.ready}
        for entrant in queries.entrants(tx.session, tournament.id)
    }
    notify.players(tx, tournament, kind, facts_of)
    notify.redraw(tx, tournament, loud=kind is NoticeKind.REMINDER)
