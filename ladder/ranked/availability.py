"""Who must not be dealt another timed game just now."""

from collections.abc import Collection

from sqlalchemy import Select, String, cast, exists, literal
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from ladder.matches import reloading
from ladder.matches.models import Match, Seat, Status
from ladder.ranked.models import Busy
from ladder.tournaments.models import Entrant, Pairing, Phase, Tournament

SLOW_CLOCK_SECONDS = 3600
"""A turn this long leaves time for a whole other game."""

PlayerIds = Collection[int] | Select[int]


def busy(session: Session, player_ids: PlayerIds) -> dict[int, Busy]:
    """Those of them who are, and why."""
    in_tournament = dict.fromkeys(_in_tournament(session, player_ids), Busy.IN_TOURNAMENT)
    return dict.fromkeys(_in_game(session, player_ids), Busy.IN_GAME) | in_tournament


def _in_game(session: Session, player_ids: PlayerIds) -> list[int]:
    """Still playing against people, on a quick clock."""
    other = aliased(Seat)
    has_opponent = exists().where(
        col(other.match_id) == Seat.match_id,
        col(other.id) != Seat.id,
        col(other.level).is_(None),
    )
    seats = session.exec(
        select(Seat.player_id, Seat.match_id, Seat.number)
        .join(Match)
        .where(col(Seat.player_id).in_(player_ids), col(Seat.live), col(Seat.departure).is_(None))
        .where(
            Match.status == Status.PLAYING, Match.turn_seconds < SLOW_CLOCK_SECONDS, has_opponent
        )
    ).all()
    matches = {each.id: each for each in reloading.views(session, {seat[1] for seat in seats})}
    return [
        player_id
        for player_id, match_id, number in seats
        if player_id and (match := matches.get(match_id)) and match.is_playing(match.seats[number])
    ]


def _in_tournament(session: Session, player_ids: PlayerIds) -> list[int]:
    """Ready for one that is about to start, or neither out of one that runs nor paused."""
    is_in_this_round = exists().where(
        col(Pairing.tournament_id) == Tournament.id,
        col(Pairing.round) == Tournament.round,
        (literal(" ") + Pairing.seeds + " ").contains(" " + cast(col(Entrant.seed), String) + " "),
    )
    # An arena stays in round 0.
    awaits_first_round = (col(Tournament.round) == 0) | (col(Entrant.seed) > Tournament.starters)
    is_starting = col(Tournament.phase) == Phase.CHECK_IN
    is_running = (col(Tournament.phase) == Phase.RUNNING) & (awaits_first_round | is_in_this_round)
    return list(
        session.exec(
            select(Entrant.player_id)
            .join(Tournament)
            .where(col(Entrant.player_id).in_(player_ids), ~col(Entrant.withdrawn))
            .where(col(Entrant.ready), is_starting | is_running)
        )
    )
