"""Giving points, in the transaction that ends a game or a tournament."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import Insert, bindparam, func, insert, inspect
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from ladder import groups, remnants
from ladder.groups import GroupInfo
from ladder.matches.views import MatchView
from ladder.players import Player
from ladder.ratings import guards
from ladder.ratings.models import NOT_VOIDED, Placing, Result
from ladder.seasons import months, pauses
from ladder.seasons.models import BONUS_WORTH, Bonus, Score, Season, SeasonGame, SpentDay
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.storage.rows import upsert

GAMES_A_DAY = 10
"""Of those that were given up or barely played, which friends could repeat every minute."""
BONUSES = (10, 6, 3)
_OF_MATCH = Result.match_id == bindparam("match_id")
_RATED = Prepared(
    select(*inspect(Placing).columns)
    .join(Result)
    .where(_OF_MATCH, col(Placing.rating_after).is_not(None))
)
_GAMES = Prepared(select(*inspect(SeasonGame).columns).join(Result).where(_OF_MATCH))
_ADD_GAME = Prepared(insert(SeasonGame).inline())


@dataclass(frozen=True, slots=True)
class Earned:
    player_id: int
    points: int
    is_over_limit: bool
    """A daily limit took some or all of the points."""
    is_paused: bool = False


class _Spent(NamedTuple):
    games: int
    bonus: int


def record(tx: Transaction, match: MatchView) -> None:
    """After the result is stored. Those count whom it rated on a group's ladder."""
    if match.group is None or not match.rated:
        return
    rated = _RATED.run(tx.session, match_id=match.id)
    if not rated:
        return
    season, day = _running(tx, match.group, match.thread_id), months.day_in(match.group, tx.now)
    is_limited = not guards.was_contested(tx.session, match)
    paused = pauses.paused_among(
        tx.session, match.group.id, season.id, {p.player_id for p in rated}
    )
    games = [
        {
            "sequence": placing.sequence,
            "player_id": placing.player_id,
            "season_id": season.id,
            "day": day,
            "worth": 0 if placing.player_id in paused else _worth(match, placing),
            "is_paused": placing.player_id in paused,
            "is_limited": is_limited,
            "games_spent": _spent(tx.session, season.id, placing.player_id, day).games,
        }
        for placing in rated
    ]
    _ADD_GAME.run_many(tx.session, games)
    points = {each.player_id: each.points for each in earned_in(tx.session, match)}
    _add(tx.session, season.id, points, games=1)


def award_tournament(
    tx: Transaction,
    tournament_id: int,
    group_id: int | None,
    thread_id: int | None,
    best_first: Sequence[int | None],
) -> None:
    """`best_first` has None for whoever may not have a bonus."""
    podium = [(each, points) for each, points in zip(best_first, BONUSES, strict=False) if each]
    if group_id is None or not podium:
        return
    session, group = tx.session, groups.info(tx.session, group_id)
    season, day = _running(tx, group, thread_id), months.day_in(group, tx.now)
    paused = pauses.paused_among(session, group_id, season.id, dict(podium))
    for player_id, points in podium:
        if player_id in paused or session.get_one(Player, player_id).banned:
            continue
        spent = _spent(session, season.id, player_id, day).bonus
        gain = max(0, points - spent - _best_bonus(session, season.id, player_id, day))
        own = {"tournament_id": tournament_id, "player_id": player_id, "season_id": season.id}
        session.add(
            Bonus(**own, points=points, day=day, points_spent=spent, withheld=points - gain)
        )
        _add(session, season.id, {player_id: gain}, games=0)


def bonuses_in(session: Session, tournament_id: int) -> list[Earned]:
    """What the tournament added when it ended, without what a void has taken back."""
    its = select(Bonus).where(Bonus.tournament_id == tournament_id)
    rows = session.exec(its.order_by(col(Bonus.points).desc()))
    return [Earned(row.player_id, row.points - row.withheld, row.withheld > 0) for row in rows]


def earned_in(session: Session, match: MatchView) -> list[Earned]:
    """Empty for a match that is no part of a season."""
    if match.group is None or not match.rated:
        return []
    return [_earned(session, game) for game in _GAMES.run(session, match_id=match.id)]


def keep_spent(tx: Transaction, player_id: int, season_ids: Collection[int]) -> None:
    """Before a forgotten player's points go, note how much of today's limits they took."""
    session = tx.session
    for season_id in season_ids:
        group = groups.info(session, session.get_one(Season, season_id).group_id)
        day = months.day_in(group, tx.now)
        games = session.exec(_limited_games(season_id, player_id, day)).one()
        bonus = _best_bonus(session, season_id, player_id, day)
        session.add(
            SpentDay(player_id=player_id, season_id=season_id, day=day, games=games, bonus=bonus)
        )


def _worth(match: MatchView, placing: Placing) -> int:
    if not placing.counted or guards.has_left(match, match.seats[placing.seat]):
        return 0
    opponents = (seat for seat in match.seats if placing.scored_against >> seat.number & 1)
    return 1 + sum((seat.place or 0) > placing.place for seat in opponents)


def _earned(session: Session, game: SeasonGame) -> Earned:
    if not (game.worth and game.is_limited):
        return Earned(game.player_id, game.worth, is_over_limit=False, is_paused=game.is_paused)
    that_day = _limited_games(game.season_id, game.player_id, game.day)
    earlier = that_day.where(SeasonGame.sequence < game.sequence)
    is_over_limit = game.games_spent + session.exec(earlier).one() >= GAMES_A_DAY
    return Earned(game.player_id, 0 if is_over_limit else game.worth, is_over_limit)


def _limited_games(season_id: int, player_id: int, day: date) -> SelectOfScalar[int]:
    return (
        select(func.count())
        .select_from(SeasonGame)
        .join(Result)
        .where(SeasonGame.season_id == season_id, SeasonGame.player_id == player_id)
        .where(SeasonGame.day == day, SeasonGame.worth > 0, SeasonGame.is_limited, NOT_VOIDED)
    )


def _best_bonus(session: Session, season_id: int, player_id: int, day: date) -> int:
    own = Bonus.season_id == season_id, Bonus.player_id == player_id, Bonus.day == day
    return session.exec(select(func.max(BONUS_WORTH)).where(*own, BONUS_WORTH > 0)).one() or 0


def _spent(session: Session, season_id: int, player_id: int, day: date) -> _Spent:
    """What this person took of the day's limits before they were forgotten."""
    _, *former = remnants.selves(session, player_id)
    rows = (session.get(SpentDay, (each, season_id)) for each in former)
    today = [row for row in rows if row and row.day == day]
    return _Spent(sum(row.games for row in today), sum(row.bonus for row in today))


def _running(tx: Transaction, group: GroupInfo, thread_id: int | None) -> Season:
    period, season = months.current(tx.session, group, tx.now)
    season = season or tx.insert(Season(group_id=group.id, month=period.first))
    season.thread_id = thread_id
    months.give_dates(season, period, group)
    return season


def _add(session: Session, season_id: int, points: Mapping[int, int], *, games: int) -> None:
    """`points` are by player. Whoever gets none has no game counted either."""
    rows = [
        {"season_id": season_id, "player_id": player_id, "points": gain, "games": games}
        for player_id, gain in points.items()
        if gain
    ]
    _adding.run_many(session, rows)


@Prepared
def _adding(dialect: str) -> Insert:
    gain = upsert(dialect, Score)
    return gain.on_conflict_do_update(
        index_elements=["season_id", "player_id"],
        set_={
            "points": col(Score.points) + gain.excluded.points,
            "games": col(Score.games) + gain.excluded.games,
        },
    )
