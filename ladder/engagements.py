"""The tables and tournaments that players are in, in a few queries however many they are.

It is the part of `whereabouts` that the queue and the offers ask, as they stand below that.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from functools import cache, partial
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Select, bindparam, exists, func
from sqlalchemy import select as select_many
from sqlalchemy.orm import Mapped, aliased
from sqlmodel import Session, col, select

from ladder.groups import Group
from ladder.matches import reloading
from ladder.matches.lobby import TABLES_PER_PLAYER
from ladder.matches.models import SLOW_CLOCK_SECONDS, Kind, Match, Seat, Status
from ladder.storage.prepared import Prepared
from ladder.tournaments import queries
from ladder.tournaments.arena.models import ArenaPlayer
from ladder.tournaments.arena.versus import sides
from ladder.tournaments.league import queries as leagues
from ladder.tournaments.models import COMING, Entrant, Pairing, Phase, Tournament
from ladder.tournaments.plan import System
from ladder.tournaments.verdicts import Round, present_round

PlayerIds = Collection[int] | Select[int]


class Busy(StrEnum):
    """Why a player must not be dealt another timed game just now."""

    IN_GAME = auto()
    IN_TOURNAMENT = auto()


class Seated(StrEnum):
    IN_LOBBY = auto()
    PLAYING = auto()
    GONE_OUT = auto()
    LEFT = auto()
    """They resigned or lost the seat, and the others play on."""


class Entered(StrEnum):
    SIGNED_UP = auto()
    ASKED_IF_READY = auto()
    READY = auto()
    PLAYING = auto()
    BETWEEN_ROUNDS = auto()
    RESTING = auto()
    """For the few seconds after a game of an arena."""
    AWAITING_OPPONENT = auto()
    PAUSED = auto()
    NO_GAME_LEFT = auto()
    IN_LEAGUE = auto()
    """With no game in hand."""


BEFORE_THE_START = (Entered.SIGNED_UP, Entered.ASKED_IF_READY, Entered.READY)
_NOT_BUSY = (
    Entered.SIGNED_UP,
    Entered.ASKED_IF_READY,
    Entered.PAUSED,
    Entered.NO_GAME_LEFT,
    Entered.IN_LEAGUE,
)


@dataclass(frozen=True, slots=True)
class AtTable:
    id: int
    """The match's."""
    state: Seated
    kind: Kind
    variant: str
    group_id: int | None
    group_title: str | None
    tournament_id: int | None
    is_timed: bool
    """Against people, on a quick clock."""


@dataclass(frozen=True, slots=True)
class Fixture:
    """A league's duel that is yet to be played."""

    round: int
    rival: str | None
    closes_at: datetime


@dataclass(frozen=True, slots=True)
class InTournament:
    id: int
    state: Entered
    system: System
    variant: str
    name: str | None
    group_id: int | None
    group_title: str | None
    starts_at: datetime
    match_id: int | None
    """The game in hand, which someone who has paused may have too."""
    is_alone: bool
    """Everybody else in the arena has paused."""
    place_in_line: int | None = None
    """On their own side, while they wait for an opponent in a match between groups."""
    is_league: bool = False
    fixture: Fixture | None = None
    round: Round | None = None
    """In a tournament of one sitting's rounds, while they have no game in hand."""


@dataclass(frozen=True, slots=True)
class Engagements:
    tables: tuple[AtTable, ...] = ()
    """Oldest first."""
    tournaments: tuple[InTournament, ...] = ()

    @property
    def seats(self) -> list[AtTable]:
        """The tables that they have not left."""
        return [table for table in self.tables if table.state is not Seated.LEFT]

    @property
    def has_room(self) -> bool:
        return len(self.seats) < TABLES_PER_PLAYER

    def busy(self, apart_from: int = 0) -> Busy | None:
        """`apart_from` is a tournament that does not count, nor do its games."""
        if any(t.state not in _NOT_BUSY and t.id != apart_from for t in self.tournaments):
            return Busy.IN_TOURNAMENT
        games = (t for t in self.tables if t.state is Seated.PLAYING and t.is_timed)
        return Busy.IN_GAME if any(t.tournament_id != apart_from for t in games) else None


# These take longer to build than to run, and every change in a lobby asks.
_OTHER = aliased(Seat)
_HAS_OPPONENT = exists().where(
    col(_OTHER.match_id) == Seat.match_id, col(_OTHER.id) != Seat.id, col(_OTHER.level).is_(None)
)
_HAS_THIRD_SEAT = exists().where(col(_OTHER.match_id) == Seat.match_id, col(_OTHER.number) == 2)
_ARENA = (
    select(Entrant.tournament_id)
    .join(ArenaPlayer)
    .where(ArenaPlayer.match_id == Match.id, Entrant.player_id == Seat.player_id)
)
_TOURNAMENT_ID = func.coalesce(Pairing.tournament_id, _ARENA.limit(1).scalar_subquery())
_SEATS = (
    select_many(col(Seat.player_id), col(Seat.departure), _HAS_OPPONENT.label("has_opponent"))
    .add_columns(col(Match.id), col(Match.status), col(Match.kind), col(Match.variant))
    .add_columns(col(Match.turn_seconds), col(Match.group_id), col(Group.title))
    .add_columns(_TOURNAMENT_ID.label("tournament_id"))
    .add_columns(_HAS_THIRD_SEAT.label("has_third_seat"))
    .join_from(Seat, Match)
    .outerjoin(Group, col(Group.id) == Match.group_id)
    .outerjoin(Pairing, col(Pairing.match_id) == Match.id)
    .where(col(Seat.live))
)
_OWN_SEATS = Prepared(_SEATS.where(col(Seat.player_id) == bindparam("player_id")))
_IS_ENTERED = ~col(Entrant.withdrawn) & col(Tournament.phase).in_([*COMING, Phase.RUNNING])
_ENTRIES = (
    select(Entrant, Tournament, ArenaPlayer, col(Group.title))
    .join_from(Entrant, Tournament)
    .outerjoin(ArenaPlayer, col(ArenaPlayer.entrant_id) == Entrant.id)
    .outerjoin(Group, col(Group.id) == Tournament.group_id)
    .where(_IS_ENTERED)
)


def of_each(session: Session, player_ids: PlayerIds, now: datetime) -> dict[int, Engagements]:
    """Those who are in nothing are left out."""
    tables, tournaments = _tables(session, player_ids), defaultdict(list)
    for player_id, entry in _entries(session, player_ids, tables, now):
        tournaments[player_id].append(entry)
    return {
        each: Engagements(tuple(tables.get(each, ())), tuple(tournaments[each]))
        for each in {*tables, *tournaments}
    }


def of(session: Session, player_id: int, now: datetime) -> Engagements:
    return of_each(session, [player_id], now).get(player_id, Engagements())


def tables_of(session: Session, player_id: int) -> tuple[AtTable, ...]:
    return tuple(_at_tables(session, _OWN_SEATS.run(session, player_id=player_id))[player_id])


def seats_of(session: Session, player_id: int, kind: Kind | None = None) -> dict[int, AtTable]:
    """The tables that a player has not left, by match id and oldest first."""
    seats = Engagements(tables_of(session, player_id)).seats
    return {table.id: table for table in seats if kind in (None, table.kind)}


def has_seat(player_id: Mapped[int], *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    """For a query over many players: at an open match, with conditions on it and on the seat."""
    is_theirs = col(Seat.player_id) == player_id, col(Match.id) == Seat.match_id
    return exists().where(*is_theirs, col(Seat.live), *conditions)


def has_entry(player_id: Mapped[Any] | BindParameter[int]) -> ColumnElement[bool]:
    """For a query: in a tournament that is coming or running."""
    is_theirs = col(Entrant.player_id) == player_id, col(Tournament.id) == Entrant.tournament_id
    return exists().where(*is_theirs, _IS_ENTERED)


def busy(session: Session, player_ids: PlayerIds, now: datetime) -> dict[int, Busy]:
    """Those of them who are, and why."""
    found = of_each(session, player_ids, now).items()
    return {player_id: why for player_id, engaged in found if (why := engaged.busy())}


def in_tournament(session: Session, tournament_id: int, now: datetime) -> dict[int, InTournament]:
    """Where each of its entrants is in it, by player id."""
    everyone = select(Entrant.player_id).where(Entrant.tournament_id == tournament_id)
    entries = _entries(session, everyone, _tables(session, everyone), now)
    return {player_id: entry for player_id, entry in entries if entry.id == tournament_id}


def _tables(session: Session, player_ids: PlayerIds) -> dict[int, list[AtTable]]:
    rows = session.execute(_SEATS.where(col(Seat.player_id).in_(player_ids))).all()
    return _at_tables(session, rows)


def _at_tables(session: Session, rows: Sequence[Any]) -> dict[int, list[AtTable]]:
    # Only a snapshot says who has gone out, and a duel or a practice game ends with that.
    unsure = {row.id for row in rows if row.has_third_seat and row.has_opponent}
    unsure -= {row.id for row in rows if row.status == Status.LOBBY}
    matches = {match.id: match for match in reloading.views(session, unsure)}

    def state(row: Any) -> Seated:
        if row.departure:
            return Seated.LEFT
        if row.status == Status.LOBBY:
            return Seated.IN_LOBBY
        is_out = row.id in matches and not matches[row.id].is_still_in(row.player_id)
        return Seated.GONE_OUT if is_out else Seated.PLAYING

    tables = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.id):
        is_timed = bool(row.has_opponent) and row.turn_seconds < SLOW_CLOCK_SECONDS
        where = row.group_id, row.title, row.tournament_id
        tables[row.player_id].append(
            AtTable(row.id, state(row), Kind(row.kind), row.variant, *where, is_timed)
        )
    return tables


def _fixtures(session: Session, league_id: int) -> dict[int, Fixture]:
    """By seed."""
    league = session.get_one(Tournament, league_id)
    return {
        seed: Fixture(league.round, rival.name_in(league.group_id), league.ends_at)
        for seed, rival in leagues.rivals(session, league).items()
        if league.ends_at
    }


def _entries(
    session: Session, player_ids: PlayerIds, tables: Mapping[int, Iterable[AtTable]], now: datetime
) -> Iterator[tuple[int, InTournament]]:
    @cache
    def progress(tournament_id: int) -> tuple[frozenset[int], queries.Rounds]:
        withdrawn = queries.withdrawn_seeds(session, tournament_id)
        return withdrawn, queries.rounds(session, tournament_id)

    @cache
    def count_ready(tournament_id: int) -> int:
        is_in = Entrant.tournament_id == tournament_id, col(Entrant.ready), ~col(Entrant.withdrawn)
        return session.exec(select(func.count()).where(*is_in)).one()

    line = cache(partial(sides.line, session))
    fixtures = cache(partial(_fixtures, session))

    def state(entrant: Entrant, cup: Tournament, in_arena: ArenaPlayer | None) -> Entered:
        """Apart from any game in hand."""
        if cup.phase is Phase.CHECK_IN:
            return Entered.READY if entrant.ready else Entered.ASKED_IF_READY
        if cup.phase.is_coming:
            return Entered.SIGNED_UP
        if cup.league:
            return Entered.IN_LEAGUE
        if in_arena is None:
            form, so_far = cup.system.as_format, progress(cup.id)
            plays_on = queries.may_have_game_left(form, entrant.seed, cup.starters, *so_far)
            return Entered.BETWEEN_ROUNDS if plays_on else Entered.NO_GAME_LEFT
        if cup.ends_at is None:
            return Entered.NO_GAME_LEFT
        if not entrant.ready:
            return Entered.PAUSED
        rests = in_arena.match_id or in_arena.free_at > now
        return Entered.RESTING if rests else Entered.AWAITING_OPPONENT

    def round_of(entrant: Entrant, cup: Tournament) -> Round | None:
        was_dealt = any(t.tournament_id == cup.id for t in tables.get(entrant.player_id, ()))
        form, (_, so_far) = cup.system.as_format, progress(cup.id)
        return present_round(form, entrant.seed, cup.starters, so_far, was_dealt=was_dealt)

    rows = session.exec(_ENTRIES.where(col(Entrant.player_id).in_(player_ids))).all()
    for entrant, cup, in_arena, title in sorted(rows, key=lambda row: row[1].starts_at):
        games = (t for t in tables.get(entrant.player_id, ()) if t.state is Seated.PLAYING)
        match_id = next((game.id for game in games if game.tournament_id == cup.id), None)
        found = state(entrant, cup, in_arena)
        waits, has_sides = found is Entered.AWAITING_OPPONENT, cup.system is System.VERSUS
        in_rounds = cup.phase is Phase.RUNNING and cup.system.has_rounds and not cup.league
        entry = InTournament(
            cup.id,
            Entered.PLAYING if match_id and found is not Entered.PAUSED else found,
            cup.system,
            cup.variant,
            cup.name,
            cup.group_id,
            title,
            cup.start,
            match_id,
            is_alone=waits and not has_sides and count_ready(cup.id) == 1,
            place_in_line=line(cup.id).get(entrant.id) if waits and has_sides else None,
            is_league=cup.league is not None,
            fixture=fixtures(cup.id).get(entrant.seed) if cup.league else None,
            round=round_of(entrant, cup) if in_rounds and not match_id else None,
        )
        yield entrant.player_id, entry
