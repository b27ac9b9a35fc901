"""What a tournament tells its players, and how it marks its screens as changed."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from ladder import groups, notices
from ladder.movements import WhereaboutsChanged
from ladder.storage.database import Transaction
from ladder.tournaments import queries
from ladder.tournaments.models import Tournament


class NoticeKind(StrEnum):
    INVITED = "tournament/invited"
    LAPSED = "tournament/lapsed"
    MOVED = "tournament/moved"
    CHANGED = "tournament/changed"
    REMINDER = "tournament/reminder"
    DELAYED = "tournament/delayed"
    CALLED_OFF = "tournament/called_off"
    LEFT_OUT = "tournament/left_out"
    BYE = "tournament/bye"
    RESULT = "tournament/result"
    DROPPED = "tournament/dropped"
    PAUSED = "tournament/paused"
    HELD = "tournament/held"
    RELEASED = "tournament/released"
    NOT_BACK = "tournament/not_back"
    EXPELLED = "tournament/expelled"
    BARRED_FROM_GROUP = "tournament/barred_from_group"
    BARRED = "tournament/barred"
    FIXTURE = "tournament/fixture"
    FIXTURE_DUE = "tournament/fixture_due"
    WALKOVER = "tournament/walkover"
    OVER = "tournament/over"


@dataclass(frozen=True, slots=True)
class TournamentChanged:
    """Only the id: a big tournament's standings are too much work for a move's transaction."""

    id: int
    loud: bool
    """Worth a sound in the group."""


def redraw(tx: Transaction, tournament: Tournament, *, loud: bool = False) -> None:
    tx.changed(TournamentChanged(tournament.id, loud))
    tx.changed(WhereaboutsChanged(tournament_id=tournament.id))


def players(
    tx: Transaction,
    tournament: Tournament,
    kind: NoticeKind,
    facts_of: Mapping[int, Mapping[str, object]],
) -> None:
    """Each gets their own facts, and those that say which tournament is meant."""
    if not facts_of:
        return
    group_id, system = tournament.group_id, tournament.system
    common = {
        "tournament": tournament.id,
        "series": tournament.series_id,
        "name": tournament.name,
        "system": system,
        "is_league": tournament.league is not None,
        "variant": tournament.variant,
        "group": groups.info(tx.session, group_id).title if group_id else None,
        "starts_at": tournament.starts_at.isoformat(),
        "zone": tournament.time_zone,
        "round": tournament.round,
        "rounds": tournament.format.round_count(tournament.starters) if tournament.round else 0,
    }
    regulars = queries.regulars(tx.session, tournament.series_id)
    complete = {
        each: {**common, "player": each, "is_regular": each in regulars, **own}
        for each, own in facts_of.items()
    }
    notices.tell_players(tx, kind, complete)


def with_next(
    tx: Transaction, tournament: Tournament, facts_of: Mapping[int, Mapping[str, object]]
) -> Mapping[int, Mapping[str, object]]:
    """Adds the series' coming tournament, if it has one, and who is signed up for that."""
    coming = queries.coming(tx.session, tournament.series_id) if tournament.series_id else None
    if coming is None:
        return facts_of
    signed_up = {entrant.player_id for entrant in queries.entrants(tx.session, coming.id)}
    following = {"next": coming.id, "next_start": coming.starts_at.isoformat()}
    return {
        each: {**own, **following, "is_in_next": each in signed_up}
        for each, own in facts_of.items()
    }
