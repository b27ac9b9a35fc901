"""The game after this one in a group: a rematch, or a lobby for those who waited."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from sqlmodel import Session, col, delete, select

from ladder.matches import choices, lobby, queries, reloading
from ladder.matches.gatherings import Gathering, Invitation, NextSeat
from ladder.matches.loaded import LoadedMatch
from ladder.matches.lobby import Setup
from ladder.matches.models import Kind, Match, Refusal, Status
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction


class WaitRefusal(Enum):
    NEXT_IS_FULL = auto()


def setup_like(session: Session, old: MatchView) -> Setup:
    """An open table with the rules, clock and rated switch of `old`."""
    switch = choices.rated_switch(session, old.id)
    # Matches from before the switch was kept have none, and it was on by default.
    was_on = old.rated or any(seat.level and not seat.person for seat in old.seats)
    return Setup(
        kind=Kind.GROUP if old.group else old.kind,
        rules=old.rules,
        turn_seconds=old.turn_seconds,
        rated=old.group is not None and (was_on if switch is None else switch),
        group_id=old.group.id if old.group else None,
        thread_id=old.thread_id,
        has_board=old.has_board,
    )


def rematch(tx: Transaction, old_id: int, player_id: int, *, aside: bool = False) -> int:
    """Seat the player in the one rematch of that game. It is refused a table that is in use."""
    if found := _open_rematch(tx.session, old_id):
        lobby.join(tx, found, player_id)
        return found
    old = queries.view(tx.session, old_id)
    if not old.is_over:
        raise RefusedError(Refusal.ALREADY_DEALT)
    setup = replace(setup_like(tx.session, old), has_board=old.has_board and not aside)
    people = [seat.person for seat in old.seats if seat.person and seat.person.telegram_id]
    return lobby.gather(
        tx,
        setup,
        [player_id],
        [seat.level for seat in old.seats if seat.level and not seat.person],
        invited=[person.id for person in people if person.id != player_id],
        rematch_of=old_id,
    ).id


def rematch_is_aside(session: Session, old: MatchView) -> bool:
    found = _open_rematch(session, old.id)
    return not (session.get_one(Match, found) if found else old).has_board


def instead_of(session: Session, missed: MatchView, player_id: int) -> MatchView | None:
    """In the topic of a lobby that they missed: one with room, or else the game to wait for."""
    assert missed.group
    tables = reloading.views(session, queries.boards_in(session, missed.group.id, missed.thread_id))
    if any(table.is_still_in(player_id) for table in tables):
        return None
    lobbies = (t for t in tables if t.status is Status.LOBBY and len(t.seats) < t.rules.max_players)
    games = (t for t in tables if t.status is Status.PLAYING and t.kind is not Kind.TOURNAMENT)
    return next(lobbies, None) or next((game for game in games if game.has_board), None)


def wait_for_next(tx: Transaction, match_id: int, player_id: int) -> int:
    """Returns how many wait now."""
    loaded = LoadedMatch.load(tx.session, match_id).require(Status.PLAYING)
    if loaded.match.topic is None:
        raise RefusedError(Refusal.NOT_A_MEMBER)
    waiting = _waiting(tx.session, match_id)
    if player_id in waiting:
        return len(waiting)
    if len(waiting) >= loaded.rules.max_players:
        raise RefusedError(WaitRefusal.NEXT_IS_FULL)
    lobby.require_room(tx, player_id)
    tx.session.add(NextSeat(match_id=match_id, player_id=player_id))
    return len(waiting) + 1


def stop_waiting(tx: Transaction, group_id: int, player_id: int) -> bool:
    """Returns whether the player was waiting in that group."""
    theirs = select(NextSeat).join(Match).where(NextSeat.player_id == player_id)
    rows = tx.session.exec(theirs.where(Match.group_id == group_id)).all()
    for row in rows:
        tx.session.delete(row)
    return bool(rows)


def open_for_waiting(tx: Transaction, ended: MatchView) -> None:
    """In the transaction that frees the table, so that nobody can take it from them."""
    if not (ended.has_board and ended.group and (waiting := _waiting(tx.session, ended.id))):
        return
    tx.session.exec(delete(NextSeat).where(col(NextSeat.match_id) == ended.id))
    free = [each for each in waiting if _is_free(tx.session, ended.group.id, each)]
    if free and ended.group.has_bot:
        lobby.gather(tx, setup_like(tx.session, ended), free, invited=free, is_broadcast=True)


def forget(tx: Transaction, player_id: int) -> None:
    tx.session.exec(delete(NextSeat).where(col(NextSeat.player_id) == player_id))
    for row in tx.session.exec(select(Invitation).where(Invitation.player_id == player_id)).all():
        tx.session.delete(row)
        if tx.session.get_one(Match, row.match_id).status is Status.LOBBY:
            tx.changed(LoadedMatch.load(tx.session, row.match_id).update())


def _is_free(session: Session, group_id: int, player_id: int) -> bool:
    """Whoever has found another table in the group meanwhile waits no longer."""
    tables = reloading.views(session, queries.tables_of(session, player_id))
    return len(tables) < lobby.TABLES_PER_PLAYER and not any(
        table.group and table.group.id == group_id and table.is_still_in(player_id)
        for table in tables
    )


def _waiting(session: Session, match_id: int) -> Sequence[int]:
    waiting = select(NextSeat.player_id).where(NextSeat.match_id == match_id)
    return session.exec(waiting.order_by(col(NextSeat.id))).all()


def _open_rematch(session: Session, old_id: int) -> int | None:
    rematches = select(Match.id).join(Gathering, col(Gathering.match_id) == Match.id)
    return session.exec(
        rematches.where(Gathering.rematch_of == old_id, col(Match.ended_at).is_(None))
    ).first()
