"""The two halves of a match: their rows, their games, and who belongs to which."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

from sqlmodel import Session, col, select

from ladder import groups, remnants
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import queries
from ladder.tournaments.arena import queries as arena
from ladder.tournaments.arena.models import ArenaGame, ArenaPlayer
from ladder.tournaments.arena.scoring import Verdict
from ladder.tournaments.arena.versus import scoring
from ladder.tournaments.arena.versus.models import Refusal, Side
from ladder.tournaments.arena.versus.scoring import Game, Tally
from ladder.tournaments.models import Entrant, Phase, Tournament
from ladder.tournaments.models import Refusal as TournamentRefusal
from ladder.tournaments.plan import System

_LOOK_AGAIN = timedelta(seconds=2)


def rival_of(session: Session, tournament: Tournament) -> Tournament:
    return session.get_one(Tournament, session.get_one(Side, tournament.id).rival_id)


def coming_rival(session: Session, tournament: Tournament) -> Tournament | None:
    """None also for a tournament of any other kind."""
    rival = rival_of(session, tournament) if tournament.system is System.VERSUS else None
    return rival if rival and rival.phase.is_coming else None


def starting_together(tx: Transaction, due: Tournament) -> Iterator[Tournament]:
    """What starts now that this one's check-in is over. A half waits until the other's is, too."""
    rival = coming_rival(tx.session, due)
    if rival is None:
        yield due
    elif not _may_start(tx, rival):
        due.step_at(max(rival.start, tx.now + _LOOK_AGAIN), tx.now)
    else:
        # If the one with fewer players has too few, that calls both off before either has begun.
        for half in sorted((due, rival), key=lambda each: _ready(tx.session, each)):
            if half.phase is Phase.CHECK_IN:
                yield half


def require_newcomer(session: Session, tournament: Tournament, player_id: int) -> None:
    """Each person has one side and one limit of losses. Being forgotten changes neither."""
    if tournament.system is not System.VERSUS:
        return
    rival_id = session.get_one(Side, tournament.id).rival_id
    own_ids = remnants.identities(session, [player_id])
    rows = select(Entrant).where(col(Entrant.tournament_id).in_([tournament.id, rival_id]))
    for entrant in session.exec(rows.where(col(Entrant.player_id).in_(own_ids))).all():
        if entrant.tournament_id == tournament.id:
            raise RefusedError(TournamentRefusal.CANNOT_RETURN)
        if _has_been_dealt(session, entrant):
            raise RefusedError(Refusal.PLAYED_FOR_OTHER_SIDE)
        if not entrant.withdrawn:
            raise RefusedError(Refusal.ON_OTHER_SIDE)


def tally(session: Session, tournament: Tournament) -> Tally:
    """Of both halves. A voided game is as if it had not been played."""
    both = tournament.id, session.get_one(Side, tournament.id).rival_id
    of_player = (col(Entrant.tournament_id) == ArenaGame.tournament_id) & (
        Entrant.seed == ArenaGame.seed
    )
    rows = select(ArenaGame.match_id, Entrant.id, col(ArenaGame.verdict)).join(Entrant, of_player)
    rows = rows.where(col(ArenaGame.tournament_id).in_(both), ~arena.is_void(tournament))
    players, winners = defaultdict(list), {}
    for match_id, entrant_id, verdict in session.exec(rows.order_by(col(ArenaGame.id))):
        players[match_id].append(entrant_id)
        if verdict is Verdict.WON:
            winners[match_id] = entrant_id
    games = (Game(each, tuple(its), winners.get(each)) for each, its in players.items())
    return scoring.tally(games, scoring.loss_limit(tournament.minutes))


def line(session: Session, tournament_id: int) -> dict[int, int]:
    """By entrant id, the place from 1 on of each who wants a game."""
    rows = select(Entrant.id).join(ArenaPlayer).where(col(ArenaPlayer.match_id).is_(None))
    is_in = Entrant.tournament_id == tournament_id, col(Entrant.ready), ~col(Entrant.withdrawn)
    in_order = session.exec(rows.where(*is_in).order_by(col(ArenaPlayer.free_at), col(Entrant.id)))
    return {entrant_id: place for place, entrant_id in enumerate(in_order, start=1)}


def _may_start(tx: Transaction, half: Tournament) -> bool:
    is_due = half.phase is Phase.CHECK_IN and not half.time_to_tap and half.start <= tx.now
    return is_due and groups.info(tx.session, half.group_id or 0).has_bot


def _ready(session: Session, half: Tournament) -> int:
    return sum(entrant.ready for entrant in queries.entrants(session, half.id))


def _has_been_dealt(session: Session, entrant: Entrant) -> bool:
    player = session.get(ArenaPlayer, entrant.id)
    return player is not None and player.last_opponent is not None
