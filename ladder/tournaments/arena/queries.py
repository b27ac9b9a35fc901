"""An arena's rows, and the scores that they add up to."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, bindparam, exists
from sqlmodel import Session, col, select

from ladder.ratings.models import Result
from ladder.storage.prepared import Prepared
from ladder.tournaments.arena import scoring
from ladder.tournaments.arena.models import ArenaGame, ArenaPlayer
from ladder.tournaments.arena.scoring import Score
from ladder.tournaments.models import Entrant, Phase, Tournament

IS_VOIDED = exists().where(col(Result.match_id) == ArenaGame.match_id, col(Result.voided))
_AT_MATCH = Prepared(select(ArenaPlayer.entrant_id).where(ArenaPlayer.match_id == bindparam("id")))


def is_void(tournament: Tournament) -> ColumnElement[bool]:
    """For a query over its games."""
    return col(ArenaGame.is_struck).is_(True) if tournament.phase is Phase.FINISHED else IS_VOIDED


def scores(
    session: Session,
    tournament: Tournament,
    seeds: Collection[int] | None = None,
    up_to_game: int | None = None,
) -> dict[int, Score]:
    """By seed. A voided game is as if it had not been played, also for streaks."""
    rows = select(ArenaGame.seed, col(ArenaGame.verdict), col(ArenaGame.ended_at))
    rows = rows.where(ArenaGame.tournament_id == tournament.id, ~is_void(tournament))
    if seeds is not None:
        rows = rows.where(col(ArenaGame.seed).in_(seeds))
    if up_to_game is not None:
        rows = rows.where(ArenaGame.id <= up_to_game)
    return scoring.tally(session.exec(rows.order_by(col(ArenaGame.id))))


def at_match(session: Session, match_id: int) -> Sequence[tuple[ArenaPlayer, Entrant]]:
    if not _AT_MATCH.run(session, id=match_id):  # every ending asks, and few are an arena's
        return ()
    rows = select(ArenaPlayer, Entrant).join(Entrant).where(ArenaPlayer.match_id == match_id)
    return session.exec(rows).all()


def seeds_at_tables(session: Session, tournament_id: int) -> frozenset[int]:
    rows = select(Entrant.seed).join(ArenaPlayer).where(Entrant.tournament_id == tournament_id)
    return frozenset(session.exec(rows.where(col(ArenaPlayer.match_id).is_not(None))))


def match_ids(session: Session, tournament_id: int) -> set[int]:
    played = select(ArenaGame.match_id).where(ArenaGame.tournament_id == tournament_id)
    return set(session.exec(played))
