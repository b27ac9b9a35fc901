"""Who has asked to hear of a group's lobbies, and telling them of one."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, delete, select

from ladder import bars, engagements, notices
from ladder.groups import Group, GroupInfo
from ladder.matches import queries
from ladder.matches.gatherings import CallWish, Gathering
from ladder.matches.models import Match, Seat, Status
from ladder.matches.views import MatchView
from ladder.players import Player, PlayerInfo
from ladder.storage.database import Transaction

LOBBY_OPEN = "calls.lobby_open"
APART = timedelta(hours=1)
FIRST_HOUR, NIGHT_FROM_HOUR = 8, 22
MOST_A_LOBBY = 50


@dataclass(frozen=True, slots=True)
class Due:
    group: GroupInfo
    people: list[PlayerInfo]


def zone_of(group: GroupInfo) -> str:
    return group.time_zone or "UTC"


def group_known_as(session: Session, group_id: int) -> GroupInfo | None:
    """The id comes from a button or a link, so it may be made up."""
    group = session.get(Group, group_id)
    return group.info() if group else None


def start(tx: Transaction, group_id: int, player_id: int) -> None:
    if wish := tx.session.get(CallWish, (group_id, player_id)):
        wish.is_wanted = True
    else:
        tx.session.add(CallWish(group_id=group_id, player_id=player_id))


def stop(tx: Transaction, group_id: int, player_id: int) -> GroupInfo | None:
    """Returns the group, if the player has ever asked to be called to it."""
    if (wish := tx.session.get(CallWish, (group_id, player_id))) is None:
        return None
    wish.is_wanted = False
    return group_known_as(tx.session, group_id)


def due(session: Session, match_id: int, now: datetime) -> Due | None:
    """Those to call to a lobby, if they are still in the group."""
    match = queries.view(session, match_id)
    people = [player.info() for _, player in _callable(session, match, now)]
    return Due(match.group, people) if match.group and people else None


def call(
    tx: Transaction, match_id: int, members: Collection[int], outsiders: Collection[int]
) -> None:
    gathering = tx.session.get_one(Gathering, match_id)
    if gathering.call_at is None:
        return
    gathering.call_at = None
    match = queries.view(tx.session, match_id)
    if match.group is None:
        return
    facts = {
        "match": match.id,
        "group": match.group.id,
        "title": match.group.title,
        "variant": match.rules.name,
    }
    called = {}
    for wish, player in _callable(tx.session, match, tx.now):
        if player.id in members:
            called[player.id] = facts
        # An outsider takes a turn too, or enough of them would crowd the members out.
        if player.id in members or player.id in outsiders:
            wish.called_at = tx.now
    notices.tell_players(tx, LOBBY_OPEN, called)


def forget(tx: Transaction, player_id: int) -> None:
    tx.session.exec(delete(CallWish).where(col(CallWish.player_id) == player_id))


def _callable(session: Session, match: MatchView, now: datetime) -> list[tuple[CallWish, Player]]:
    """Those called longest ago come first. Whoever the lobby mentions has been called already."""
    group = match.group
    if group is None or match.status is not Status.LOBBY:
        return []
    is_day = FIRST_HOUR <= now.astimezone(ZoneInfo(zone_of(group))).hour < NIGHT_FROM_HOUR
    if not is_day or match.why_no_seat(None):
        return []
    called_at = col(CallWish.called_at)
    sits_there = engagements.has_seat(
        col(CallWish.player_id), col(Seat.departure).is_(None), col(Match.group_id) == group.id
    )
    wishes = (
        select(CallWish, Player)
        .join(Player)
        .where(CallWish.group_id == group.id, CallWish.is_wanted, Player.reachable, ~sits_there)
        .where(called_at.is_(None) | (called_at <= now - APART))
        .where(col(Player.id).not_in([*(each.id for each in match.invited), *match.unseated]))
        .where(col(Player.id).not_in(bars.barred_from(group.id)))
        .order_by(called_at.nulls_first(), col(Player.id))
    )
    return list(session.exec(wishes.limit(MOST_A_LOBBY)))
