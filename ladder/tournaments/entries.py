"""Signing up, saying Ready, and withdrawing."""

from sqlmodel import Session

from ladder.matches import queries as matches
from ladder.players import Player
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries, spare_seat
from ladder.tournaments.models import Entrant, Pairing, Phase, Refusal, Tournament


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
    notify.redraw(tx, tournament)
    pairing = _table_in_hand(tx.session, tournament, entrant)
    return pairing.match_id if pairing else None


def admits_late(tournament: Tournament) -> bool:
    form = tournament.system.as_format
    return tournament.phase is Phase.RUNNING and form.admits_late(
        tournament.starters, tournament.round
    )


def has_game_left(session: Session, tournament_id: int, player_id: int) -> bool:
    """In a tournament under way. Only then does withdrawing cost a place."""
    tournament = queries.tournament(session, tournament_id)
    entrant = queries.entrant(session, tournament_id, player_id)
    if tournament.phase is not Phase.RUNNING or entrant is None or entrant.withdrawn:
        return False
    if _table_in_hand(session, tournament, entrant):
        return True
    withdrawn = queries.withdrawn_seeds(session, tournament_id)
    rounds = queries.rounds(session, tournament_id)
    position = queries.position(entrant.seed, tournament.starters, withdrawn, rounds)
    return tournament.system.as_format.plays_again(entrant.seed, position)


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
    if is_running and not (admits_late(tournament) or spare_seat.take(tx, tournament)):
        raise RefusedError(Refusal.TOO_LATE)
    entered = queries.entrant_count(tx.session, tournament.id)
    if entered >= form.most_entrants:
        raise RefusedError(Refusal.FULL, n=form.most_entrants)
    entrant = Entrant(tournament_id=tournament.id, player_id=player_id)
    if is_running:
        entrant.ready, entrant.seed = True, entered + 1
    return tx.insert(entrant)
