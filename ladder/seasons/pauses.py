"""An admin earns no season points while they keep a close rival from playing.

Otherwise a bar, or a removal from the group, would let them overtake the leader unopposed.
"""

from collections.abc import Collection

from sqlalchemy import bindparam, union_all
from sqlmodel import Session, col, select

from ladder.bars import Bar
from ladder.membership import Removal
from ladder.seasons.models import Score
from ladder.storage.prepared import Prepared

PODIUM = 3
CLOSE_RACE = 2
"""Whoever has this many times another's points is out of their reach."""

_KEPT_OUT = Prepared(
    union_all(
        *(
            select(kind.admin_id, kind.player_id)
            .join(Score, col(Score.player_id) == kind.player_id)
            .where(kind.group_id == bindparam("group_id"))
            .where(Score.season_id == bindparam("season_id"))
            for kind in (Bar, Removal)
        )
    )
)
_POINTS = Prepared(
    select(Score.player_id, Score.points).where(Score.season_id == bindparam("season_id"))
)


def paused_among(
    session: Session, group_id: int, season_id: int, player_ids: Collection[int]
) -> set[int]:
    kept_out = _KEPT_OUT.run(session, group_id=group_id, season_id=season_id)
    return {
        admin_id
        for admin_id, player_id in kept_out
        if admin_id in player_ids and is_rival(session, season_id, player_id, admin_id)
    }


def is_rival(session: Session, season_id: int, player_id: int, admin_id: int | None) -> bool:
    """The player is on the season's podium, and the admin is not out of their reach."""
    points: dict[int | None, int] = dict(_POINTS.run(session, season_id=season_id))
    theirs = points.get(player_id, 0)
    ahead = sum(each > theirs for each in points.values())
    return ahead < PODIUM and points.get(admin_id, 0) < CLOSE_RACE * theirs
