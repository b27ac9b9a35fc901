"""Stepping out of an arena for a while. Coming back is `Ready` again."""

from datetime import timedelta

from sqlmodel import col, select

from ladder import movements
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries
from ladder.tournaments.arena import running
from ladder.tournaments.arena.models import ArenaPlayer
from ladder.tournaments.arena.results import REST
from ladder.tournaments.models import Entrant, Phase, Refusal, Tournament
from ladder.tournaments.notify import NoticeKind

_LONGEST_WATCHED_SILENCE = timedelta(minutes=2)


def pause(tx: Transaction, tournament_id: int, player_id: int) -> bool:
    """True if they have a game in hand, which goes on."""
    tournament = queries.tournament(tx.session, tournament_id)
    entrant = queries.entrant(tx.session, tournament_id, player_id)
    if tournament.phase is not Phase.RUNNING or tournament.system.has_rounds:
        raise RefusedError(Refusal.GONE)
    if entrant is None or entrant.withdrawn:
        raise RefusedError(Refusal.NOT_ENTERED)
    if tournament.ends_at is None:
        raise RefusedError(Refusal.TIME_IS_UP)
    entrant.ready = False
    tournament.step_now(tx.now)
    notify.redraw(tx, tournament)
    movements.announce(tx, [player_id])
    return running.match_in_hand(tx.session, tournament, entrant) is not None


def rest_after_outage(tx: Transaction, tournament: Tournament, lost: timedelta) -> list[int]:
    """Whoever has waited through much of it is paused and told. Returns their ids."""
    tournament.step_now(tx.now)
    rows = select(ArenaPlayer, Entrant).join(Entrant).where(col(ArenaPlayer.match_id).is_(None))
    paused = []
    for player, entrant in tx.session.exec(rows.where(Entrant.tournament_id == tournament.id)):
        player.free_at = tx.now + REST  # a tap on Pause may still be on its way
        if lost > _LONGEST_WATCHED_SILENCE and entrant.ready and not entrant.withdrawn:
            entrant.ready = False
            paused.append(entrant.player_id)
    notify.players(tx, tournament, NoticeKind.PAUSED, {each: {} for each in paused})
    notify.redraw(tx, tournament)
    return paused
