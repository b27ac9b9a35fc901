"""What an admin needs to know of a member before kicking or barring them."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, select

from ladder import bars, engagements, groups, players
from ladder.matches import reloading
from ladder.matches.models import Kind, Match, Seat
from ladder.matches.views import MatchView
from ladder.players import Player, PlayerInfo
from ladder.seasons import months, pauses


@dataclass(frozen=True)
class Member:
    person: PlayerInfo
    tables: list[MatchView]
    """Those from which they can be taken."""
    is_in_tournament_game: bool
    is_barred: bool
    barred_until: datetime | None
    is_known_here: bool
    """They have sat at one of the group's tables, or are barred from them."""


def look_up(session: Session, group_id: int, player_id: int) -> Member | None:
    """The id comes from a button, so it may be made up."""
    if (player := session.get(Player, player_id)) is None:
        return None
    bar = bars.find(session, group_id, player_id)
    seats = select(Seat.id).join(Match).where(Seat.player_id == player_id)
    has_sat = session.exec(seats.where(Match.group_id == group_id).limit(1)).first() is not None
    in_tournaments = engagements.seats_of(session, player_id, Kind.TOURNAMENT).values()
    return Member(
        player.info(group_id),
        tables_of(session, group_id, player_id),
        is_in_tournament_game=any(each.group_id == group_id for each in in_tournaments),
        is_barred=bar is not None,
        barred_until=bar.until if bar else None,
        is_known_here=has_sat or bar is not None,
    )


def tables_of(session: Session, group_id: int, player_id: int) -> list[MatchView]:
    """The group's lobbies and games that they are still in, but for a tournament's."""
    seats = engagements.seats_of(session, player_id).values()
    here = [t.id for t in seats if t.group_id == group_id and t.kind is not Kind.TOURNAMENT]
    return [match for match in reloading.views(session, here) if match.is_still_in(player_id)]


def tables_in_chat(session: Session, chat_id: int, telegram_id: int) -> list[MatchView]:
    group, player = groups.find(session, chat_id), players.find(session, telegram_id)
    return tables_of(session, group.id, player.id) if group and player else []


def is_rival(
    session: Session, group_id: int, player_id: int, admin_id: int | None, now: datetime
) -> bool:
    """Whether a bar on the player would pause that admin's season points."""
    _, season = months.current(session, groups.info(session, group_id), now)
    return season is not None and pauses.is_rival(session, season.id, player_id, admin_id)
