"""The game after this one in a group: its rematch, or what is there for a latecomer."""

from dataclasses import replace
from datetime import timedelta
from itertools import chain

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from ladder.matches import choices, lobby, queries, reloading
from ladder.matches.gatherings import Gathering, Invitation
from ladder.matches.loaded import LoadedMatch
from ladder.matches.lobby import Setup
from ladder.matches.models import Kind, Match, Refusal, Status
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared

_REST = timedelta(hours=1)
_OPEN_REMATCHES = Prepared(
    select(Match.id, Match.has_board)
    .join(Gathering, col(Gathering.match_id) == Match.id)
    .where(Gathering.rematch_of == bindparam("old_id"), col(Match.ended_at).is_(None))
)
_INVITED_IN_VAIN = Prepared(
    select(Invitation.player_id)
    .join(Match)
    .join(Gathering, col(Gathering.match_id) == Match.id)
    .where(col(Invitation.player_id).in_(bindparam("player_ids")))
    .where(Match.group_id == bindparam("group_id"), col(Match.snapshot).is_(None))
    .where(
        (col(Gathering.rematch_of) == bindparam("old_id"))
        | (col(Match.ended_at) > bindparam("since"))
    )
)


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
    found: int | None = _OPEN_REMATCHES.scalar(tx.session, old_id=old_id)
    if found:
        lobby.join(tx, found, player_id)
        return found
    old = queries.view(tx.session, old_id)
    if not old.is_over:
        raise RefusedError(Refusal.ALREADY_DEALT)
    setup = replace(setup_like(tx.session, old), has_board=old.has_board and not aside)
    if old.group:
        setup = replace(setup, thread_id=old.group.topic_for(old.thread_id))
    people = [seat.person for seat in old.seats if seat.person and seat.person.telegram_id]
    unnamed = {player_id, *_invited_in_vain(tx, old)}
    return lobby.gather(
        tx,
        setup,
        [player_id],
        [seat.level for seat in old.seats if seat.level and not seat.person],
        invited=[person.id for person in people if person.id not in unnamed],
        rematch_of=old_id,
    ).id


def rematch_is_aside(session: Session, old: MatchView) -> bool:
    return not next(iter(_OPEN_REMATCHES.run(session, old_id=old.id)), old).has_board


def instead_of(session: Session, missed: MatchView, player_id: int) -> MatchView | None:
    """In the topic of a lobby that they missed: their own table, a lobby, or a game."""
    assert missed.group
    tables = reloading.views(session, queries.boards_in(session, missed.group.id, missed.thread_id))
    own = (t for t in tables if t.is_still_in(player_id))
    lobbies = (t for t in tables if t.status is Status.LOBBY and not t.why_no_seat(player_id))
    games = (t for t in tables if t.status is Status.PLAYING and t.kind is not Kind.TOURNAMENT)
    return next(chain(own, lobbies, (game for game in games if game.has_board)), None)


def forget(tx: Transaction, player_id: int) -> None:
    for row in tx.session.exec(select(Invitation).where(Invitation.player_id == player_id)).all():
        tx.session.delete(row)
        if tx.session.get_one(Match, row.match_id).status is Status.LOBBY:
            tx.changed(LoadedMatch.load(tx.session, row.match_id).update())


def _invited_in_vain(tx: Transaction, old: MatchView) -> set[int]:
    """Those who let a rematch go by: of this game, or of any in the group within the hour."""
    rows = _INVITED_IN_VAIN.run(
        tx.session,
        player_ids=[seat.person.id for seat in old.seats if seat.person],
        group_id=old.group and old.group.id,
        old_id=old.id,
        since=tx.now - _REST,
    )
    return {row.player_id for row in rows}
