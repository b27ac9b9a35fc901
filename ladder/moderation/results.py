"""A group's results as its admins see them: its players, and each one's games."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import Session, col, select

from ladder.groups import Group, GroupInfo
from ladder.players import Player, PlayerInfo
from ladder.ratings import history, ladders
from ladder.ratings.history import HeadToHead, History
from ladder.ratings.models import Rating
from ladder.tournaments import voiding

_PLAYERS_ON_A_PAGE = 12
_MOST_BEATEN = 5
_LAST_PAGE = 1_000_000


@dataclass(frozen=True, slots=True)
class Roster:
    page: int
    players: tuple[PlayerInfo, ...]
    has_more: bool


@dataclass(frozen=True, slots=True)
class MembersGames:
    history: History
    most_beaten: list[HeadToHead]
    tournaments: list[int]
    """For each on this page, one of its matches."""


def group_if_any(session: Session, group_id: int) -> GroupInfo | None:
    group = session.get(Group, group_id)
    return group.info() if group else None


def people(session: Session, group_id: int, player_ids: Collection[int]) -> dict[int, PlayerInfo]:
    found = session.exec(select(Player).where(col(Player.id).in_(player_ids)))
    return {player.id: player.info(group_id) for player in found}


def roster(session: Session, group_id: int, page: int) -> Roster:
    """Everybody with a rating there, best first: also those whom the ladder does not show."""
    page, size = max(0, min(page, _LAST_PAGE)), _PLAYERS_ON_A_PAGE
    rated = select(Player).join(Rating).where(Rating.ladder == ladders.of_group(group_id))
    best_first = rated.order_by(col(Rating.rating).desc(), col(Player.id))
    found = session.exec(best_first.offset(page * size).limit(size + 1)).all()
    return Roster(page, tuple(each.info(group_id) for each in found[:size]), len(found) > size)


def games_of(session: Session, group_id: int, player_id: int, page: int) -> MembersGames | None:
    """None if that page has no game, so that a made-up button cannot learn a stranger's name."""
    past = history.history(session, player_id, page, group_id=group_id, rival_id=None)
    if not past.games:
        return None
    tournaments = {
        tournament.id: game.match_id
        for game in past.games
        if not game.voided and (tournament := voiding.tournament_of(session, game.match_id))
    }
    beaten = history.most_beaten(session, player_id, group_id, _MOST_BEATEN)
    return MembersGames(past, beaten, list(tournaments.values()))
