"""Players who have asked to hear of public tournaments."""

from datetime import timedelta

from sqlmodel import Session, col, select

from ladder.players import NOT_BANNED, Player
from ladder.storage.database import Transaction
from ladder.tournaments import notify
from ladder.tournaments.models import Entrant, Follower, Tournament, plan_columns
from ladder.tournaments.notify import NoticeKind

# Moves wait behind a transaction, and Telegram takes about thirty messages a second.
_AT_A_TIME = 200
_PAUSE = timedelta(seconds=10)


def follows(session: Session, player_id: int) -> bool:
    return session.get(Follower, player_id) is not None


def choose(tx: Transaction, player_id: int, *, wanted: bool) -> None:
    row = tx.session.get(Follower, player_id)
    if wanted and row is None:
        tx.insert(Follower(player_id=player_id))
    elif row and not wanted:
        tx.session.delete(row)


def forget(tx: Transaction, player_id: int) -> None:
    choose(tx, player_id, wanted=False)


def invite_some(tx: Transaction, tournament_id: int) -> None:
    tournament = tx.session.get_one(Tournament, tournament_id)
    if tournament.invite_at is None or tournament.invite_at > tx.now:
        return
    tournament.invite_at = None
    if not tournament.phase.is_coming:
        return
    entered = select(Entrant.player_id).where(Entrant.tournament_id == tournament_id)
    player_ids = tx.session.exec(
        select(Follower.player_id)
        .join(Player)
        .where(Follower.player_id > tournament.invited_up_to, col(Player.id).not_in(entered))
        .where(col(Player.reachable), NOT_BANNED)
        .order_by(col(Follower.player_id))
        .limit(_AT_A_TIME)
    ).all()
    facts = plan_columns(tournament.plan())
    notify.players(tx, tournament, NoticeKind.INVITED, dict.fromkeys(player_ids, facts))
    if len(player_ids) == _AT_A_TIME:
        tournament.invite_at, tournament.invited_up_to = tx.now + _PAUSE, player_ids[-1]
