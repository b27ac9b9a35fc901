"""Several matches at once. One that cannot be read is left out."""

from collections.abc import Iterable

from sqlmodel import Session, col, select

from ladder.groups import Group
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import IS_OPEN, Kind, Match, Seat
from ladder.matches.views import MatchUpdate, MatchView
from ladder.players import Player
from ladder.shards import ALL, Shards, shard_of
from ladder.unreadable import each_readable

_OPEN = select(Match.id).where(IS_OPEN)


def open_ids(session: Session, shards: Shards = ALL, only: int | None = None) -> list[int]:
    """Of those with a screen in these shards, as `MatchView.chats` has it but with no snapshot."""
    wanted = _OPEN if only is None else _OPEN.where(Match.id == only)
    if shards == ALL:
        return list(session.exec(wanted))
    is_private = ~col(Match.has_board) | (Match.kind == Kind.TOURNAMENT) | col(Seat.in_private)
    of_groups = wanted.add_columns(col(Group.chat_id)).join_from(Match, Group)
    of_players = (
        wanted.add_columns(col(Player.telegram_id))
        .join_from(Match, Seat)
        .join(Player, col(Player.id) == Seat.player_id)
        .where(is_private)
    )
    chats = session.connection().execute(of_groups.union(of_players))
    return sorted({match_id for match_id, chat_id in chats if shard_of(chat_id) in shards})


def open_in_group(session: Session, group_id: int) -> list[int]:
    return list(session.exec(_OPEN.where(Match.group_id == group_id)))


def update(session: Session, match_id: int) -> MatchUpdate:
    return LoadedMatch.load(session, match_id).update()


def updates(session: Session, match_ids: list[int]) -> list[MatchUpdate]:
    return each_readable(session, update, match_ids)


def views(session: Session, match_ids: Iterable[int]) -> list[MatchView]:
    return each_readable(session, _view, match_ids)


def with_ending_owed(session: Session) -> list[MatchView]:
    owed = select(Match.id).where(col(Match.ending_owed).in_([True]))
    return views(session, session.exec(owed).all())


def _view(session: Session, match_id: int) -> MatchView:
    return LoadedMatch.load(session, match_id).view()
