"""What a strike would change, and whom it would help. It writes nothing.

The bot cannot tell a cheat from a rival, so it goes by who gains. The admins count as one party,
since any two of them could strike for each other.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, col, select

from ladder.moderation import recounts
from ladder.moderation.strikes import Refusal, Target
from ladder.ratings import bands, ladders, stored
from ladder.ratings import rebuild as ratings
from ladder.ratings.models import Rating
from ladder.refusal import RefusedError
from ladder.seasons import rebuild as seasons
from ladder.seasons import table
from ladder.seasons.models import Bonus, Score, Season, SeasonGame
from ladder.seasons.pauses import CLOSE_RACE, PODIUM
from ladder.seasons.periods import Period
from ladder.storage import steps
from ladder.storage.steps import Steps
from ladder.tournaments import honours, voiding
from ladder.tournaments.models import Tournament


@dataclass(frozen=True, slots=True)
class Shift:
    """One of the group's lists before and after, by player. Whoever is not on it is missing."""

    before: Mapping[int, float]
    after: Mapping[int, float]

    def passes(self, player_id: int, others: Collection[int]) -> bool:
        """Whether they would draw level with one of these, or get ahead of one.

        To end up behind everybody else is no gain, though others may have left the list.
        """
        own = self.after.get(player_id)
        rest = [n for each, n in self.after.items() if each != player_id]
        if own is None or (rest and own < min(rest)):
            return False
        return any(
            _lead(self.after, player_id, other) > _lead(self.before, player_id, other)
            for other in others
            if other in self.before
        )

    def podium(self, hidden: Collection[int], places: int = PODIUM) -> set[int]:
        """Afterwards. The hidden take up no place, but may be shown again, and so can be on it."""
        best = sorted((n for each, n in self.after.items() if each not in hidden), reverse=True)
        return {
            each for each, n in self.after.items() if len(best) < places or n >= best[places - 1]
        }


@dataclass(frozen=True, slots=True)
class SeasonShift:
    period: Period
    is_running: bool
    points: Shift
    hidden: frozenset[int]

    @property
    def new_winners(self) -> set[int] | None:
        """None unless it is over and its title would change hands."""
        was, will_be = (
            Shift({}, points).podium(self.hidden, 1) - self.hidden
            for points in (self.points.before, self.points.after)
        )
        has_title = not self.is_running and self.period.gives_title
        return will_be if has_title and was != will_be else None


@dataclass(frozen=True, slots=True)
class Forecast:
    target: Target
    """Without the games that are spared."""
    spared: int
    """The games of a tournament that an admin lost."""
    ratings: Shift
    seasons: tuple[SeasonShift, ...]
    titles: Shift
    deposed_id: int | None
    """Who would lose a tournament's title."""
    hidden: frozenset[int]
    """Those who are off the group's ladder for now."""

    @property
    def players(self) -> set[int]:
        """Whose results are struck."""
        seated = (game.winners | game.losers for game in self.target.games)
        honoured = (
            each
            for shift in (self.titles, *(season.points for season in self.seasons))
            for each, had in shift.before.items()
            if shift.after.get(each) != had
        )
        return set(honoured).union(*seated)

    @property
    def lists(self) -> list[Shift]:
        return [self.ratings, self.titles, *(season.points for season in self.seasons)]

    def climbers(self) -> set[int]:
        """Those who would pass somebody and then be among the first three of a list."""
        return {
            each
            for shift in self.lists
            for each in shift.podium(self.hidden)
            if shift.passes(each, shift.before)
        }


def forecast(
    what: Target, admin_id: int, admins: Collection[int], now: datetime
) -> Steps[Forecast]:
    """`admins` are those among its losers. Of the `climbers`, the caller must ask the same."""
    if what.match_id and admin_id in what.losers:
        raise RefusedError(Refusal.OWN_DEFEAT)
    if admin_id in what.still_competing:
        raise RefusedError(Refusal.OWN_LEAGUE)
    if admin_id in what.lost_in_tournament:
        raise RefusedError(Refusal.OWN_TOURNAMENT)
    games = tuple(game for game in what.games if game.losers.isdisjoint(admins))
    if not games:
        raise RefusedError(Refusal.ADMINS_DEFEAT)
    spared, what = len(what.games) - len(games), replace(what, games=games)
    ladder, sequences = ladders.of_group(what.group_id), [game.sequence for game in games]
    after = yield from ratings.ratings_without(ladder, sequences, recounts.BATCH)
    figures = yield from steps.read(stored.load, ladder)
    before = {player_id: each.rating for player_id, each in figures.items()}
    deposed_id, bonuses = yield from steps.read(_honours_lost, what)
    found = Forecast(
        what,
        spared,
        Shift(before, after),
        (yield from steps.read(_seasons, sequences, bonuses)),
        (yield from steps.read(_titles, what.group_id, deposed_id)),
        deposed_id,
        (yield from steps.read(_hidden, ladder, now)),
    )
    struck = found.players
    if admin_id in found.climbers() or any(each.passes(admin_id, struck) for each in found.lists):
        raise RefusedError(Refusal.OWN_GAIN)
    if any(_hurts_a_rival(season, admin_id, found.hidden) for season in found.seasons):
        raise RefusedError(Refusal.OWN_RIVAL)
    return found


def _hurts_a_rival(season: SeasonShift, admin_id: int, hidden: Collection[int]) -> bool:
    """Or an admin could cut a rival's lead to a point and then pass them, or keep one at bay."""
    before, after = season.points.before, season.points.after
    leaders = Shift(before, before).podium(hidden)
    if not season.is_running or admin_id not in leaders:
        return False
    return any(
        before[rival] - after.get(rival, 0) > before[admin_id] - after.get(admin_id, 0)
        and after.get(rival, 0) < CLOSE_RACE * before[admin_id]
        and before[admin_id] < CLOSE_RACE * before[rival]
        for rival in leaders
    )


def _lead(figures: Mapping[int, float], one: int, other: int) -> int:
    """1, 0 or -1."""
    own, theirs = figures.get(one, 0), figures.get(other, 0)
    return (own > theirs) - (own < theirs)


def _honours_lost(session: Session, what: Target) -> tuple[int | None, list[Bonus]]:
    """The champion who would be deposed, and the bonuses that would go."""
    if what.tournament_id is None:
        return None, []
    tournament = session.get_one(Tournament, what.tournament_id)
    fit: set[int] = set()
    if what.match_id:
        others = voiding.match_ids(session, what.tournament_id) - {what.match_id}
        fit = honours.fit(session, tournament, others)
    champion_id = tournament.champion_id
    bonuses = session.exec(select(Bonus).where(Bonus.tournament_id == what.tournament_id))
    lost = [bonus for bonus in bonuses if bonus.player_id not in fit]
    return None if champion_id in fit else champion_id, lost


def _seasons(
    session: Session, sequences: list[int], bonuses: list[Bonus]
) -> tuple[SeasonShift, ...]:
    games = select(SeasonGame.season_id, SeasonGame.player_id)
    touched = {
        *map(tuple, session.exec(games.where(col(SeasonGame.sequence).in_(sequences)))),
        *((bonus.season_id, bonus.player_id) for bonus in bonuses),
    }
    lost = [(bonus.tournament_id, bonus.player_id) for bonus in bonuses]
    shifts = []
    for season_id in sorted({season_id for season_id, _ in touched}):
        whose = {player_id for its, player_id in touched if its == season_id}
        scores = select(Score.player_id, Score.points).where(Score.season_id == season_id)
        before = dict(session.exec(scores).all())
        totals = seasons.totals(session, season_id, whose, sequences, lost)
        after = {each: points for each, points in before.items() if each not in whose}
        after |= {each: points for each, (points, _) in totals.items()}
        season = session.get_one(Season, season_id)
        hidden = frozenset(session.scalars(table.hidden_in(season_id)))
        is_running = season.closes_at is not None
        shifts.append(SeasonShift(season.period, is_running, Shift(before, after), hidden))
    return tuple(shifts)


def _titles(session: Session, group_id: int, deposed_id: int | None) -> Shift:
    won = select(Tournament.champion_id, func.count()).where(Tournament.group_id == group_id)
    found = session.exec(won.group_by(col(Tournament.champion_id)))
    before = {each: titles for each, titles in found if each}
    after = {each: titles - (each == deposed_id) for each, titles in before.items()}
    return Shift(before, {each: titles for each, titles in after.items() if titles})


def _hidden(session: Session, ladder: str, now: datetime) -> frozenset[int]:
    is_hidden = ~col(Rating.listed) | bands.is_idle(now)
    return frozenset(
        session.exec(select(Rating.player_id).where(Rating.ladder == ladder, is_hidden))
    )
