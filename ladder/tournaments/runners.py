"""What plays a tournament once it has started: round after round, as a league or as an arena."""

from collections.abc import Sequence
from typing import Protocol

from sqlmodel import Session

from ladder.storage.database import Transaction
from ladder.tournaments import running
from ladder.tournaments.arena import running as arena
from ladder.tournaments.arena.versus import running as versus
from ladder.tournaments.league import running as league
from ladder.tournaments.models import Entrant, Tournament
from ladder.tournaments.plan import System
from ladder.tournaments.running import RoundToPair


class Runner(Protocol):
    def begin(
        self, tx: Transaction, tournament: Tournament, starters: Sequence[Entrant]
    ) -> dict[str, bool]:
        """Returns the ways in that are left, as facts for those who were not ready."""

    def has_tables_to_deal(self, session: Session, tournament: Tournament) -> bool:
        """Whether its next step must wait until hands can be sent."""

    def step(self, tx: Transaction, tournament: Tournament) -> RoundToPair | None: ...

    def admits_late(self, tournament: Tournament) -> bool: ...

    def make_room(self, tx: Transaction, tournament: Tournament) -> None:
        """For a newcomer, or else refuse them."""

    def let_in(self, tx: Transaction, tournament: Tournament, entrant: Entrant) -> None:
        """They have just said that they are ready."""

    def has_game_left(self, session: Session, tournament: Tournament, entrant: Entrant) -> bool: ...

    def match_in_hand(
        self, session: Session, tournament: Tournament, entrant: Entrant
    ) -> int | None: ...


def of(tournament: Tournament) -> Runner:
    if tournament.league:
        return league
    if tournament.system.has_rounds:
        return running
    return versus if tournament.system is System.VERSUS else arena
