"""What a league's screens show beyond what those of any tournament do."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from ladder.tournaments import queries
from ladder.tournaments.league import queries as leagues
from ladder.tournaments.models import Tournament


@dataclass(frozen=True, slots=True)
class RoundView:
    closes_at: datetime | None
    """None once it has closed."""
    playing: frozenset[int]
    """The seeds with a game in hand."""
    offered: frozenset[int]
    """The seeds with an offer that counted."""


def this_round(session: Session, league: Tournament) -> RoundView:
    dealt = (each for each in queries.undecided(session, league) if each.match_id)
    playing = frozenset(seed for each in dealt for seed in each.seats())
    return RoundView(league.ends_at, playing, leagues.offered(session, league))
