from datetime import datetime

from sqlmodel import Field

from ladder.storage.rows import Row, serial, word
from ladder.tournaments.arena.scoring import Verdict


class ArenaPlayer(Row, table=True):
    """Where an entrant is between games. Whoever has paused is an entrant who is not `ready`."""

    __tablename__ = "arena_players"

    entrant_id: int = Field(foreign_key="tournament_entrants.id", primary_key=True)
    free_at: datetime
    match_id: int | None = Field(default=None, foreign_key="matches.id", index=True)
    """From the deal until they have been shown its ending."""
    last_opponent: int | None = None
    """As `Candidate.key` names them."""


class ArenaGame(Row, table=True):
    """How a game ended for one of its two players."""

    __tablename__ = "arena_games"

    id: int = serial()
    tournament_id: int = Field(foreign_key="tournaments.id", index=True)
    seed: int
    match_id: int = Field(foreign_key="matches.id", index=True)
    verdict: Verdict = word(Verdict)
    ended_at: datetime
    is_struck: bool = False
    """The operator voided it before the arena was over. A later void leaves the places alone."""
