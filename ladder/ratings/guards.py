"""Which ladder a match counts for, and who is scored against whom."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import combinations, permutations

from sqlalchemy import func
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from ladder.matches.models import Departure, Kind
from ladder.matches.views import MatchView, SeatView
from ladder.players import Player
from ladder.ratings import ladders
from ladder.ratings.exclusions import Exclusion, Reason
from ladder.ratings.models import NOT_VOIDED, Placing, Result

MEETINGS_A_DAY = 3
MOVES_TO_PAY = 3
Pair = frozenset[int]


@dataclass(frozen=True, slots=True)
class WhatCounts:
    ladder: str | None
    scored_against: dict[int, int]
    """For each player who is not left out, a bit for each seat that they are measured against."""
    exclusions: list[Exclusion]


def judge(session: Session, match: MatchView, dealt_at: datetime) -> WhatCounts:
    """The day is counted back from the deal, so that what `Ready` said still holds at the end."""
    seats = {seat.person.id: seat for seat in match.seats if seat.person}
    ladder = _ladder_of(match)
    if ladder is None:
        return WhatCounts(None, {}, _why_no_ladder(match))
    left_out = _left_out(session, match, seats)
    exclusions = [Exclusion(reason, (seats.pop(id_).number,)) for id_, reason in left_out.items()]
    is_guarded = ladders.is_global(ladder)
    at_limit = pairs_at_daily_limit(session, seats, dealt_at) if is_guarded else set()
    scored_against = dict.fromkeys(seats, 0)
    for (player_id, seat), (other_id, other) in permutations(seats.items(), 2):
        if Pair((player_id, other_id)) in at_limit:
            pair = tuple(sorted((seat.number, other.number)))
            exclusions.append(Exclusion(Reason.DAILY_LIMIT, pair))
        elif is_guarded and is_gift(other, to=seat):
            exclusions.append(Exclusion(Reason.EARLY_EXIT, (other.number,)))
        else:
            scored_against[player_id] |= 1 << other.number
    return WhatCounts(ladder, scored_against, list(dict.fromkeys(exclusions)))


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
        .where(col(Result.ladder).startswith(ladders.GLOBAL), NOT_VOIDED)
        .where(counted.bitwise_and(1) == 1)
        .group_by(*pair)
        .having(func.count() >= MEETINGS_A_DAY)
    )
    return {Pair(players) for players in session.exec(pairs)}


def _ladder_of(match: MatchView) -> str | None:
    if match.kind is Kind.SOLO:
        return ladders.solo(match.rules.name)
    if not match.rated or any(seat.level for seat in match.seats):
        return None
    if match.group and match.kind in (Kind.GROUP, Kind.CHALLENGE, Kind.TOURNAMENT):
        return ladders.of_group(match.group.id)
    if match.kind in (Kind.RANKED, Kind.TOURNAMENT) and not match.rules.house_rules:
        return ladders.of_variant(match.rules.name)
    return None


def _why_no_ladder(match: MatchView) -> list[Exclusion]:
    if match.kind is Kind.RANKED and not match.rated:
        # The queue deals a match unrated only when every pair in it is at the limit.
        pairs = combinations(range(len(match.seats)), 2)
        return [Exclusion(Reason.DAILY_LIMIT, pair) for pair in pairs]
    is_public = match.rated and match.group is None
    return [Exclusion(Reason.HOUSE_RULES, ())] if is_public and match.rules.house_rules else []


def _left_out(session: Session, match: MatchView, seats: dict[int, SeatView]) -> dict[int, Reason]:
    """Those for whom the table is rated as if they had not sat there."""
    no_shows = [
        player_id
        for player_id, seat in seats.items()
        if match.kind is Kind.TOURNAMENT and seat.departure is Departure.REMOVED and not seat.moves
    ]
    banned = session.exec(select(Player.id).where(col(Player.id).in_(seats), Player.banned))
    return dict.fromkeys(no_shows, Reason.NO_SHOW) | dict.fromkeys(banned, Reason.BANNED)
