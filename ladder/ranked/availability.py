"""Who must not be dealt another timed game just now."""

from collections.abc import Collection

from sqlalchemy import Select, String, cast, exists, literal
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from ladder.matches import reloading
from ladder.matches.models import SLOW_CLOCK_SECONDS as SLOW_CLOCK_SECONDS
from ladder.matches.models import Match, Seat, Status
from ladder.ranked.models import Busy
from ladder.tournaments.models import Entrant, Pairing, Phase, Tournament

PlayerIds = Collection[int] | Select[int]

# These take longer to build than to run, and every change in a lobby asks.
_OTHER = aliased(Seat)
_HAS_OPPONENT = exists().where(
    col(_OTHER.match_id) == Seat.match_id, col(_OTHER.id) != Seat.id, col(_OTHER.level).is_(None)
)
_QUICK_SEATS = (
    select(Seat.player_id, Seat.match_id, Seat.number)
    .join(Match)
    .where(col(Seat.live), col(Seat.departure).is_(None))
    .where(Match.status == Status.PLAYING, Match.turn_seconds < SLOW_CLOCK_SECONDS, _HAS_OPPONENT)
)
_IS_IN_THIS_ROUND = exists().where(
    col(Pairing.tournament_id) == Tournament.id,
    col(Pairing.round) == Tournament.round,
    (literal(" ") + Pairing.seeds + " ").contains(" " + cast(col(Entrant.seed), String) + " "),
)
# An arena stays in round 0.
_AWAITS_FIRST_ROUND = (col(Tournament.round) == 0) | (col(Entrant.seed) > Tournament.starters)
_IS_STARTING = col(Tournament.phase) == Phase.CHECK_IN
_IS_RUNNING = (col(Tournament.phase) == Phase.RUNNING) & (_AWAITS_FIRST_ROUND | _IS_IN_THIS_ROUND)
_ENTRANTS_AT_PLAY = (
    select(Entrant.player_id)
    .join(Tournament)
    .where(~col(Entrant.withdrawn), col(Entrant.ready), _IS_STARTING | _IS_RUNNING)
)


def busy(session: Session, player_ids: PlayerIds) -> dict[int, Busy]:
    """Those of them who are, and why."""
    in_tournament = dict.fromkeys(_in_tournament(session, player_ids), Busy.IN_TOURNAMENT)
    return dict.fromkeys(_in_game(session, player_ids), Busy.IN_GAME) | in_tournament


def _in_game(session: Session, player_ids: PlayerIds) -> list[int]:
    """Still playing against people, on a quick clock."""
    seats = session.exec(_QUICK_SEATS.where(col(Seat.player_id).in_(player_ids))).all()
    matches = {each.id: each for each in reloading.views(session, {seat[1] for seat in seats})}
    return [
        player_id
        for player_id, match_id, number in seats
        if player_id and (match := matches.get(match_id)) and match.is_playing(match.seats[number])
    ]


def _in_tournament(session: Session, player_ids: PlayerIds) -> list[int]:
    """Ready for one that is about to start, or neither out of one that runs nor paused."""
    return list(session.exec(_ENTRANTS_AT_PLAY.where(col(Entrant.player_id).in_(player_ids))))
