"""What a tournament tells its players, and how it marks its screens as changed."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from ladder import groups, notices
from ladder.storage.database import Transaction
from ladder.tournaments.models import Tournament


class NoticeKind(StrEnum):
    MOVED = "tournament/moved"
    CHANGED = "tournament/changed"
    REMINDER = "tournament/reminder"
    DELAYED = "tournament/delayed"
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


def players(
    tx: Transaction,
    tournament: Tournament,
    kind: NoticeKind,
    facts_of: Mapping[int, Mapping[str, object]],
) -> None:
    """Each gets their own facts, and those that say which tournament is meant."""
    if not facts_of:
        return
    group_id, form = tournament.group_id, tournament.system.as_format
    common = {
        "tournament": tournament.id,
        "system": tournament.system,
        "variant": tournament.variant,
        "group": groups.info(tx.session, group_id).title if group_id else None,
        "starts_at": tournament.starts_at.isoformat(),
        "zone": tournament.time_zone,
        "round": tournament.round,
        "rounds": form.round_count(tournament.starters) if tournament.round else 0,
    }
    notices.tell_players(tx, kind, {each: {**common, **own} for each, own in facts_of.items()})
