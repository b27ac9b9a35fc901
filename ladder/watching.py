"""The tables that there are to watch: in a player's groups, and in a tournament."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, exists
from sqlmodel import Session, col, or_, select

from ladder import groups
from ladder.groups import GroupInfo
from ladder.matches import reloading
from ladder.matches.gatherings import Gathering, Invitation
from ladder.matches.models import IS_OPEN, Kind, Match, Status
from ladder.matches.views import MatchView
from ladder.membership import PROOF_LASTS, Sighting
from ladder.storage.prepared import Prepared
from ladder.tournaments.arena.models import ArenaGame, ArenaPlayer
from ladder.tournaments.models import Entrant, Pairing, Phase, Tournament
from ladder.tournaments.plan import System

MOST_LISTED = 20


@dataclass(frozen=True, slots=True)
class RunningTournament:
    id: int
    system: System
    variant: str
    name: str | None
    group: GroupInfo | None
    is_league: bool


def near(
    session: Session, player_id: int, now: datetime
) -> tuple[list[MatchView], list[RunningTournament]]:
    """In the groups where they have been seen, which they may have left since, and in public."""
    seen_in = select(Sighting.group_id).where(
        Sighting.player_id == player_id, Sighting.seen_at > now - PROOF_LASTS
    )
    tables = select(Match.id).where(
        IS_OPEN, col(Match.group_id).in_(seen_in), Match.kind != Kind.TOURNAMENT
    )
    running = select(Tournament).where(
        Tournament.phase == Phase.RUNNING,
        or_(col(Tournament.group_id).in_(seen_in), col(Tournament.group_id).is_(None)),
    )
    newest = session.exec(tables.order_by(col(Match.id).desc()).limit(MOST_LISTED)).all()
    return reloading.views(session, newest), [
        RunningTournament(
            row.id,
            row.system,
            row.variant,
            row.name,
            groups.info(session, row.group_id) if row.group_id else None,
            row.league is not None,
        )
        for row in session.exec(running.order_by(col(Tournament.id)).limit(MOST_LISTED)).all()
    ]


_CALLING = Prepared(
    select(Match.id)
    .join(Gathering, col(Gathering.match_id) == Match.id)
    .join(Invitation)
    .where(Gathering.rematch_of == bindparam("old_id"), Match.status == Status.LOBBY)
    .where(Invitation.player_id == bindparam("player_id"))
)


def rematch_calling(session: Session, old_id: int, player_id: int) -> MatchView | None:
    """The lobby of that match's rematch, if it calls the player by name."""
    calling = (row.id for row in _CALLING.run(session, old_id=old_id, player_id=player_id))
    return next(iter(reloading.views(session, calling)), None)


def tables_in(session: Session, tournament_id: int) -> list[MatchView]:
    """Those that were dealt first, which in a round are the top tables."""
    in_round = select(Pairing.match_id).where(Pairing.tournament_id == tournament_id)
    in_arena = select(ArenaPlayer.match_id).join(Entrant)
    in_arena = in_arena.where(Entrant.tournament_id == tournament_id)
    tables = select(Match.id).where(IS_OPEN, col(Match.id).in_(in_round.union(in_arena)))
    first = session.exec(tables.order_by(col(Match.id)).limit(MOST_LISTED)).all()
    return reloading.views(session, first)


def tournament_of(session: Session, match_id: int, player_id: int) -> int | None:
    """Of a match that is over. One between two groups is in a tournament of each."""
    in_round = select(Pairing.tournament_id).where(Pairing.match_id == match_id)
    in_arena = select(ArenaGame.tournament_id).where(ArenaGame.match_id == match_id)
    in_hand = select(Entrant.tournament_id).join(ArenaPlayer)
    in_hand = in_hand.where(ArenaPlayer.match_id == match_id)
    has_entered = exists().where(
        col(Entrant.tournament_id) == Tournament.id, col(Entrant.player_id) == player_id
    )
    was_seen = exists().where(
        col(Sighting.group_id) == Tournament.group_id, col(Sighting.player_id) == player_id
    )
    its = select(Tournament.id).where(col(Tournament.id).in_(in_round.union(in_arena, in_hand)))
    return session.exec(its.order_by(has_entered.desc(), was_seen.desc())).first()
