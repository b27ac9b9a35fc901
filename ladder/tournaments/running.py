"""The runner of the formats that have rounds: it pairs and deals one after another."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session

from ladder.matches import adjournment, lobby
from ladder.matches import queries as matches
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import crowning, notify, queries, results, spare_seat
from ladder.tournaments.formats.format import Format, Progress, Seats, early_end
from ladder.tournaments.models import Entrant, Pairing, Phase, Refusal, Tournament, stored_seeds
from ladder.tournaments.plan import TABLES_AT_A_TIME


@dataclass(frozen=True)
class RoundToPair:
    """Work to be done outside any transaction, and handed to `seat_round`."""

    format: Format
    progress: Progress

    def pair(self) -> list[Seats]:
        return self.format.pair(self.progress)


def begin(tx: Transaction, tournament: Tournament, starters: Sequence[Entrant]) -> dict[str, bool]:
    system = tournament.system
    return {
        "may_join": system.as_format.admits_late(len(starters), 1),
        "spare_seat": spare_seat.table_for_one_more(system, len(starters)) is not None,
    }


def has_tables_to_deal(session: Session, tournament: Tournament) -> bool:
    return any(pairing.match_id is None for pairing in queries.undecided(session, tournament))


def step(tx: Transaction, tournament: Tournament) -> RoundToPair | None:
    undecided = queries.undecided(tx.session, tournament)
    if not undecided:
        return RoundToPair(tournament.plan().format, _progress(tx.session, tournament))
    undealt = [pairing for pairing in undecided if pairing.match_id is None]
    for pairing in undealt[:TABLES_AT_A_TIME]:
        _deal(tx, tournament, pairing)
    if len(undealt) > TABLES_AT_A_TIME:
        tournament.step_now(tx.now)
    else:
        tournament.step, tournament.deals_adjourned = None, False
    results.close_round_if_decided(tx, tournament)
    return None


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


def admits_late(tournament: Tournament) -> bool:
    form = tournament.format
    return tournament.phase is Phase.RUNNING and form.admits_late(
        tournament.starters, tournament.round
    )


def make_room(tx: Transaction, tournament: Tournament) -> None:
    if not (admits_late(tournament) or spare_seat.take(tx, tournament)):
        raise RefusedError(Refusal.TOO_LATE)


def let_in(tx: Transaction, tournament: Tournament, entrant: Entrant) -> None:
    entrant.ready = True


def has_game_left(session: Session, tournament: Tournament, entrant: Entrant) -> bool:
    if _table_in_hand(session, tournament, entrant):
        return True
    withdrawn = queries.withdrawn_seeds(session, tournament.id)
    rounds = queries.rounds(session, tournament.id)
    position = queries.position(entrant.seed, tournament.starters, withdrawn, rounds)
    return tournament.format.plays_again(entrant.seed, position)


def match_in_hand(session: Session, tournament: Tournament, entrant: Entrant) -> int | None:
    pairing = _table_in_hand(session, tournament, entrant)
    return pairing.match_id if pairing else None


def _table_in_hand(session: Session, tournament: Tournament, entrant: Entrant) -> Pairing | None:
    """Theirs in this round, if it is yet to be dealt or they still hold cards at it."""
    for pairing in queries.undecided(session, tournament):
        if entrant.seed in pairing.seats() and len(pairing.seats()) > 1:
            if pairing.match_id is None:
                return pairing
            match = matches.view(session, pairing.match_id)
            seat = match.seat_of(entrant.player_id)
            return pairing if seat and match.is_playing(seat) else None
    return None


def _progress(session: Session, tournament: Tournament) -> Progress:
    return queries.progress(session, tournament, queries.rounds(session, tournament.id))


def _deal(tx: Transaction, tournament: Tournament, pairing: Pairing) -> None:
    present = [row for row in queries.seated_at(tx.session, pairing) if not row.withdrawn]
    if len(present) < 2:
        results.record_no_game(tx, tournament, pairing, present)
        return
    plan = tournament.plan()
    is_last_round = tournament.round == plan.format.round_count(tournament.starters)
    has_board = bool(tournament.group_id) and is_last_round and plan.format.knocks_out
    setup = tournament.setup(has_board=has_board)
    pairing.match_id = lobby.deal_at_once(tx, setup, [row.player_id for row in present]).id
    if tournament.deals_adjourned:
        adjournment.adjourn(tx, [pairing.match_id])


def _finish(tx: Transaction, tournament: Tournament, progress: Progress) -> None:
    form = tournament.format
    standings, planned = form.standings(progress), form.round_count(tournament.starters)
    why_early = early_end(standings, tournament.round, planned)
    crowning.crown(
        tx, tournament, standings, queries.match_ids(tx.session, tournament.id), why_early
    )
