"""Scoring an arena's game in the transaction that ends it, and freeing its players after that."""

from datetime import timedelta

from ladder.matches.models import Kind, Status
from ladder.matches.views import MatchView, SeatView
from ladder.ratings import guards
from ladder.storage.database import Transaction
from ladder.tournaments import notify
from ladder.tournaments.arena import queries
from ladder.tournaments.arena.models import ArenaGame
from ladder.tournaments.arena.scoring import Verdict
from ladder.tournaments.models import Phase, Tournament
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import System

REST = timedelta(seconds=10)
"""To read an ending and tap Pause on it."""


def record(tx: Transaction, match: MatchView) -> None:
    if match.kind is not Kind.TOURNAMENT:
        return
    for _, entrant in queries.at_match(tx.session, match.id):
        tournament = tx.session.get_one(Tournament, entrant.tournament_id)
        seat = match.seat_of(entrant.player_id)
        if tournament.phase is not Phase.RUNNING or seat is None:
            continue
        notify.redraw(tx, tournament)
        if match.game is None:  # it was damaged, and its ending cannot say what comes next
            entrant.ready = False
            notify.players(tx, tournament, NoticeKind.PAUSED, {entrant.player_id: {}})
            continue
        verdict = _verdict(match, seat)
        # Between groups a forfeit stands, since the winner's gain is the other side's loss.
        would_score = verdict in (Verdict.WON, Verdict.LEVEL) and tournament.system is System.ARENA
        if would_score and not guards.earns_arena_points(tx.session, match, seat):
            verdict = Verdict.UNEARNED
        tx.session.add(
            ArenaGame(
                tournament_id=tournament.id,
                seed=entrant.seed,
                match_id=match.id,
                verdict=verdict,
                ended_at=tx.now,
            )
        )
        if has_timed_out(match, seat) or seat.is_away:
            entrant.ready = False


def release(tx: Transaction, match_id: int) -> None:
    """Its ending has been shown, so its players know that another game follows."""
    for player, entrant in queries.at_match(tx.session, match_id):
        player.match_id, player.free_at = None, tx.now + REST
        tournament = tx.session.get_one(Tournament, entrant.tournament_id)
        if tournament.phase is Phase.RUNNING:
            tournament.step_now(tx.now)
            notify.redraw(tx, tournament)


def has_timed_out(match: MatchView, seat: SeatView) -> bool:
    """They missed their last turn and did not win. An opponent may go out before a third miss."""
    return seat.timeouts > 0 and _verdict(match, seat) is not Verdict.WON


def _verdict(match: MatchView, seat: SeatView) -> Verdict:
    if match.status is not Status.FINISHED:
        return Verdict.UNPLAYED
    if seat.place == 1:
        is_shared = all(other.place == 1 for other in match.seats)
        return Verdict.LEVEL if is_shared else Verdict.WON
    return Verdict.UNPLAYED if seat.timeouts and not seat.moves else Verdict.LOST
