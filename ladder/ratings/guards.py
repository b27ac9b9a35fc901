"""What counts. A match is judged here once, as it ends, and the verdict is stored with its result.

Ratings, season points, arena points and titles all follow from that verdict.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from itertools import combinations, permutations

from sqlalchemy import bindparam, func
from sqlmodel import Session, col, select

from ladder import remnants
from ladder.matches.models import Departure, EndReason, Kind, LoggedMove
from ladder.matches.views import MatchView, SeatView
from ladder.players import Player
from ladder.ratings import ladders, meetings
from ladder.ratings.exclusions import Exclusion, Reason
from ladder.ratings.meetings import FORFEITS, Pair
from ladder.ratings.models import NOT_VOIDED, Placing, Result
from ladder.storage.prepared import Prepared

MOVES_TO_PAY = 3
FEWEST_FOR_A_TITLE = 4
_COUNTED = col(Placing.counted) & (col(Placing.scored_against) != 0) & NOT_VOIDED
_PLAYS = Prepared(
    select(LoggedMove.seat, func.count())
    .where(LoggedMove.match_id == bindparam("match_id"), col(LoggedMove.move).startswith("play "))
    .group_by(col(LoggedMove.seat))
)
_BANNED = Prepared(select(Player.id).where(col(Player.id).in_(bindparam("ids")), Player.banned))


@dataclass(frozen=True, slots=True)
class WhatCounts:
    ladder: str | None
    exclusions: list[Exclusion]
    scored_against: dict[int, int] = field(default_factory=dict)
    """For each player who is not left out, a bit for each seat that they are measured against."""
    counted: Collection[int] = ()
    """The players who really played, against somebody who could have cost them rating."""


def judge(session: Session, match: MatchView, dealt_at: datetime) -> WhatCounts:
    """The day is counted back from the deal, so that what `Ready` said still holds at the end."""
    seats = {seat.person.id: seat for seat in match.seats if seat.person}
    ladder = _ladder_of(match)
    if ladder is None:
        return WhatCounts(None, _why_no_ladder(match))
    left_out = _left_out(session, match, seats)
    exclusions = [Exclusion(reason, (seats.pop(id_).number,)) for id_, reason in left_out.items()]
    played = _seats_that_played(session, match)
    limits = _limits(session, match, ladder, seats, played, dealt_at)
    against = dict.fromkeys(seats, 0)
    for (player_id, seat), (other_id, other) in permutations(seats.items(), 2):
        why = limits.get((player_id, other_id)) or _why_not_after_kick(seat, other)
        if why := why or _why_no_gain(match, seat, other, played):
            exclusions.append(why)
        else:
            against[player_id] |= 1 << other.number
    counted = {
        player_id
        for (player_id, seat), (other_id, other) in permutations(seats.items(), 2)
        if seat.number in played
        and against[player_id] >> other.number & against[other_id] >> seat.number & 1
    }
    exclusions += [
        Exclusion(Reason.NO_CARD, (seat.number,))
        for player_id, seat in seats.items()
        if against[player_id] and seat.number not in played and not has_left(match, seat)
    ]
    return WhatCounts(ladder, list(dict.fromkeys(exclusions)), against, counted)


def has_left(match: MatchView, seat: SeatView) -> bool:
    has_conceded = seat.departure not in (None, Departure.KICKED)
    return has_conceded or (match.ending is EndReason.DESERTED and seat.timeouts > 0)


def earns_arena_points(session: Session, match: MatchView, seat: SeatView) -> bool:
    """A game that was played out does even if it is unrated; a forfeit only if it counted."""
    if match.ending not in FORFEITS:
        return seat.number in _seats_that_played(session, match)
    own = select(Placing).join(Result).where(Result.match_id == match.id, _COUNTED)
    return session.exec(own.where(Placing.seat == seat.number)).first() is not None


def was_contested(session: Session, match: MatchView) -> bool:
    """People played it to its end, and at least two laid cards on three turns or more."""
    if any(seat.departure is Departure.KICKED for seat in match.seats):
        return False
    plays = _plays_by_seat(session, match).values()
    return match.ending not in FORFEITS and sum(each >= MOVES_TO_PAY for each in plays) > 1


def counted_games(session: Session, match_ids: Collection[int]) -> Counter[int]:
    """How many of these matches counted for each player."""
    rows = select(Placing.player_id).join(Result).where(col(Result.match_id).in_(match_ids))
    return Counter(session.exec(rows.where(_COUNTED)))


def fit_for_honours(session: Session, match_ids: Collection[int]) -> set[int]:
    """The players whom a tournament of these matches may give its title or a bonus."""
    counted = set(counted_games(session, match_ids))
    person_of = remnants.identities(session, counted)
    people = {person_of[player_id] for player_id in counted}
    return counted if len(people) >= FEWEST_FOR_A_TITLE else set()


def _plays_by_seat(session: Session, match: MatchView) -> dict[int | None, int]:
    """A seat that never laid a card is missing."""
    return dict(_PLAYS.run(session, match_id=match.id))


def _seats_that_played(session: Session, match: MatchView) -> set[int]:
    """Whoever stays while another goes out has played, even if no card of theirs ever fitted."""
    laid_a_card = _plays_by_seat(session, match)
    is_played_out = match.ending is EndReason.PLAYED_OUT and any(
        seat.place == 1 and seat.number in laid_a_card for seat in match.seats
    )

    def has_played(seat: SeatView) -> bool:
        if has_left(match, seat):
            return seat.moves >= MOVES_TO_PAY and seat.number in laid_a_card
        was_there = seat.moves > 0 or not seat.timeouts
        return seat.number in laid_a_card or (is_played_out and was_there)

    return {seat.number for seat in match.seats if has_played(seat)}


def _why_not_after_kick(seat: SeatView, other: SeatView) -> Exclusion | None:
    """A kicked player is rated by the computer's place, if they had begun to play the hand.

    An admin can always lose to them, and never gains from them, since admins could kick for
    each other, and Telegram does not always say which of them removed a member.
    """
    if (other.kicked_by or 0) >> seat.number & 1:
        return None if _is_behind(seat, other) else Exclusion(Reason.OWN_KICK, (seat.number,))
    for each in (seat, other):
        if each.departure is Departure.KICKED and each.moves < MOVES_TO_PAY:
            return Exclusion(Reason.KICKED_EARLY, (each.number,))
    return None


def _why_no_gain(
    match: MatchView, seat: SeatView, other: SeatView, played: Collection[int]
) -> Exclusion | None:
    """A loss always stands, or not playing would be a way out of one."""
    if _is_behind(seat, other):
        return None
    if has_left(match, other) and other.number not in played:
        return _why_unplayed(match, other)
    return None if seat.number in played else _why_unplayed(match, seat)


def _why_unplayed(match: MatchView, seat: SeatView) -> Exclusion:
    if not has_left(match, seat):
        return Exclusion(Reason.NO_CARD, (seat.number,))
    is_early = seat.moves < MOVES_TO_PAY
    return Exclusion(Reason.EARLY_EXIT if is_early else Reason.LEFT_UNPLAYED, (seat.number,))


def _is_behind(seat: SeatView, other: SeatView) -> bool:
    return (seat.place or 0) > (other.place or 0)


def _limits(
    session: Session,
    match: MatchView,
    ladder: str,
    seats: dict[int, SeatView],
    played: Collection[int],
    dealt_at: datetime,
) -> dict[tuple[int, int], Exclusion]:
    """By player and opponent: who has met whom too often today to be scored against them."""
    if ladders.is_global(ladder):
        reason, today = Reason.DAILY_LIMIT, meetings.on_global_ladders(session, seats, dealt_at)
        full = meetings.at_limit(today)
    elif match.ending in FORFEITS:
        reason, today = Reason.FORFEIT_LIMIT, meetings.on_ladder(session, ladder, seats, dealt_at)
        full = meetings.at_limit(each for each in today if each.is_rated_forfeit)
    else:
        return {}
    limits = {}
    for (player_id, seat), (other_id, other) in permutations(seats.items(), 2):
        # Without this, a player could play out their wins and resign their losses for nothing.
        still_loses = (
            reason is Reason.FORFEIT_LIMIT
            and _is_behind(seat, other)
            and (
                seat.number not in played
                or any(each.is_played_win(player_id, other_id) for each in today)
            )
        )
        if Pair((player_id, other_id)) in full and not still_loses:
            pair = tuple(sorted((seat.number, other.number)))
            limits[player_id, other_id] = Exclusion(reason, pair)
    return limits


def _ladder_of(match: MatchView) -> str | None:
    if match.kind is Kind.SOLO:
        return ladders.solo(match.rules.name)
    if not match.rated or any(seat.person is None for seat in match.seats):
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
    expelled = [id_ for id_, seat in seats.items() if seat.departure is Departure.EXPELLED]
    banned = [row.id for row in _BANNED.run(session, ids=[*seats])]
    return (
        dict.fromkeys(no_shows, Reason.NO_SHOW)
        | dict.fromkeys(expelled, Reason.EXPELLED)
        | dict.fromkeys(banned, Reason.BANNED)
    )
