"""Signing up, saying Ready, and withdrawing."""

from sqlalchemy import func
from sqlmodel import select

from ladder.matches import queries as matches
from ladder.players import Player
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries
from ladder.tournaments.models import Entrant, Phase, Refusal, Tournament


def sign_up(tx: Transaction, tournament_id: int, player_id: int) -> None:
    """Once play has begun, this is joining late, and the player is paired in the next round."""
    _enter(tx, queries.tournament(tx.session, tournament_id), player_id)


def confirm(tx: Transaction, tournament_id: int, player_id: int) -> None:
    """Ready: it signs up too."""
    tournament = queries.tournament(tx.session, tournament_id)
    if tournament.phase in (Phase.PLANNED, Phase.ANNOUNCED):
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
    notify.redraw(tx, tournament)
    if tournament.phase.is_coming:
        tx.session.delete(entrant)
        return None
    if tournament.phase is not Phase.RUNNING:
        raise RefusedError(Refusal.GONE)
    entrant.withdrawn = True
    return _match_in_hand(tx, tournament, entrant)


def _match_in_hand(tx: Transaction, tournament: Tournament, entrant: Entrant) -> int | None:
    for pairing in queries.undecided(tx.session, tournament):
        if pairing.match_id and entrant.seed in pairing.seats():
            match = matches.view(tx.session, pairing.match_id)
            seat = match.seat_of(entrant.player_id)
            if seat and match.is_playing(seat):
                return match.id
    return None


def _enter(tx: Transaction, tournament: Tournament, player_id: int) -> Entrant:
    is_running = tournament.phase is Phase.RUNNING
    if not is_running and not tournament.phase.is_coming:
        raise RefusedError(Refusal.GONE)
    if tournament.group_id is None and tx.session.get_one(Player, player_id).banned:
        raise RefusedError(Refusal.BANNED)
    notify.redraw(tx, tournament)
    if entrant := queries.entrant(tx.session, tournament.id, player_id):
        if entrant.withdrawn:
            raise RefusedError(Refusal.CANNOT_RETURN)
        return entrant
    form = tournament.plan().format
    if is_running and not form.admits_late(tournament.starters, tournament.round):
        raise RefusedError(Refusal.TOO_LATE)
    count = select(func.count()).select_from(Entrant).where(Entrant.tournament_id == tournament.id)
    entered = tx.session.exec(count).one()
    if entered >= form.most_entrants:
        raise RefusedError(Refusal.FULL, n=form.most_entrants)
    entrant = Entrant(tournament_id=tournament.id, player_id=player_id)
    if is_running:
        entrant.ready, entrant.seed = True, entered + 1
    return tx.insert(entrant)
