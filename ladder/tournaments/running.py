"""The steps that a tournament takes by itself, from its announcement to its champion."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlmodel import Session, col, select

from ladder import groups
from ladder.matches import lobby
from ladder.matches.models import Kind
from ladder.players import Player
from ladder.ratings import elo, ladders, stored
from ladder.refusal import RefusedError
from ladder.seasons import points
from ladder.storage.database import Transaction
from ladder.tournaments import notify, occurrences, queries, regulars, results, series, spare_seat
from ladder.tournaments.formats.format import Format, Progress, Seats, early_end
from ladder.tournaments.models import Pairing, Phase, Refusal, Tournament, stored_seeds
from ladder.tournaments.notify import NoticeKind

FEWEST_ENTRANTS = 2
# Other people's moves wait for the database, so a big round is dealt a few tables at a time.
_TABLES_AT_A_TIME = 4


@dataclass(frozen=True)
class RoundToPair:
    """Work to be done outside any transaction, and handed to `seat_round`."""

    format: Format
    progress: Progress

    def pair(self) -> list[Seats]:
        return self.format.pair(self.progress)


def wake(tx: Transaction, tournament_id: int, serves: Callable[[int], bool]) -> RoundToPair | None:
    """Take the one step that is due. Another may be due straight after it."""
    tournament = tx.session.get_one(Tournament, tournament_id)
    if tournament.wake_at is None or tournament.wake_at > tx.now:
        return None
    if tournament.phase.is_coming:
        _prepare(tx, tournament, serves)
    elif undecided := queries.undecided(tx.session, tournament):
        undealt = [pairing for pairing in undecided if pairing.match_id is None]
        for pairing in undealt[:_TABLES_AT_A_TIME]:
            _deal(tx, tournament, pairing)
        tournament.wake_at = tx.now if len(undealt) > _TABLES_AT_A_TIME else None
        results.close_round_if_decided(tx, tournament)
    else:
        return RoundToPair(tournament.plan().format, _progress(tx.session, tournament))
    return None


def has_tables_to_deal(session: Session, tournament_id: int) -> bool:
    tournament = session.get_one(Tournament, tournament_id)
    undecided = queries.undecided(session, tournament) if tournament.phase is Phase.RUNNING else ()
    return any(pairing.match_id is None for pairing in undecided)


def seat_round(tx: Transaction, tournament_id: int, paired: Progress, tables: list[Seats]) -> None:
    """Store a round's tables, or crown the champion if there are none.

    If someone joined or withdrew during the pairing, the round stays due and is paired again.
    """
    tournament = tx.session.get_one(Tournament, tournament_id)
    notify.redraw(tx, tournament)
    if tournament.phase is not Phase.RUNNING or _progress(tx.session, tournament) != paired:
        return
    if not tables:
        _finish(tx, tournament, paired)
        return
    tournament.round += 1
    tx.session.add_all(
        Pairing(
            tournament_id=tournament.id,
            round=tournament.round,
            number=number,
            seeds=stored_seeds(seats),
        )
        for number, seats in enumerate(tables)
    )


def call_off(tx: Transaction, tournament_id: int) -> None:
    """No more rounds and no champion. Games in hand go on, so that nobody escapes a loss by it."""
    tournament = queries.tournament(tx.session, tournament_id)
    if tournament.phase.is_coming and tournament.series_id is None:
        occurrences.call_off(tx, tournament, Phase.CANCELLED)
        return
    if tournament.phase is not Phase.RUNNING:
        raise RefusedError(Refusal.GONE)
    tournament.phase, tournament.wake_at = Phase.CANCELLED, None
    still_in = [row for row in queries.entrants(tx.session, tournament_id) if not row.withdrawn]
    facts_of = {row.player_id: {"reason": tournament.phase} for row in still_in}
    notify.players(tx, tournament, NoticeKind.CALLED_OFF, facts_of)
    notify.redraw(tx, tournament, loud=True)


def mark_final_message_sent(tx: Transaction, tournament_id: int) -> None:
    tx.session.get_one(Tournament, tournament_id).on_show = False


def _progress(session: Session, tournament: Tournament) -> Progress:
    return queries.progress(session, tournament, queries.rounds(session, tournament.id))


def _prepare(tx: Transaction, tournament: Tournament, serves: Callable[[int], bool]) -> None:
    group = groups.info(tx.session, tournament.group_id) if tournament.group_id else None
    is_cut_off = group and not (group.has_bot and group.chat_id and serves(group.chat_id))
    is_checking_in = tournament.phase is Phase.CHECK_IN
    # A check-in that downtime made late has been promised its start.
    promised = tournament.wake_at if is_checking_in and tournament.wake_at else tournament.starts_at
    if is_cut_off and tournament.series_id:
        series.pause(tx, tournament.series_id, Phase.CUT_OFF)
    elif is_cut_off:
        occurrences.call_off(tx, tournament, Phase.CUT_OFF)
    elif tx.now - promised > occurrences.LATEST_START:
        occurrences.call_off(tx, tournament, Phase.MISSED)
    elif is_checking_in:
        _start(tx, tournament)
    elif tournament.phase is Phase.ANNOUNCED:
        occurrences.open_check_in(tx, tournament)
    else:
        occurrences.announce(tx, tournament)


def _start(tx: Transaction, tournament: Tournament) -> None:
    signed_up = queries.entrants(tx.session, tournament.id)
    ready_ids = [entrant.player_id for entrant in signed_up if entrant.ready]
    known = select(Player.id).where(col(Player.id).in_(ready_ids), col(Player.name).is_not(None))
    present = set(tx.session.exec(known))
    regulars.take_attendance(tx, tournament, signed_up)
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
    form = tournament.plan().format
    ways_in = {
        "may_join": form.admits_late(len(starters), 1),
        "spare_seat": spare_seat.table_for_one_more(tournament.system, len(starters)) is not None,
    }
    left_out = [entrant for entrant in signed_up if entrant.player_id not in present]
    facts_of = {entrant.player_id: ways_in for entrant in left_out}
    notify.players(tx, tournament, NoticeKind.LEFT_OUT, facts_of)
    for entrant in left_out:
        tx.session.delete(entrant)
    notify.redraw(tx, tournament)
    occurrences.plan_successor(tx, tournament)


def _deal(tx: Transaction, tournament: Tournament, pairing: Pairing) -> None:
    present = [row for row in queries.seated_at(tx.session, pairing) if not row.withdrawn]
    if len(present) < 2:
        results.record_no_game(tx, tournament, pairing, present)
        return
    plan = tournament.plan()
    is_last_round = tournament.round == plan.format.round_count(tournament.starters)
    setup = lobby.Setup(
        kind=Kind.TOURNAMENT,
        rules=plan.rules,
        turn_seconds=plan.turn_seconds,
        rated=True,
        group_id=tournament.group_id,
        thread_id=tournament.thread_id,
        has_board=bool(tournament.group_id) and is_last_round and plan.format.knocks_out,
        best_of=plan.best_of,
        cap_seconds=plan.cap_minutes * 60,
    )
    pairing.match_id = lobby.deal_at_once(tx, setup, [row.player_id for row in present]).id


def _finish(tx: Transaction, tournament: Tournament, progress: Progress) -> None:
    standings = tournament.plan().format.standings(progress)
    player_ids = {row.seed: row.player_id for row in queries.entrants(tx.session, tournament.id)}
    tournament.phase, tournament.wake_at = Phase.FINISHED, None
    champion = None
    if not standings[0].out:
        tournament.champion_id = player_ids[standings[0].seed]
        champion = tx.session.get_one(Player, tournament.champion_id)
        placed = [None if each.withdrawn else player_ids[each.seed] for each in standings]
        points.award_tournament(
            tx, tournament.id, tournament.group_id, tournament.thread_id, placed
        )
    planned = tournament.system.as_format.round_count(tournament.starters)
    for_all = {
        "entrants": len(standings),
        "crowned": champion is not None,
        "champion": champion.name if champion else None,
        "early_end": early_end(standings, tournament.round, planned),
    }
    below_by = [None, *(standing.above_next_by for standing in standings)]
    facts_of = {
        player_ids[standing.seed]: {
            "place": index + 1,
            "below_by": below_by[index],
            "above_by": standing.above_next_by,
            **for_all,
        }
        for index, standing in enumerate(standings)
        if not standing.withdrawn
    }
    notify.players(tx, tournament, NoticeKind.OVER, notify.with_next(tx, tournament, facts_of))
    notify.redraw(tx, tournament, loud=True)
