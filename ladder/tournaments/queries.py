"""The rows of one tournament, and its progress as the formats take it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time
from itertools import groupby
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, func, select

from ladder.refusal import RefusedError
from ladder.tournaments.formats.format import Format, Outcome, Position, Progress, Seats
from ladder.tournaments.models import (
    COMING,
    Entrant,
    Pairing,
    Phase,
    Refusal,
    Regular,
    Series,
    Tournament,
    read_seeds,
)
from ladder.tournaments.schedule.parser import restore
from ladder.tournaments.schedule.recurrence import Once


@dataclass(frozen=True, slots=True)
class TableView:
    seats: Seats
    outcome: Outcome | None


Rounds = tuple[tuple[TableView, ...], ...]


def tournament(session: Session, tournament_id: int) -> Tournament:
    row = session.get(Tournament, tournament_id)
    if row is None:
        raise RefusedError(Refusal.GONE)
    return row


def coming(session: Session, series_id: int) -> Tournament | None:
    of_series = select(Tournament).where(Tournament.series_id == series_id)
    return session.exec(of_series.where(col(Tournament.phase).in_(COMING))).first()


def recurs(session: Session, series_id: int | None) -> bool:
    series = session.get(Series, series_id) if series_id else None
    return series is not None and (series.recurs or not isinstance(restore(series.schedule), Once))


def regulars(session: Session, series_id: int | None) -> frozenset[int]:
    rows = select(Regular.player_id).where(Regular.series_id == series_id)
    return frozenset(session.exec(rows) if series_id else ())


def spent_starts(session: Session, series_id: int) -> frozenset[datetime]:
    """Those that have been played, missed or skipped. A skipped day stays spent to its end."""
    rows = select(Tournament.starts_at, Tournament.phase, Tournament.time_zone)
    gone = rows.where(Tournament.series_id == series_id, col(Tournament.phase).not_in(COMING))
    spent = set()
    for start, phase, zone_name in session.exec(gone):
        spent.add(start)
        if phase is Phase.SKIPPED:
            zone = ZoneInfo(zone_name)
            spent.add(datetime.combine(start.astimezone(zone), time.max, zone).astimezone(UTC))
    return frozenset(spent)


def entered(session: Session, player_id: int, phases: Collection[Phase]) -> Sequence[Tournament]:
    """Those that the player is in and has not withdrawn from, earliest first."""
    rows = select(Tournament).join(Entrant).where(Entrant.player_id == player_id)
    still_in = rows.where(~col(Entrant.withdrawn), col(Tournament.phase).in_(phases))
    return session.exec(still_in.order_by(col(Tournament.starts_at))).all()


def entrants(session: Session, tournament_id: int) -> Sequence[Entrant]:
    """By seed, and before the start in the order they signed up."""
    rows = select(Entrant).where(Entrant.tournament_id == tournament_id)
    return session.exec(rows.order_by(col(Entrant.seed), col(Entrant.id))).all()


def entrant(session: Session, tournament_id: int, player_id: int) -> Entrant | None:
    rows = select(Entrant).where(Entrant.tournament_id == tournament_id)
    return session.exec(rows.where(Entrant.player_id == player_id)).first()


def seated_at(session: Session, pairing: Pairing) -> list[Entrant]:
    """In the order of the seats."""
    seats = pairing.seats()
    rows = select(Entrant).where(Entrant.tournament_id == pairing.tournament_id)
    found = session.exec(rows.where(col(Entrant.seed).in_(seats)))
    return sorted(found, key=lambda row: seats.index(row.seed))


def entrant_count(session: Session, tournament_id: int) -> int:
    rows = select(func.count()).select_from(Entrant)
    return session.exec(rows.where(Entrant.tournament_id == tournament_id)).one()


def withdrawn_seeds(session: Session, tournament_id: int) -> frozenset[int]:
    rows = select(Entrant.seed).where(Entrant.tournament_id == tournament_id)
    return frozenset(session.exec(rows.where(col(Entrant.withdrawn))))


def rounds(session: Session, tournament_id: int) -> Rounds:
    """The tables of each round so far. As plain columns, since there may be a thousand."""
    rows = select(Pairing.round, Pairing.seeds, Pairing.ranking, Pairing.is_void)
    own = rows.where(Pairing.tournament_id == tournament_id)
    in_order = session.exec(own.order_by(col(Pairing.round), col(Pairing.number)))
    return tuple(
        tuple(_table(seeds, ranking, is_void=is_void) for _, seeds, ranking, is_void in tables)
        for _, tables in groupby(in_order, key=lambda row: row[0])
    )


def undecided(session: Session, of: Tournament) -> Sequence[Pairing]:
    rows = select(Pairing).where(Pairing.tournament_id == of.id, Pairing.round == of.round)
    open_tables = rows.where(col(Pairing.ranking).is_(None)).order_by(col(Pairing.number))
    return session.exec(open_tables).all()


def progress(session: Session, of: Tournament, so_far: Rounds) -> Progress:
    """Up to the last round that is complete."""
    complete = [tables for tables in so_far if all(table.outcome for table in tables)]
    return Progress(
        of.starters,
        entrant_count(session, of.id),
        withdrawn_seeds(session, of.id),
        tuple(tuple(table.outcome for table in tables if table.outcome) for tables in complete),
    )


def position(seed: int, starters: int, withdrawn: frozenset[int], so_far: Rounds) -> Position:
    own = (table for tables in reversed(so_far) for table in tables if seed in table.seats)
    latest = next(own, None)
    return Position(starters, len(so_far), withdrawn, latest.outcome if latest else None)


def may_have_game_left(
    form: Format, seed: int, starters: int, withdrawn: frozenset[int], so_far: Rounds
) -> bool:
    """True also for whoever has gone out at a table that is still playing."""
    tables = so_far[-1] if so_far else ()
    if any(seed in t.seats and len(t.seats) > 1 and not t.outcome for t in tables):
        return True
    return form.plays_again(seed, position(seed, starters, withdrawn, so_far))


def _table(seeds: str, ranking: str | None, *, is_void: bool) -> TableView:
    seats = read_seeds(seeds)
    return TableView(
        seats, None if ranking is None else Outcome(seats, read_seeds(ranking), is_void)
    )


def match_ids(session: Session, tournament_id: int) -> set[int]:
    dealt = select(Pairing.match_id).where(Pairing.tournament_id == tournament_id)
    return set(filter(None, session.exec(dealt)))
