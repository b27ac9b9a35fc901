"""Which of a group's tables somebody who wants to play is led to."""

from dataclasses import replace

from sqlmodel import Session

from ladder import bars, groups
from ladder.matches import lobby, queries, reloading
from ladder.matches.gatherings import Gathering
from ladder.matches.loaded import LoadedMatch
from ladder.matches.lobby import Setup
from ladder.matches.models import Status
from ladder.matches.views import MatchView
from ladder.storage.database import Transaction
from ladder.unreadable import each_readable


def find_or_open(
    tx: Transaction, setup: Setup, host_id: int | None, variant: str | None
) -> MatchView:
    """A lobby with room, or else the topic's own table.

    `variant` is the one that was named, if one was. The host of a lobby changes it so.
    """
    assert setup.group_id is not None
    if host_id:
        bars.require_none(tx.session, setup.group_id, host_id)
    own = queries.table_in(tx.session, setup.group_id, setup.thread_id)
    if host_id and not own:
        leave_empty_lobbies(tx, setup.group_id, setup.thread_id, host_id)
    lobbies = _lobbies(tx.session, setup, host_id)
    if not own:  # a side lobby holds only those who sit in it while the topic's table is free
        lobbies = [each for each in lobbies if host_id and each.seat_of(host_id)]
    hosted = [each for each in lobbies if host_id and each.host_id == host_id]
    if host_id and hosted:
        if variant not in (None, hosted[0].rules.name):
            lobby.configure(tx, hosted[0].id, host_id, variant=variant)
        return queries.view(tx.session, hosted[0].id)
    if fitting := [each for each in lobbies if variant in (None, each.rules.name)]:
        return fitting[0]
    if own:
        return queries.view(tx.session, own)
    return lobby.open_lobby(tx, setup, host_id)


def sit_aside(tx: Transaction, setup: Setup, player_id: int) -> int:
    """Those who ask for another table of one variant meet in one lobby."""
    for match in _lobbies(tx.session, setup, player_id):
        if match.is_aside and match.rules.name == setup.rules.name:
            lobby.join(tx, match.id, player_id)
            return match.id
    return lobby.open_lobby(tx, replace(setup, has_board=False), player_id).id


def leave_empty_lobbies(
    tx: Transaction, group_id: int, thread_id: int | None, player_id: int
) -> None:
    """Close the side lobbies of a topic in which nobody has joined the player."""
    found = queries.boards_in(tx.session, group_id, thread_id, Status.LOBBY)
    for match in reloading.views(tx.session, found):
        if match.is_aside and [s.person.id for s in match.seats if s.person] == [player_id]:
            lobby.leave(tx, match.id, player_id)


def move_to_topic(tx: Transaction, chat_id: int, deleted: int | None, new: int | None) -> None:
    """The open tables of a deleted topic follow their boards, so that commands find them."""
    if (group := groups.find(tx.session, chat_id)) is None:
        return
    key, found = queries.topic_key(group.id, new), queries.boards_in(tx.session, group.id, deleted)
    for loaded in each_readable(tx.session, LoadedMatch.load, found):
        is_free = queries.table_in(tx.session, group.id, new) is None
        loaded.match.thread_id = new
        loaded.match.topic = key if loaded.match.topic and is_free else None
        loaded.save(tx)


def _lobbies(session: Session, setup: Setup, player_id: int | None) -> list[MatchView]:
    """Those of the topic that the player sits in or could. A rematch aside is for its players."""
    assert setup.group_id is not None

    def is_open_to_them(match: MatchView) -> bool:
        if player_id and match.seat_of(player_id):
            return True
        gathering = session.get(Gathering, match.id)
        is_reserved = match.is_aside and gathering and gathering.rematch_of
        return not (match.why_no_seat(player_id) or is_reserved)

    found = queries.boards_in(session, setup.group_id, setup.thread_id, Status.LOBBY)
    return list(filter(is_open_to_them, reloading.views(session, found)))
