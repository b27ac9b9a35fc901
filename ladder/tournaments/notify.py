"""What a tournament tells its players, and how it marks its screens as changed."""

from dataclasses import dataclass
from enum import StrEnum

from ladder import notices
from ladder.storage.database import Transaction
from ladder.tournaments.models import Tournament


class NoticeKind(StrEnum):
    MOVED = "tournament/moved"
    REMINDER = "tournament/reminder"
    CALLED_OFF = "tournament/called_off"
    LEFT_OUT = "tournament/left_out"
    BYE = "tournament/bye"
    RESULT = "tournament/result"
    DROPPED = "tournament/dropped"
    OVER = "tournament/over"


@dataclass(frozen=True, slots=True)
class TournamentChanged:
    """Only the id: a big tournament's standings are too much work for a move's transaction."""

    id: int
    loud: bool
    """Worth a sound in the group."""


def redraw(tx: Transaction, tournament: Tournament, *, loud: bool = False) -> None:
    tx.changed(TournamentChanged(tournament.id, loud))


def player(
    tx: Transaction, tournament: Tournament, player_id: int, kind: NoticeKind, **facts: object
) -> None:
    notices.tell_player(
        tx,
        player_id,
        kind,
        tournament=tournament.id,
        system=tournament.system,
        variant=tournament.variant,
        round=tournament.round,
        rounds=tournament.plan().format.round_count(tournament.starters) if tournament.round else 0,
        **facts,
    )
