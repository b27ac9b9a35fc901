"""An arena as frozen values, for screens."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from sqlmodel import Session, col, select

from ladder.matches.models import Kind
from ladder.matches.views import MatchView
from ladder.tournaments.arena import queries, results
from ladder.tournaments.arena.models import ArenaGame
from ladder.tournaments.arena.scoring import Score, Verdict
from ladder.tournaments.arena.versus import views as versus
from ladder.tournaments.arena.versus.views import AfterDuel, VersusView
from ladder.tournaments.models import Entrant, Phase, Tournament
from ladder.tournaments.plan import System


@dataclass(frozen=True, slots=True)
class ArenaView:
    ends_at: datetime | None
    """None once time is up."""
    scores: Mapping[int, Score]
    at_tables: frozenset[int]
    """Both by seed."""
    is_held: bool = False
    versus: VersusView | None = None


class Next(Enum):
    """What follows a game for one of its players."""

    GAME = auto()
    OPPONENT = auto()
    NOBODY = auto()
    DEALT = auto()
    """The last three come only as the wait for the next game goes on."""
    PAUSE = auto()
    PAUSE_FOR_TIMEOUT = auto()
    TIME_IS_UP = auto()
    NOTHING = auto()


@dataclass(frozen=True, slots=True)
class AfterGame:
    tournament_id: int
    player_id: int
    score: Score
    next: Next
    ends_at: datetime | None
    is_unearned: bool = False
    is_held: bool = False
    duel: AfterDuel | None = None
    """In a match between groups."""
    place_in_line: int | None = None


def arena(session: Session, tournament: Tournament) -> ArenaView:
    at_tables = queries.seeds_at_tables(session, tournament.id)
    scores = queries.scores(session, tournament)
    sides = versus.versus(session, tournament) if tournament.system is System.VERSUS else None
    return ArenaView(tournament.ends_at, scores, at_tables, tournament.is_held, sides)


def after_game(session: Session, match: MatchView) -> list[AfterGame]:
    """For each of its players: their score as that game left it, and what they do now."""
    if match.kind is not Kind.TOURNAMENT:
        return []
    of_player = (col(Entrant.tournament_id) == Tournament.id) & (Entrant.seed == ArenaGame.seed)
    rows = select(ArenaGame, Tournament, Entrant).select_from(ArenaGame).join(Tournament)
    found = session.exec(rows.join(Entrant, of_player).where(ArenaGame.match_id == match.id)).all()
    return [
        AfterGame(
            tournament.id,
            entrant.player_id,
            queries.scores(session, tournament, [entrant.seed], game.id).get(entrant.seed, Score()),
            _next(tournament, entrant, match),
            tournament.ends_at,
            is_unearned=game.verdict is Verdict.UNEARNED,
            is_held=tournament.is_held,
            duel=versus.after_duel(session, tournament, entrant, match.id)
            if tournament.system is System.VERSUS
            else None,
        )
        for game, tournament, entrant in found
    ]


def _next(tournament: Tournament, entrant: Entrant, match: MatchView) -> Next:
    if tournament.phase is not Phase.RUNNING or entrant.withdrawn:
        return Next.NOTHING
    if tournament.ends_at is None:
        return Next.TIME_IS_UP
    if entrant.ready:
        return Next.GAME
    seat = match.seat_of(entrant.player_id)
    return Next.PAUSE_FOR_TIMEOUT if seat and results.has_timed_out(match, seat) else Next.PAUSE
