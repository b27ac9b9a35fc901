"""Imposing and lifting a bar.

A bar decides no contest that is under way. A game is played on by a computer, a tournament that
has begun is played to its end, and a season's title goes to whoever has the most points.
`seasons/pauses.py` keeps the admin from overtaking a rival meanwhile.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto

from sqlmodel import Session, col, select

from ladder import bars, play, players, withdrawals
from ladder.bars import Bar
from ladder.invitations import admission
from ladder.matches import lobby
from ladder.moderation import acts, members
from ladder.moderation.acts import ActKind
from ladder.offers import lifecycle
from ladder.offers.models import Offer
from ladder.puzzles import solvers
from ladder.ratings import stored
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments.notify import NoticeKind


class Term(StrEnum):
    DAY = auto()
    MONTH = auto()
    FOR_GOOD = auto()


class Refusal(Enum):
    NOT_BARRED = auto()


_LENGTHS = {Term.DAY: timedelta(days=1), Term.MONTH: timedelta(days=30)}
_SAME_TAP = timedelta(minutes=1)


def impose(
    tx: Transaction,
    group_id: int,
    thread_id: int | None,
    admin_id: int,
    player_id: int,
    term: Term,
    seated_admins: Collection[int] = (),
) -> None:
    """It replaces any bar that they have, and takes them from the group's open tables."""
    until = tx.now + _LENGTHS[term] if term in _LENGTHS else None
    bar = bars.find(tx.session, group_id, player_id)
    if bar and bar.admin_id == admin_id and _is_same(bar.until, until):
        return
    bar = bar or Bar(group_id=group_id, player_id=player_id)
    bar.until, bar.admin_id = until, admin_id
    tx.session.add(bar)
    lifecycle.decline_all(tx, player_id, col(Offer.group_id) == group_id)
    for match in members.tables_of(tx.session, group_id, player_id):
        if match.game is None:
            lobby.unseat(tx, match.id, player_id)
        else:
            play.kick(tx, match.id, player_id, {admin_id, *seated_admins})
    admission.unseat_in_group(tx, group_id, player_id)
    withdrawals.cancel_sign_ups(tx, group_id, player_id, NoticeKind.BARRED_FROM_GROUP, until)
    _relist(tx, player_id)
    acts.record(
        tx,
        group_id,
        admin_id,
        ActKind.BARRED,
        player_id=player_id,
        thread_id=thread_id,
        until=until.isoformat() if until else None,
        is_rival=members.is_rival(tx.session, group_id, player_id, admin_id, tx.now),
    )


def lift(
    tx: Transaction, group_id: int, thread_id: int | None, admin_id: int, player_id: int
) -> None:
    if (bar := bars.find(tx.session, group_id, player_id)) is None:
        raise RefusedError(Refusal.NOT_BARRED)
    _end(tx, bar)
    acts.record(tx, group_id, admin_id, ActKind.UNBARRED, player_id=player_id, thread_id=thread_id)


def expire(tx: Transaction, bar_id: int) -> None:
    if (bar := tx.session.get(Bar, bar_id)) and bar.until and bar.until <= tx.now:
        _end(tx, bar)


def in_force(
    session: Session, group_id: int, skip: int, most: int
) -> list[tuple[int, str | None, datetime | None]]:
    """Newest first: each player's id and name, and the bar's end."""
    newest_first = select(Bar).where(Bar.group_id == group_id).order_by(col(Bar.id).desc())
    found = session.exec(newest_first.offset(skip).limit(most)).all()
    return [(b.player_id, players.name_of(session, b.player_id, group_id), b.until) for b in found]


def _is_same(one: datetime | None, other: datetime | None) -> bool:
    return abs(one - other) < _SAME_TAP if one and other else one == other


def _end(tx: Transaction, bar: Bar) -> None:
    tx.session.delete(bar)
    _relist(tx, bar.player_id)


def _relist(tx: Transaction, player_id: int) -> None:
    stored.relist(tx.session, player_id)
    solvers.announce_to_groups_of(tx, player_id)
