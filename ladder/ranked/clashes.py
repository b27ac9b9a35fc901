"""Who is about to have two timed games at once, so that they can be warned."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from ladder import engagements, groups
from ladder.engagements import Busy
from ladder.groups import GroupInfo
from ladder.matches.models import IS_OPEN, SLOW_CLOCK_SECONDS, Match, Seat, Status
from ladder.players import Player, PlayerInfo
from ladder.storage.database import Transaction
from ladder.tournaments import entries, impromptu, queries, spare_seat
from ladder.tournaments.models import Phase
from ladder.tournaments.plan import Plan

_IN_QUICK_LOBBIES = (
    select(Match.id, Match.group_id, Match.thread_id, Player)
    .join_from(Match, Seat)
    .join(Player, col(Player.id) == Seat.player_id)
    .where(
        IS_OPEN,
        Match.status == Status.LOBBY,
        Match.turn_seconds < SLOW_CLOCK_SECONDS,
    )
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
    is_coming_in = is_open and not (entrant and entrant.ready)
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
    rows = session.exec(_IN_QUICK_LOBBIES).all()
    busy = engagements.busy(session, [player.id for *_, player in rows], now) if rows else {}
    people = defaultdict(list)
    for match_id, group_id, thread_id, player in rows:
        if group_id and player.id in busy:
            people[match_id, group_id, thread_id].append(player.info(group_id))
    return {
        match_id: LobbyClash(groups.info(session, group_id), thread_id, tuple(named))
        for (match_id, group_id, thread_id), named in people.items()
    }
