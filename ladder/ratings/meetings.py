"""The rated games that some players have had with each other in the last 24 hours."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from ladder import remnants
from ladder.matches.models import EndReason
from ladder.ratings import ladders
from ladder.ratings.models import NOT_VOIDED, Placing, Result

MEETINGS_A_DAY = 3
FORFEITS = (EndReason.WALKOVER, EndReason.DESERTED)
"""The endings by resignation or timeouts."""
Pair = frozenset[int]


class Meeting(NamedTuple):
    """Two players in a game that moved the rating of at least one."""

    pair: Pair
    winner: int | None
    is_forfeit: bool
    is_rated_for_both: bool

    @property
    def is_rated_forfeit(self) -> bool:
        return self.is_forfeit and self.is_rated_for_both

    def is_played_win(self, winner: int, loser: int) -> bool:
        return not self.is_forfeit and self.winner == winner and loser in self.pair


def pairs_at_daily_limit(session: Session, player_ids: Collection[int], now: datetime) -> set[Pair]:
    """Those who have moved each other's global ratings, in any variant, enough for one day."""
    return at_limit(on_global_ladders(session, player_ids, now))


def at_limit(meetings: Iterable[Meeting]) -> set[Pair]:
    counts = Counter(each.pair for each in meetings)
    return {pair for pair, count in counts.items() if count >= MEETINGS_A_DAY}


def on_global_ladders(
    session: Session, player_ids: Collection[int], now: datetime
) -> list[Meeting]:
    return _since_yesterday(session, player_ids, now, col(Result.ladder).startswith(ladders.GLOBAL))


def on_ladder(
    session: Session, ladder: str, player_ids: Collection[int], now: datetime
) -> list[Meeting]:
    return _since_yesterday(session, player_ids, now, col(Result.ladder) == ladder)


def _since_yesterday(
    session: Session, player_ids: Collection[int], now: datetime, where: ColumnElement[bool]
) -> list[Meeting]:
    """Games from before a `/forget` are given under the id that their player has now."""
    person_of = remnants.identities(session, player_ids)
    recent = col(Result.ended_at) > now - timedelta(days=1)
    oldest_first = col(Result.ended_at), col(Result.sequence)
    first = select(Result.sequence).where(recent).order_by(*oldest_first).limit(1).correlate(None)
    one, other = aliased(Placing), aliased(Placing)
    rows = (
        select(one.player_id, other.player_id, one.place - other.place, col(Result.ending))
        .add_columns(
            col(one.scored_against).bitwise_rshift(other.seat).bitwise_and(1)
            + col(other.scored_against).bitwise_rshift(one.seat).bitwise_and(1)
        )
        .join_from(one, other, (col(other.sequence) == one.sequence) & (other.seat > one.seat))
        .join(Result, col(Result.sequence) == one.sequence)
        .where(col(one.player_id).in_(person_of), col(one.sequence) >= first.scalar_subquery())
        .where(where, NOT_VOIDED)
    )
    found = []
    for one_id, other_id, places_behind, ending, sides_rated in session.connection().execute(rows):
        if sides_rated and other_id in person_of:
            people = person_of[one_id], person_of[other_id]
            winner = people[places_behind > 0] if places_behind else None
            found.append(Meeting(Pair(people), winner, ending in FORFEITS, sides_rated == 2))
    return found
