"""One player's figures. Seen from a group, they say nothing of the player's other groups."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import func
from sqlmodel import Session, col, select

from ladder.groups import Group
from ladder.players import Player
from ladder.ratings import ladders, standings
from ladder.ratings.models import Placing, Result
from ladder.ratings.standings import Standing, Unlisted

_CHART_GAMES = 500


@dataclass(frozen=True, slots=True)
class Trend:
    """The recent past on one ladder, oldest first."""

    standing: Standing
    listed: int
    ratings: tuple[float, ...]
    """Before the first of these games, and after each."""
    first_at: datetime
    last_at: datetime
    zone: ZoneInfo
    """For the dates: that of the group in which it is read, or else of the ladder's group."""


@dataclass(frozen=True, slots=True)
class Career:
    player_id: int
    name: str | None
    ladders: dict[str, str | None]
    """Those played on, each with its group's title if it has one."""
    trend: Trend | None
    places: dict[str, Counter[int]]
    """In rated games, by variant: against computers on a solo ladder, and else against people."""


def career(
    session: Session, player_id: int, ladder: str | None, group_id: int | None, now: datetime
) -> Career:
    """With the trend on `ladder`; failing that on the group's, or on the one last played on."""
    own = standings.ladders_of(session, player_id, group_id)
    if ladder not in own:
        ladder = next(iter(own), None)
    is_solo = ladders.is_solo(ladder or "")
    return Career(
        player_id,
        session.get_one(Player, player_id).name_in(group_id),
        own,
        _trend(session, ladder, player_id, group_id, now) if ladder else None,
        _places(session, player_id, [each for each in own if ladders.is_solo(each) == is_solo]),
    )


def in_group(session: Session, player_id: int, group_id: int, now: datetime) -> Career | None:
    """What other members may see: that group's figures alone, and none of someone off its lists."""
    ladder = ladders.of_group(group_id)
    trend = _trend(session, ladder, player_id, group_id, now)
    if trend is None or trend.standing.rank in (Unlisted.REMOVED, Unlisted.OUT_OF_GROUP):
        return None
    title = session.get_one(Group, group_id).title
    places = _places(session, player_id, [ladder])
    return Career(player_id, trend.standing.name, {ladder: title}, trend, places)


def _trend(
    session: Session, ladder: str, player_id: int, group_id: int | None, now: datetime
) -> Trend | None:
    standing, listed = standings.standing(session, ladder, player_id, now)
    newest_first = session.exec(
        select(Placing.rating_before, Placing.rating_after, Result.ended_at)
        .join(Result)
        .where(Placing.player_id == player_id, col(Placing.rating_after).is_not(None))
        .where(Placing.ladder == ladder)
        .order_by(col(Placing.sequence).desc())
        .limit(_CHART_GAMES)
    ).all()
    if standing is None or not newest_first:
        return None
    befores, afters, times = zip(*reversed(newest_first), strict=True)
    ratings = befores[0], *afters
    group_id = group_id or ladders.group_id(ladder)
    zone = session.get_one(Group, group_id).time_zone if group_id else None
    return Trend(standing, listed, ratings, times[0], times[-1], ZoneInfo(zone or "UTC"))


def _places(session: Session, player_id: int, shown: Collection[str]) -> dict[str, Counter[int]]:
    keys = col(Placing.ladder), col(Placing.variant), col(Placing.place)
    counts = session.exec(
        select(*keys, func.count())
        .where(Placing.player_id == player_id, col(Placing.rating_after).is_not(None))
        .where(col(Placing.ladder).in_(shown))
        .group_by(*keys)
    )
    places: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for _, variant, place, count in counts:
        places[variant][place] += count
    return dict(sorted(places.items(), key=lambda item: (-item[1].total(), item[0])))
