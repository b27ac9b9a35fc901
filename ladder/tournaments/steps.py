"""The steps that any tournament takes by itself. From its start on they are its runner's."""

from collections.abc import Callable

from sqlmodel import Session, col, select

from ladder import groups
from ladder.players import Player
from ladder.ratings import elo, ladders, stored
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import holds, notify, occurrences, queries, regulars, runners, series
from ladder.tournaments.arena.versus import running as versus
from ladder.tournaments.arena.versus import sides
from ladder.tournaments.league import queries as leagues
from ladder.tournaments.models import Phase, Refusal, Tournament
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import System
from ladder.tournaments.running import RoundToPair

FEWEST_ENTRANTS = 2


def wake(tx: Transaction, tournament_id: int, serves: Callable[[int], bool]) -> RoundToPair | None:
    """Take the one step that is due. Another may be due straight after it."""
    tournament = tx.session.get_one(Tournament, tournament_id)
    if tournament.wake_at is None or tournament.wake_at > tx.now:
        return None
    if holds.hold_if_due(tx, tournament):
        return None
    if tournament.phase.is_coming:
        _prepare(tx, tournament, serves)
        return None
    return runners.of(tournament).step(tx, tournament)


def has_tables_to_deal(session: Session, tournament_id: int) -> bool:
    tournament = session.get_one(Tournament, tournament_id)
    is_running = tournament.phase is Phase.RUNNING
    return is_running and runners.of(tournament).has_tables_to_deal(session, tournament)


def call_off(tx: Transaction, tournament_id: int) -> None:
    """No more deals and no champion. Games in hand go on, so that nobody escapes a loss by it."""
    tournament = queries.tournament(tx.session, tournament_id)
    if tournament.phase.is_coming and tournament.series_id is None:
        occurrences.call_off(tx, tournament, Phase.CANCELLED)
        return
    if tournament.phase is not Phase.RUNNING:
        raise RefusedError(Refusal.GONE)
    if tournament.system is System.VERSUS:
        versus.concede(tx, tournament)
        return
    tournament.phase = Phase.CANCELLED
    still_in = [row for row in queries.entrants(tx.session, tournament_id) if not row.withdrawn]
    facts_of = {row.player_id: {"reason": tournament.phase, "had_begun": True} for row in still_in}
    notify.players(tx, tournament, NoticeKind.CALLED_OFF, facts_of)
    notify.redraw(tx, tournament, loud=True)


def mark_group_called(tx: Transaction, tournament_id: int) -> None:
    tx.session.get_one(Tournament, tournament_id).owes_group_call = False


def mark_final_message_sent(tx: Transaction, tournament_id: int) -> None:
    tx.session.get_one(Tournament, tournament_id).on_show = False


def _prepare(tx: Transaction, tournament: Tournament, serves: Callable[[int], bool]) -> None:
    group = groups.info(tx.session, tournament.group_id) if tournament.group_id else None
    is_cut_off = group and not (group.has_bot and group.chat_id and serves(group.chat_id))
    if is_cut_off and tournament.series_id:
        series.pause(tx, tournament.series_id, Phase.CUT_OFF)
    elif is_cut_off:
        occurrences.call_off(tx, tournament, Phase.CUT_OFF)
    elif tournament.league and tournament.phase is Phase.PLANNED:
        occurrences.announce(tx, tournament)
    elif tournament.league:  # it has no check-in, and no delay calls it off
        _start(tx, tournament)
    elif tournament.time_to_tap:
        occurrences.wait_for_calls(tx, tournament)
    elif tournament.phase is Phase.CHECK_IN:
        for each in sides.starting_together(tx, tournament):
            _start(tx, each)
    elif tx.now - tournament.starts_at > occurrences.LATEST_START:
        occurrences.call_off(tx, tournament, Phase.MISSED)
    elif tournament.phase is Phase.ANNOUNCED:
        occurrences.open_check_in(tx, tournament)
    else:
        occurrences.announce(tx, tournament)


def _start(tx: Transaction, tournament: Tournament) -> None:
    signed_up = queries.entrants(tx.session, tournament.id)
    if tournament.league:  # everybody plays, and a regular's attendance is that of the last one
        absent = leagues.absent_last_time(tx.session, tournament)
        for entrant in signed_up:
            entrant.ready = entrant.player_id not in absent
    ready_ids = [entrant.player_id for entrant in signed_up if entrant.ready or tournament.league]
    known = select(Player.id).where(col(Player.id).in_(ready_ids), col(Player.name).is_not(None))
    present = set(tx.session.exec(known))
    lapsed = [] if tournament.was_postponed else regulars.take_attendance(tx, tournament, signed_up)
    occurrences.note_turnout(tx, tournament, is_enough=len(present) >= FEWEST_ENTRANTS)
    if tournament.phase.is_called_off:
        return
    group_id = tournament.group_id
    ladder = ladders.of_group(group_id) if group_id else ladders.of_variant(tournament.variant)
    ratings = dict.fromkeys(present, elo.START) | {
        player_id: figures.rating
        for player_id, figures in stored.load(tx.session, ladder, present).items()
    }
    starters = [entrant for entrant in signed_up if entrant.player_id in present]
    starters.sort(key=lambda entrant: -ratings[entrant.player_id])
    for seed, entrant in enumerate(starters, start=1):
        entrant.seed = seed
    tournament.phase, tournament.starters = Phase.RUNNING, len(starters)
    ways_in = runners.of(tournament).begin(tx, tournament, starters)
    left_out = [entrant for entrant in signed_up if entrant.player_id not in present]
    facts_of = {each.player_id: ways_in for each in left_out if each.player_id not in lapsed}
    notify.players(tx, tournament, NoticeKind.LEFT_OUT, facts_of)
    for entrant in left_out:
        tx.session.delete(entrant)
    notify.redraw(tx, tournament)
    occurrences.plan_successor(tx, tournament)
