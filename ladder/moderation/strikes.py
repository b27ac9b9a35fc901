"""An admin strikes a game or a tournament of their group. `forecasts` judges whether they may."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import Enum, auto
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from ladder.matches.models import Match
from ladder.moderation import acts, recounts
from ladder.moderation.acts import Act, ActKind
from ladder.ratings import ladders, rebuild, sanctions
from ladder.ratings.models import Placing, Result
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import queries, voiding
from ladder.tournaments.models import Tournament

STILL_AN_ADMIN = timedelta(days=30)
"""After striking. Stepping down for a moment must not let a friend return the favour."""


class Refusal(Enum):
    NOT_HERE = auto()
    ALREADY_STRUCK = auto()
    TOURNAMENT_UNDER_WAY = auto()
    RECOUNTING = auto()
    OWN_DEFEAT = auto()
    OWN_TOURNAMENT = auto()
    OWN_LEAGUE = auto()
    ADMINS_DEFEAT = auto()
    OWN_GAIN = auto()
    OWN_RIVAL = auto()
    ADMINS_GAIN = auto()


@dataclass(frozen=True, slots=True)
class Game:
    match_id: int
    sequence: int
    is_void: bool
    winners: frozenset[int]
    losers: frozenset[int]


@dataclass(frozen=True, slots=True)
class Target:
    """What an admin has asked to strike."""

    group_id: int
    match_id: int | None
    """None for a whole tournament."""
    games: tuple[Game, ...]
    """Those that still count."""
    tournament_id: int | None
    day: date | None
    """Of the tournament."""
    lost_in_tournament: frozenset[int]
    still_competing: frozenset[int]
    """The players of its league, if that is under way."""
    voids: int
    """On the group's ladder. If that number changes, what was judged is out of date."""

    @property
    def losers(self) -> frozenset[int]:
        return frozenset[int]().union(*(game.losers for game in self.games))


def target(session: Session, group_id: int, match_id: int, *, whole_tournament: bool) -> Target:
    """That match of that group, or the tournament that it was part of."""
    games = _games(session, group_id, {match_id})
    tournament = voiding.tournament_of(session, match_id)
    if not games or (whole_tournament and tournament is None):
        raise RefusedError(Refusal.NOT_HERE)
    still_competing: frozenset[int] = frozenset()
    if tournament and not tournament.phase.is_over:
        if whole_tournament or tournament.league is None:  # only a league is too long to wait for
            raise RefusedError(Refusal.TOURNAMENT_UNDER_WAY)
        still_competing = frozenset(e.player_id for e in queries.entrants(session, tournament.id))
    its = _games(session, group_id, voiding.match_ids(session, tournament.id)) if tournament else []
    standing = tuple(game for game in (its if whole_tournament else games) if not game.is_void)
    if not standing or (whole_tournament and tournament and _was_struck(session, tournament)):
        raise RefusedError(Refusal.ALREADY_STRUCK)
    if recounts.is_owed(session, group_id):
        raise RefusedError(Refusal.RECOUNTING)
    return Target(
        group_id,
        None if whole_tournament else match_id,
        standing,
        tournament.id if tournament else None,
        _day_of(tournament) if tournament else None,
        frozenset[int]().union(*(game.losers for game in its)),
        still_competing,
        rebuild.count_voids(session, ladders.of_group(group_id)),
    )


def match_ids(
    session: Session, group_id: int, match_id: int, *, whole_tournament: bool
) -> list[int]:
    """What the operator would have to void instead."""
    tournament = voiding.tournament_of(session, match_id) if whole_tournament else None
    its = voiding.match_ids(session, tournament.id) if tournament else {match_id}
    return sorted(game.match_id for game in _games(session, group_id, its) if not game.is_void)


def _day_of(tournament: Tournament) -> date:
    return tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone)).date()


def recent_strikers(session: Session, group_id: int, now: datetime) -> set[int]:
    is_strike = col(Act.kind).in_([ActKind.STRUCK_GAME, ActKind.STRUCK_TOURNAMENT])
    recent = Act.group_id == group_id, is_strike, Act.at > now - STILL_AN_ADMIN
    return set(session.exec(select(Act.admin_id).where(*recent)))


def strike(tx: Transaction, what: Target, admin_id: int) -> None:
    """Void its games, announce it, and owe the recount. It has been judged just before."""
    session, group_id = tx.session, what.group_id
    voids = rebuild.count_voids(session, ladders.of_group(group_id))
    if voids != what.voids or recounts.is_owed(session, group_id):
        raise RefusedError(Refusal.RECOUNTING)
    sanctions.void_all(tx, [game.sequence for game in what.games], struck_by=admin_id)
    if what.match_id:
        kind, taken_back = ActKind.STRUCK_GAME, voiding.take_back(tx, what.match_id)
        source: Match | Tournament = session.get_one(Match, what.match_id)
        winners = what.games[0].winners
    else:
        source = session.get_one(Tournament, what.tournament_id)
        winners = frozenset(filter(None, [source.champion_id]))
        kind, taken_back = ActKind.STRUCK_TOURNAMENT, voiding.take_back_honours(tx, source, ())
    acts.record(
        tx,
        group_id,
        admin_id,
        kind,
        player_id=min(winners) if len(winners) == 1 else None,
        match_id=what.match_id,
        tournament_id=what.tournament_id,
        thread_id=source.thread_id,
        day=what.day and what.day.isoformat(),
        games=len(what.games),
        title=taken_back.title,
    )
    recounts.owe(tx, group_id)


def _was_struck(session: Session, tournament: Tournament) -> bool:
    struck = select(Act.id).where(
        Act.group_id == tournament.group_id,
        Act.kind == ActKind.STRUCK_TOURNAMENT,
        Act.tournament_id == tournament.id,
    )
    return session.exec(struck).first() is not None


def _games(session: Session, group_id: int, match_ids: set[int]) -> list[Game]:
    """Those of them that were played in that group, and for no ladder but its own."""
    rows = select(Result.match_id, Result.sequence, Result.voided, Result.group_id).add_columns(
        col(Result.ladder),
        col(Placing.player_id),
        col(Placing.place),
        col(Placing.rating_after) < Placing.rating_before,
    )
    ours = (group_id, None), (group_id, ladders.of_group(group_id))
    sides = defaultdict[tuple[int, int, bool], tuple[set[int], set[int]]](lambda: (set(), set()))
    found = session.connection().execute(
        rows.join(Placing).where(col(Result.match_id).in_(match_ids))
    )
    for match_id, sequence, is_void, group, ladder, player_id, place, lost_rating in found:
        if (group, ladder) in ours:
            winners, losers = sides[match_id, sequence, is_void]
            (losers if place > 1 or lost_rating else winners).add(player_id)
    return [Game(*key, frozenset(won), frozenset(lost)) for key, (won, lost) in sides.items()]
