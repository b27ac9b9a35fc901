"""Which ladder a match counts for, and who is scored against whom."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import func
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from ladder.matches.models import Departure, Kind
from ladder.matches.views import MatchView, SeatView
from ladder.players import Player
from ladder.ratings import ladders
from ladder.ratings.models import Placing, Result

MEETINGS_A_DAY = 3
MOVES_TO_PAY = 3
Pair = frozenset[int]


def ladder_of(match: MatchView) -> str | None:
    if not match.rated or any(seat.level for seat in match.seats):
        return None
    if match.group and match.kind in (Kind.GROUP, Kind.CHALLENGE, Kind.TOURNAMENT):
        return ladders.of_group(match.group.id)
    if match.kind in (Kind.RANKED, Kind.TOURNAMENT) and not match.rules.house_rules:
        return ladders.of_variant(match.rules.name)
    return None


def rated_seats(session: Session, match: MatchView) -> dict[int, SeatView]:
    """By player id: everyone but the banned, and those who never came to a tournament's table."""
    seats = {seat.person.id: seat for seat in match.seats if seat.person}
    banned = set(session.exec(select(Player.id).where(col(Player.id).in_(seats), Player.banned)))
    return {
        player_id: seat
        for player_id, seat in seats.items()
        if player_id not in banned and not _is_forfeit(match, seat)
    }


def scored_against(
    session: Session, ladder: str, seats: dict[int, SeatView], dealt_at: datetime
) -> dict[int, int]:
    """For each player, a bit for each seat that their rating is measured against.

    The day is counted back from the deal, so that what `Ready` said still holds at the end.
    """
    is_guarded = ladders.is_global(ladder)
    at_limit = pairs_at_daily_limit(session, seats, dealt_at) if is_guarded else set()
    return {
        player_id: sum(
            1 << other.number
            for other_id, other in seats.items()
            if other_id != player_id
            and Pair((player_id, other_id)) not in at_limit
            and not (is_guarded and is_gift(other, to=seat))
        )
        for player_id, seat in seats.items()
    }


def is_gift(seat: SeatView, *, to: SeatView) -> bool:
    """Whether `to` finished ahead of someone who left before their third move."""
    left_early = seat.departure is not None and seat.moves < MOVES_TO_PAY
    return left_early and (to.place or 0) <= (seat.place or 0)


def pairs_at_daily_limit(session: Session, player_ids: Collection[int], now: datetime) -> set[Pair]:
    """Those who have moved each other's global ratings, in any variant, enough for one day."""
    recent = col(Result.ended_at) > now - timedelta(days=1)
    oldest_first = col(Result.ended_at), col(Result.sequence)
    first = select(Result.sequence).where(recent).order_by(*oldest_first).limit(1).correlate(None)
    one, other = aliased(Placing), aliased(Placing)
    pair = col(one.player_id), col(other.player_id)
    counted = (
        col(one.scored_against)
        .bitwise_rshift(other.seat)
        .bitwise_or(col(other.scored_against).bitwise_rshift(one.seat))
    )
    pairs = (
        select(*pair)
        .join(other, (col(other.sequence) == one.sequence) & (pair[0] < pair[1]))
        .join(Result, col(Result.sequence) == one.sequence)
        .where(pair[0].in_(player_ids), col(one.sequence) >= first.scalar_subquery())
        .where(col(Result.ladder).startswith(ladders.GLOBAL), ~col(Result.voided))
        .where(counted.bitwise_and(1) == 1)
        .group_by(*pair)
        .having(func.count() >= MEETINGS_A_DAY)
    )
    return {Pair(players) for players in session.exec(pairs)}


def _is_forfeit(match: MatchView, seat: SeatView) -> bool:
    return match.kind is Kind.TOURNAMENT and seat.departure is Departure.REMOVED and not seat.moves
