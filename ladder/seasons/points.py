"""Giving points, in the transaction that ends a game or a tournament."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func
from sqlmodel import Session, col, select

from ladder import groups
from ladder.groups import GroupInfo
from ladder.matches.models import EndReason
from ladder.matches.views import MatchView, SeatView
from ladder.players import Player
from ladder.ratings.guards import is_gift
from ladder.ratings.models import NOT_VOIDED, Placing, Result
from ladder.seasons import months
from ladder.seasons.models import Bonus, Score, Season, SeasonGame
from ladder.storage.database import Transaction

GAMES_A_DAY = 10
BONUSES = (10, 6, 3)
FEWEST_FOR_BONUSES = 4


@dataclass(frozen=True, slots=True)
class Earned:
    player_id: int
    points: int
    is_over_limit: bool
    """With no points and this unset, the game was not played to its end."""


def record(tx: Transaction, match: MatchView) -> None:
    """After the result is stored. Those count whom it rated on a group's ladder."""
    if match.group is None or not match.rated:
        return
    rated = tx.session.exec(
        select(Placing)
        .join(Result)
        .where(Result.match_id == match.id, col(Placing.rating_after).is_not(None))
    ).all()
    if not rated:
        return
    season = _running(tx, match.group, match.thread_id)
    seats = [match.seats[placing.seat] for placing in rated]
    for placing, seat in zip(rated, seats, strict=True):
        game = SeasonGame(
            sequence=placing.sequence,
            player_id=placing.player_id,
            season_id=season.id,
            day=months.day_in(match.group, tx.now),
            worth=_worth(match, seat, [other for other in seats if other is not seat]),
        )
        if points := _earned(tx.session, game).points:
            _add(tx.session, season, game.player_id, points, games=1)
        tx.session.add(game)


def award_tournament(
    tx: Transaction,
    tournament_id: int,
    group_id: int | None,
    thread_id: int | None,
    best_first: Sequence[int | None],
) -> None:
    """`best_first` has everyone who started, with None for whoever withdrew."""
    if group_id is None or len(best_first) < FEWEST_FOR_BONUSES:
        return
    season = _running(tx, groups.info(tx.session, group_id), thread_id)
    for player_id, points in zip(best_first, BONUSES, strict=False):
        if player_id is None or tx.session.get_one(Player, player_id).banned:
            continue
        tx.session.add(
            Bonus(
                tournament_id=tournament_id, player_id=player_id, season_id=season.id, points=points
            )
        )
        _add(tx.session, season, player_id, points, games=0)


def earned_in(session: Session, match: MatchView) -> list[Earned]:
    """Empty for a match that is no part of a season."""
    if match.group is None or not match.rated:
        return []
    games = session.exec(select(SeasonGame).join(Result).where(Result.match_id == match.id)).all()
    return [_earned(session, game) for game in games]


def _worth(match: MatchView, seat: SeatView, others: Sequence[SeatView]) -> int:
    """Someone who left at once is no opponent, or two friends could fill a day in a minute."""
    has_left = seat.departure or (match.ending is EndReason.DESERTED and seat.timeouts)
    opponents = [other for other in others if not is_gift(other, to=seat)]
    if has_left or not opponents:
        return 0
    return 1 + sum((other.place or 0) > (seat.place or 0) for other in opponents)


def _earned(session: Session, game: SeasonGame) -> Earned:
    earlier_that_day = (
        select(func.count())
        .select_from(SeasonGame)
        .join(Result)
        .where(SeasonGame.season_id == game.season_id, SeasonGame.player_id == game.player_id)
        .where(SeasonGame.day == game.day, SeasonGame.sequence < game.sequence)
        .where(SeasonGame.worth > 0, NOT_VOIDED)
    )
    is_over_limit = game.worth > 0 and session.exec(earlier_that_day).one() >= GAMES_A_DAY
    return Earned(game.player_id, 0 if is_over_limit else game.worth, is_over_limit)


def _running(tx: Transaction, group: GroupInfo, thread_id: int | None) -> Season:
    month, season = months.current(tx.session, group, tx.now)
    season = season or tx.insert(Season(group_id=group.id, month=month))
    season.thread_id, season.closes_at = thread_id, months.end_of(month, group)
    return season


def _add(session: Session, season: Season, player_id: int, points: int, *, games: int) -> None:
    score = session.get(Score, (season.id, player_id))
    score = score or Score(season_id=season.id, player_id=player_id)
    score.points += points
    score.games += games
    session.add(score)
