"""The rows of one tournament, and its progress as the formats take it."""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import groupby

from sqlmodel import Session, col, select

from ladder.refusal import RefusedError
from ladder.tournaments.formats.format import Progress
from ladder.tournaments.models import COMING, Entrant, Pairing, Phase, Refusal, Tournament


def tournament(session: Session, tournament_id: int) -> Tournament:
    row = session.get(Tournament, tournament_id)
    if row is None:
        raise RefusedError(Refusal.GONE)
    return row


def coming(session: Session, series_id: int) -> Tournament | None:
    of_series = select(Tournament).where(Tournament.series_id == series_id)
    return session.exec(of_series.where(col(Tournament.phase).in_(COMING))).first()


def spent_starts(session: Session, series_id: int) -> frozenset[datetime]:
    """Those that have been played, missed or skipped."""
    of_series = select(Tournament.starts_at).where(Tournament.series_id == series_id)
    return frozenset(session.exec(of_series.where(col(Tournament.phase).not_in(COMING))))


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


def pairings(session: Session, tournament_id: int) -> list[list[Pairing]]:
    """The tables of each round so far."""
    rows = select(Pairing).where(Pairing.tournament_id == tournament_id)
    in_order = session.exec(rows.order_by(col(Pairing.round), col(Pairing.number)))
    return [list(tables) for _, tables in groupby(in_order, key=lambda row: row.round)]


def undecided(session: Session, of: Tournament) -> Sequence[Pairing]:
    rows = select(Pairing).where(Pairing.tournament_id == of.id, Pairing.round == of.round)
    open_tables = rows.where(col(Pairing.ranking).is_(None)).order_by(col(Pairing.number))
    return session.exec(open_tables).all()


def progress(
    of: Tournament, all_entrants: Sequence[Entrant], rounds: list[list[Pairing]]
) -> Progress:
    """Up to the last round that is complete."""
    complete = [tables for tables in rounds if all(row.ranking is not None for row in tables)]
    return Progress(
        of.starters,
        len(all_entrants),
        frozenset(row.seed for row in all_entrants if row.withdrawn),
        tuple(tuple(filter(None, map(Pairing.outcome, tables))) for tables in complete),
    )
