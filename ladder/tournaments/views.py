"""Tournaments and series as frozen values, for screens."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from ladder import groups
from ladder.groups import GroupInfo
from ladder.players import Player, PlayerInfo
from ladder.refusal import RefusedError
from ladder.seasons import points
from ladder.tournaments import followers, impromptu, occurrences, queries, series
from ladder.tournaments.arena import scoring
from ladder.tournaments.arena import views as arenas
from ladder.tournaments.arena.views import ArenaView
from ladder.tournaments.formats.format import EarlyEnd, Format, Standing, early_end
from ladder.tournaments.league.views import RoundView, this_round
from ladder.tournaments.models import (
    COMING,
    Entrant,
    Phase,
    Refusal,
    Series,
    SeriesState,
    Tournament,
)
from ladder.tournaments.plan import Plan
from ladder.tournaments.queries import Rounds
from ladder.tournaments.schedule.parser import restore
from ladder.tournaments.schedule.recurrence import Recurrence
from ladder.unreadable import each_readable, reading


@dataclass(frozen=True, slots=True)
class EntrantView:
    person: PlayerInfo
    ready: bool
    seed: int
    withdrawn: bool


@dataclass(frozen=True, slots=True)
class TournamentView:
    id: int
    group: GroupInfo | None
    thread_id: int | None
    plan: Plan
    phase: Phase
    starts_at: datetime
    zone: ZoneInfo
    on_show: bool
    owes_group_call: bool
    entrants: tuple[EntrantView, ...]
    """From the start on, in the order of their seeds."""
    starters: int
    rounds: Rounds
    standings: tuple[Standing, ...]
    """After the last complete round; empty before the start."""
    champion_seed: int | None
    next_id: int | None = None
    """Once this one is over, the coming tournament of its series."""
    next_start: datetime | None = None
    series_id: int | None = None
    """Its series, if that has more than one date."""
    is_scheduled: bool = False
    """It belongs to a series, if only to one with a single date."""
    regulars: frozenset[int] = frozenset()
    arena: ArenaView | None = None
    """From an arena's start on. It has no rounds, nor what follows from them."""
    bonuses: tuple[points.Earned, ...] = ()
    is_held: bool = False
    """It waits for deals to be resumed."""
    league_round: RoundView | None = None
    """From a league's start on. Its standings include the round's results so far."""

    @property
    def format(self) -> Format:
        if league := self.plan.league:
            return league.format(self.plan.system, self.starts_at.astimezone(self.zone).date())
        return self.plan.format

    @property
    def winner_seed(self) -> int | None:
        """Of whoever came first. They are the champion only if enough was really played."""
        is_won = self.phase is Phase.FINISHED and self.standings and not self.standings[0].out
        return self.champion_seed or (self.standings[0].seed if is_won else None)

    @property
    def round_count(self) -> int:
        return self.format.round_count(self.starters)

    @property
    def admits_late(self) -> bool:
        is_running = self.phase is Phase.RUNNING
        if self.arena:
            return is_running and self.arena.ends_at is not None
        return is_running and self.format.admits_late(self.starters, len(self.rounds))

    @property
    def early_end(self) -> EarlyEnd | None:
        if self.phase is not Phase.FINISHED:
            return None
        return early_end(self.standings, len(self.rounds), self.round_count)

    def may_have_game_left(self, seed: int) -> bool:
        withdrawn = frozenset(each.seed for each in self.entrants if each.withdrawn)
        form = self.format
        return queries.may_have_game_left(form, seed, self.starters, withdrawn, self.rounds)

    def entrant(self, player_id: int) -> EntrantView | None:
        return next((each for each in self.entrants if each.person.id == player_id), None)


@dataclass(frozen=True, slots=True)
class SeriesView:
    id: int
    group: GroupInfo | None
    plan: Plan
    recurrence: Recurrence
    zone: ZoneInfo
    coming: TournamentView | None
    """None while it is paused."""
    lacks_players: bool = False
    """Whether that is why it is paused."""
    last_day: date | None = None


@dataclass(frozen=True, slots=True)
class Programme:
    running: tuple[TournamentView, ...]
    """With an impromptu one that is about to start."""
    series: tuple[SeriesView, ...]
    entered_elsewhere: tuple[TournamentView, ...] = ()
    members_may_start: bool = False
    is_followed: bool = False


def tournament(session: Session, tournament_id: int) -> TournamentView:
    return _tournament_view(session, queries.tournament(session, tournament_id))


def of_series(session: Session, series_id: int) -> SeriesView:
    return _series_view(session, series.load(session, series_id))


def current_of_series(session: Session, series_id: int, player_id: int) -> TournamentView:
    """Where a schedule's link leads: to the tournament that this player can best take part in."""
    own = select(Tournament).where(Tournament.series_id == series_id)
    newest = session.exec(own.order_by(col(Tournament.id).desc()).limit(2)).all()
    for row in newest:
        if row.phase is Phase.RUNNING:
            running = _tournament_view(session, row)
            if running.admits_late or running.entrant(player_id):
                return running
    schedule = session.get(Series, series_id)
    if schedule and schedule.state is SeriesState.PAUSED:
        raise RefusedError(Refusal.PAUSED)
    if not newest:
        raise RefusedError(Refusal.GONE)
    return _tournament_view(session, newest[0])


def programme(session: Session, group_id: int) -> Programme:
    allowed = impromptu.members_may_start(session, group_id)
    return Programme(*_running_and_coming(session, group_id), members_may_start=allowed)


def public_programme(session: Session, player_id: int) -> Programme:
    """The public tournaments, and those of groups that this player is in."""
    entered = queries.entered(session, player_id, [*COMING, Phase.RUNNING])
    in_groups = [row for row in entered if row.group_id][: series.SERIES_PER_GROUP]
    own = tuple(each_readable(session, _tournament_view, in_groups))
    follows = followers.follows(session, player_id)
    return Programme(*_running_and_coming(session, None), own, is_followed=follows)


def on_show(session: Session, group_id: int | None = None) -> list[int]:
    """The tournaments with a message to keep up to date, in one group or in all."""
    shown = select(Tournament.id).where(col(Tournament.on_show).in_([True]))
    return list(session.exec(shown.where(Tournament.group_id == group_id) if group_id else shown))


def _running_and_coming(
    session: Session, group_id: int | None
) -> tuple[tuple[TournamentView, ...], tuple[SeriesView, ...]]:
    is_impromptu = col(Tournament.series_id).is_(None) & col(Tournament.phase).in_(COMING)
    running = select(Tournament).where(
        Tournament.group_id == group_id, (col(Tournament.phase) == Phase.RUNNING) | is_impromptu
    )
    listed = each_readable(session, _series_view, series.of_group(session, group_id))
    listed.sort(key=lambda each: each.coming.starts_at.timestamp() if each.coming else float("inf"))
    return tuple(each_readable(session, _tournament_view, session.exec(running).all())), tuple(
        listed
    )


def _series_view(session: Session, row: Series) -> SeriesView:
    coming = queries.coming(session, row.id)
    with reading("tournament_series", row.id):
        return SeriesView(
            row.id,
            groups.info(session, row.group_id) if row.group_id else None,
            row.plan(),
            restore(row.schedule),
            ZoneInfo(row.time_zone),
            _tournament_view(session, coming) if coming else None,
            lacks_players=row.too_few_in_a_row >= occurrences.TOO_FEW_TO_PAUSE,
            last_day=row.last_day,
        )


def _tournament_view(session: Session, row: Tournament) -> TournamentView:
    entered = select(Player, Entrant.ready, Entrant.seed, Entrant.withdrawn).join(Entrant)
    in_order = entered.where(Entrant.tournament_id == row.id).order_by(
        col(Entrant.seed), col(Entrant.id)
    )
    entrants = tuple(
        EntrantView(player.info(row.group_id), ready, seed, withdrawn)
        for player, ready, seed, withdrawn in session.exec(in_order)
    )
    rounds = queries.rounds(session, row.id) if row.starters else ()
    with reading("tournaments", row.id):
        plan, zone = row.plan(), ZoneInfo(row.time_zone)
        series_id = row.series_id if queries.recurs(session, row.series_id) else None
    arena, standings = None, []
    if row.starters and plan.league:
        so_far = tuple(tuple(t.outcome for t in tables if t.outcome) for tables in rounds)
        progress = replace(queries.progress(session, row, rounds), rounds=so_far)
        standings = row.format.standings(progress)
    elif row.starters and plan.system.has_rounds:
        standings = plan.format.standings(queries.progress(session, row, rounds))
    elif row.starters:
        arena = arenas.arena(session, row)
        standings = scoring.standings(arena.scores, {e.seed for e in entrants if e.withdrawn})
    successor = (
        queries.coming(session, row.series_id) if row.series_id and row.phase.is_over else None
    )
    return TournamentView(
        id=row.id,
        group=groups.info(session, row.group_id) if row.group_id else None,
        thread_id=row.thread_id,
        plan=plan,
        phase=row.phase,
        starts_at=row.start,
        zone=zone,
        on_show=row.on_show,
        owes_group_call=row.owes_group_call,
        entrants=entrants,
        starters=row.starters,
        rounds=rounds,
        standings=tuple(standings),
        champion_seed=next((e.seed for e in entrants if e.person.id == row.champion_id), None),
        next_id=successor.id if successor else None,
        next_start=successor.starts_at if successor else None,
        series_id=series_id,
        is_scheduled=row.series_id is not None,
        regulars=queries.regulars(session, series_id),
        arena=arena,
        is_held=row.is_held,
        league_round=this_round(session, row) if row.starters and plan.league else None,
        bonuses=tuple(points.bonuses_in(session, row.id)) if row.phase is Phase.FINISHED else (),
    )
