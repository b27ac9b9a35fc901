"""Adding the scores up again. Reads find what differs, and only that takes the write lock."""

from collections import Counter
from collections.abc import Collection
from datetime import date

from sqlalchemy import union
from sqlmodel import Session, col, delete, select

from ladder.ratings.models import NOT_VOIDED, Result
from ladder.seasons.models import BONUS_WORTH, Bonus, Score, Season, SeasonGame
from ladder.seasons.points import GAMES_A_DAY
from ladder.storage import steps
from ladder.storage.database import Database
from ladder.storage.steps import Steps

_PLAYERS_AT_A_TIME = 50
Totals = dict[int, tuple[int, int]]
"""Points and games, by player."""


def rebuild(database: Database, group_id: int | None = None) -> int:
    """Of one group's seasons, or of all. Returns how many scores were corrected."""
    return steps.run(database, in_steps(group_id, _PLAYERS_AT_A_TIME))


def in_steps(group_id: int | None, players_at_a_time: int) -> Steps[int]:
    seasons = (
        select(Season.id).where(Season.group_id == group_id) if group_id else select(Season.id)
    )
    corrected = 0
    for season_id in (yield from steps.read(lambda session: session.exec(seasons).all())):
        player_ids = yield from steps.read(_players_in, season_id)
        for start in range(0, len(player_ids), players_at_a_time):
            batch = player_ids[start : start + players_at_a_time]
            if suspects := list((yield from steps.read(_differing, season_id, batch))):
                corrected += yield from steps.write(_correct, season_id, suspects)
    return corrected


def take_back_bonuses(session: Session, tournament_id: int, but_for: Collection[int]) -> int:
    """Returns how many there were. Another bonus of the same day may count in their place."""
    rows = session.exec(select(Bonus).where(Bonus.tournament_id == tournament_id)).all()
    lost = [bonus for bonus in rows if bonus.player_id not in but_for]
    for bonus in lost:
        session.delete(bonus)
        _correct(session, bonus.season_id, [bonus.player_id])
    return len(lost)


def _players_in(session: Session, season_id: int) -> list[int]:
    kinds = SeasonGame, Bonus, Score
    each_kind = (select(kind.player_id).where(kind.season_id == season_id) for kind in kinds)
    return list(session.scalars(union(*each_kind)))


def _correct(session: Session, season_id: int, player_ids: Collection[int]) -> int:
    """Adds up once more, since a game may have ended meanwhile."""
    right = _differing(session, season_id, player_ids)
    session.exec(
        delete(Score).where(col(Score.season_id) == season_id, col(Score.player_id).in_(right))
    )
    session.add_all(
        Score(season_id=season_id, player_id=player_id, points=points, games=games)
        for player_id, (points, games) in right.items()
        if points
    )
    return len(right)


def _differing(session: Session, season_id: int, only: Collection[int]) -> Totals:
    """The right totals of those whose stored ones are wrong."""
    scores = select(Score.player_id, Score.points, Score.games).where(Score.season_id == season_id)
    scores = scores.where(col(Score.player_id).in_(only))
    stored = {player_id: (points, games) for player_id, points, games in session.exec(scores)}
    right = dict.fromkeys(stored, (0, 0)) | totals(session, season_id, only)
    return {player_id: each for player_id, each in right.items() if stored.get(player_id) != each}


def totals(
    session: Session,
    season_id: int,
    only: Collection[int] | None,
    without_results: Collection[int] = (),
    without_bonuses: Collection[tuple[int, int]] = (),
) -> Totals:
    """A result is named by its sequence, and a bonus by its tournament and player."""
    played = (
        select(SeasonGame.player_id, col(SeasonGame.day), SeasonGame.worth, SeasonGame.games_spent)
        .join(Result)
        .where(SeasonGame.season_id == season_id, SeasonGame.worth > 0, NOT_VOIDED)
        .add_columns(col(SeasonGame.is_limited))
        .order_by(col(SeasonGame.sequence))
    )
    bonuses = select(Bonus.player_id, col(Bonus.day), BONUS_WORTH).where(
        Bonus.season_id == season_id
    )
    if only is not None:
        played = played.where(col(SeasonGame.player_id).in_(only))
        bonuses = bonuses.where(col(Bonus.player_id).in_(only))
    if without_results:
        played = played.where(col(SeasonGame.sequence).not_in(without_results))
    for tournament_id, player_id in without_bonuses:
        is_that = (col(Bonus.tournament_id) == tournament_id) & (col(Bonus.player_id) == player_id)
        bonuses = bonuses.where(~is_that)
    session.flush()
    points, games, that_day = Counter[int](), Counter[int](), Counter[tuple[int, date]]()
    for player_id, day, worth, spent, is_limited in session.connection().execute(played):
        that_day[player_id, day] += is_limited
        if not is_limited or spent + that_day[player_id, day] <= GAMES_A_DAY:
            points[player_id] += worth
            games[player_id] += 1
    rewarded: set[tuple[int, date | None]] = set()
    for player_id, won_on, bonus in session.exec(bonuses.order_by(BONUS_WORTH.desc())):
        if bonus > 0 and (won_on is None or (player_id, won_on) not in rewarded):
            rewarded.add((player_id, won_on))
            points[player_id] += bonus
    return {player_id: (total, games[player_id]) for player_id, total in points.items()}
