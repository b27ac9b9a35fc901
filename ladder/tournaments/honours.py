"""Whom a tournament may give its title or a bonus."""

from collections.abc import Collection

from sqlmodel import Session

from ladder.ratings import guards
from ladder.tournaments import queries
from ladder.tournaments.models import Tournament


def fit(session: Session, tournament: Tournament, match_ids: Collection[int]) -> set[int]:
    """Friends can hand over a league's fixtures, so every two points need a game that counted."""
    players = guards.fit_for_honours(session, match_ids)
    if tournament.league is None:
        return players
    progress = queries.progress(session, tournament, queries.rounds(session, tournament.id))
    points = {row.seed: row.points for row in tournament.format.standings(progress)}
    counted = guards.counted_games(session, match_ids)
    return players & {
        row.player_id
        for row in queries.entrants(session, tournament.id)
        if 2 * counted[row.player_id] >= points[row.seed]
    }
