"""Which ladder a match counts for, and who is scored against whom."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import combinations, groupby

from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from ladder.matches.models import Departure, Kind
from ladder.matches.views import MatchView, SeatView
from ladder.players import Player
from ladder.ratings import ladders
from ladder.ratings.models import Placing, Result
from ladder.ratings.tally import Finisher

MEETINGS_A_DAY = 3
MOVES_TO_PAY = 3
Pair = frozenset[int]


def ladder_of(match: MatchView) -> str | None:
    if not match.rated or any(seat.level for seat in match.seats):
        return None
    if match.venue and match.kind in (Kind.GROUP, Kind.CHALLENGE, Kind.TOURNAMENT):
        return ladders.of_group(match.venue.id)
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
    session: Session, ladder: str, seats: dict[int, SeatView], now: datetime
) -> dict[int, int]:
    """For each player, a bit for each seat that their rating is measured against."""
    is_guarded = ladders.is_global(ladder)
    spent = spent_pairs(session, seats, now) if is_guarded else set()
    return {
        player_id: sum(
            1 << other.number
            for other_id, other in seats.items()
            if other_id != player_id
            and Pair((player_id, other_id)) not in spent
            and not (is_guarded and is_gift(other, to=seat))
        )
        for player_id, seat in seats.items()
    }


def is_gift(seat: SeatView, *, to: SeatView) -> bool:
    """Whether `to` finished ahead of someone who left before their third move."""
    left_early = seat.departure is not None and seat.moves < MOVES_TO_PAY
    return left_early and (to.place or 0) <= (seat.place or 0)


def spent_pairs(session: Session, player_ids: Collection[int], now: datetime) -> set[Pair]:
    """Those who have moved each other's global ratings, in any variant, enough for one day."""
    recent = col(Result.ended_at) > now - timedelta(days=1)
    oldest_first = col(Result.ended_at), col(Result.sequence)
    first = select(Result.sequence).where(recent).order_by(*oldest_first).limit(1).correlate(None)
    rows = session.connection().execute(
        select_columns(Placing)
        .join(Result)
        .where(col(Placing.player_id).in_(player_ids))
        .where(col(Placing.sequence) >= first.scalar_subquery())
        .where(col(Result.ladder).startswith(ladders.GLOBAL), ~col(Result.voided))
        .order_by(col(Placing.sequence))
    )
    meetings: Counter[Pair] = Counter()
    for _, table in groupby(rows, key=lambda row: row.sequence):
        finishers = [Finisher(r.seat, r.player_id, r.place, r.scored_against) for r in table]
        meetings.update(
            Pair((one.player_id, other.player_id))
            for one, other in combinations(finishers, 2)
            if one.is_scored_against(other.seat) or other.is_scored_against(one.seat)
        )
    return {pair for pair, count in meetings.items() if count >= MEETINGS_A_DAY}


def _is_forfeit(match: MatchView, seat: SeatView) -> bool:
    return match.kind is Kind.TOURNAMENT and seat.departure is Departure.REMOVED and not seat.moves
