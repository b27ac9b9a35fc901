"""Who is about to have two timed games at once, so that they can be warned."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import exists
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from ladder import engagements, groups
from ladder.engagements import Busy
from ladder.groups import GroupInfo
from ladder.matches import gatherings
from ladder.matches.models import IS_OPEN, SLOW_CLOCK_SECONDS, Match, Seat, Status
from ladder.players import PlayerInfo
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.tournaments import entries, impromptu, queries, spare_seat
from ladder.tournaments.arena.versus import sides
from ladder.tournaments.models import Phase
from ladder.tournaments.plan import Plan

_OTHER = aliased(Seat)
_SITS_ELSEWHERE = exists().where(
    col(_OTHER.player_id) == Seat.player_id, col(_OTHER.id) != Seat.id, col(_OTHER.live)
)
_MAY_BE_BUSY = Prepared(
    select(Match.id, Match.group_id, Match.thread_id, Seat.player_id)
    .join_from(Match, Seat)
    .where(IS_OPEN, Match.status == Status.LOBBY, Match.turn_seconds < SLOW_CLOCK_SECONDS)
    .where(_SITS_ELSEWHERE | engagements.has_entry(col(Seat.player_id)))
    .order_by(col(Seat.number))
)


@dataclass(frozen=True, slots=True)
class LobbyClash:
    group: GroupInfo
    thread_id: int | None
    busy: tuple[PlayerInfo, ...]


def confirm_if_free(tx: Transaction, tournament_id: int, player_id: int) -> Busy | None:
    """Ready; or else, with nothing done, what the player must be asked about first."""
    tournament = queries.tournament(tx.session, tournament_id)
    entrant = queries.entrant(tx.session, tournament_id, player_id)
    is_open = (
        tournament.phase is Phase.CHECK_IN
        or entries.admits_late(tournament)
        or spare_seat.is_free(tx, tournament)
    )
    if entrant is None:
        sides.require_newcomer(tx.session, tournament, player_id)
    is_coming_in = is_open and not (entrant and entrant.ready) and not tournament.league
    if is_coming_in and (why := engagements.of(tx.session, player_id, tx.now).busy(tournament_id)):
        return why
    entries.confirm(tx, tournament_id, player_id)
    return None


def start_now(
    tx: Transaction,
    group_id: int | None,
    thread_id: int | None,
    plan: Plan,
    starter: PlayerInfo | None,
    *,
    by_organiser: bool,
) -> int:
    """Whoever starts one in a group is ready for it, if the bot can deal them in unasked."""
    tournament_id = impromptu.start(tx, group_id, thread_id, plan, by_organiser=by_organiser)
    if group_id and starter and starter.reachable:
        confirm_if_free(tx, tournament_id, starter.id)
    return tournament_id


def at_lobbies(session: Session, now: datetime) -> dict[int, LobbyClash]:
    """By match id, the groups' lobbies that have a quick clock and somebody who is busy."""
    rows = _MAY_BE_BUSY.run(session)
    busy = engagements.busy(session, [row.player_id for row in rows], now) if rows else {}
    people = defaultdict(list)
    for match_id, group_id, thread_id, player_id in rows:
        if group_id and player_id in busy:
            person = gatherings.person(session, player_id, group_id)
            people[match_id, group_id, thread_id].append(person)
    return {
        match_id: LobbyClash(groups.info(session, group_id), thread_id, tuple(named))
        for (match_id, group_id, thread_id), named in people.items()
    }
