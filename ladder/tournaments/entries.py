"""Signing up, saying Ready, and withdrawing."""

from sqlmodel import Session

from ladder import bars, deal_stop, movements
from ladder.players import Player
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries, runners
from ladder.tournaments.arena.versus import sides
from ladder.tournaments.league import fixtures
from ladder.tournaments.models import Entrant, Phase, Refusal, Tournament


def sign_up(tx: Transaction, tournament_id: int, player_id: int) -> None:
    """Once play has begun, this is joining late, or coming back to an arena."""
    _enter(tx, queries.tournament(tx.session, tournament_id), player_id)


def confirm(tx: Transaction, tournament_id: int, player_id: int) -> None:
    """Ready: it signs up too."""
    tournament = queries.tournament(tx.session, tournament_id)
    if tournament.phase in (Phase.PLANNED, Phase.ANNOUNCED):
        if tournament.held_since:
            deal_stop.require_none(tx.session)
        raise RefusedError(Refusal.TOO_EARLY)
    _enter(tx, tournament, player_id).ready = True


def withdraw(tx: Transaction, tournament_id: int, player_id: int) -> int | None:
    """Before the start it is as if they had never come.

    After it, go through `ladder.withdrawals`, which resigns the match that this returns.
    """
    tournament = queries.tournament(tx.session, tournament_id)
    entrant = queries.entrant(tx.session, tournament_id, player_id)
    if entrant is None:
        raise RefusedError(Refusal.NOT_ENTERED)
    if tournament.phase.is_coming:
        tx.session.delete(entrant)
        notify.redraw(tx, tournament)
        return None
    if tournament.phase is not Phase.RUNNING:
        raise RefusedError(Refusal.GONE)
    if entrant.withdrawn:
        return None
    if not has_game_left(tx.session, tournament_id, player_id):
        raise RefusedError(Refusal.NO_GAME_LEFT)
    entrant.withdrawn = True
    if tournament.league:
        fixtures.concede(tx, tournament, entrant)
    notify.redraw(tx, tournament)
    return runners.of(tournament).match_in_hand(tx.session, tournament, entrant)


def admits_late(tournament: Tournament) -> bool:
    return runners.of(tournament).admits_late(tournament)


def has_game_left(session: Session, tournament_id: int, player_id: int) -> bool:
    """In a tournament under way. Only then does withdrawing cost a place."""
    tournament = queries.tournament(session, tournament_id)
    entrant = queries.entrant(session, tournament_id, player_id)
    if tournament.phase is not Phase.RUNNING or entrant is None or entrant.withdrawn:
        return False
    return runners.of(tournament).has_game_left(session, tournament, entrant)


def _enter(tx: Transaction, tournament: Tournament, player_id: int) -> Entrant:
    is_running = tournament.phase is Phase.RUNNING
    if not is_running and not tournament.phase.is_coming:
        raise RefusedError(Refusal.GONE)
    if tournament.group_id is None and tx.session.get_one(Player, player_id).banned:
        raise RefusedError(Refusal.BANNED)
    notify.redraw(tx, tournament)
    entrant = queries.entrant(tx.session, tournament.id, player_id)
    entrant = entrant or _add(tx, tournament, player_id)
    if entrant.withdrawn:
        raise RefusedError(Refusal.CANNOT_RETURN)
    if is_running:
        runners.of(tournament).let_in(tx, tournament, entrant)
    return entrant


def _add(tx: Transaction, tournament: Tournament, player_id: int) -> Entrant:
    bars.require_none(tx.session, tournament.group_id, player_id)
    sides.require_newcomer(tx.session, tournament, player_id)
    entered, most = (
        queries.entrant_count(tx.session, tournament.id),
        tournament.plan().most_entrants,
    )
    entrant = Entrant(tournament_id=tournament.id, player_id=player_id)
    if tournament.phase is Phase.RUNNING:
        runners.of(tournament).make_room(tx, tournament)
        entrant.seed = entered + 1
    if entered >= most:
        raise RefusedError(Refusal.FULL, n=most)
    movements.announce(tx, [player_id])
    return tx.insert(entrant)
