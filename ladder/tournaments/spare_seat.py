"""A latecomer's way into a format whose pairings are fixed: opposite someone who sits alone."""

from datetime import datetime, timedelta
from functools import cache

from sqlmodel import Session, func, select

from ladder.matches.models import Match
from ladder.storage.database import Transaction
from ladder.tournaments import queries
from ladder.tournaments.formats.format import Progress, Seats
from ladder.tournaments.models import Pairing, Phase, Tournament, stored_seeds
from ladder.tournaments.plan import System

KEPT_FOR = timedelta(minutes=2)


@cache
def table_for_one_more(system: System, starters: int) -> Seats | None:
    """The first round's table of a further seed, if that leaves all other tables as they are."""
    form = system.as_format
    if form.admits_late(starters, 1) or starters >= form.most_entrants:
        return None
    before, after = (form.pair(Progress(n, n)) for n in (starters, starters + 1))
    changed = [seats for seats in after if seats not in before]
    is_spare = len(before) == len(after) and len(changed) == 1 and len(changed[0]) == 2
    return changed[0] if is_spare and (min(changed[0]),) in before else None


def may_go_to(system: System, starters: int, seed: int) -> bool:
    """Whether a latecomer, after any before them, may yet be seated opposite this seed."""
    while seats := table_for_one_more(system, starters):
        if seed in seats:
            return True
        starters += 1
    return False


def is_free(tx: Transaction, tournament: Tournament) -> bool:
    return _free_seat(tx, tournament) is not None


def take(tx: Transaction, tournament: Tournament) -> bool:
    """For the next seed, which then counts as a starter. False if there is none to take."""
    found = _free_seat(tx, tournament)
    if found:
        pairing, seats = found
        pairing.seeds, pairing.ranking = stored_seeds(seats), None
        tournament.starters += 1
        tournament.step_now(tx.now)
    return found is not None


def _free_seat(tx: Transaction, tournament: Tournament) -> tuple[Pairing, Seats] | None:
    session, is_first_round = tx.session, (tournament.phase, tournament.round) == (Phase.RUNNING, 1)
    seats = is_first_round and table_for_one_more(tournament.system, tournament.starters)
    if not seats or not _is_early(tx, tournament):
        return None
    alone = min(seats)
    if alone in queries.withdrawn_seeds(session, tournament.id):
        return None
    own = select(Pairing).where(Pairing.tournament_id == tournament.id)
    return session.exec(own.where(Pairing.seeds == stored_seeds((alone,)))).one(), seats


def _is_early(tx: Transaction, tournament: Tournament) -> bool:
    dealt_at = _first_deal(tx.session, tournament)
    is_playing = bool(queries.undecided(tx.session, tournament))
    # A deal that lies in the future means that the system clock has been set back.
    return is_playing and (dealt_at is None or abs(tx.now - dealt_at) <= KEPT_FOR)


def _first_deal(session: Session, tournament: Tournament) -> datetime | None:
    dealt = select(func.min(Match.created_at)).select_from(Match).join(Pairing)
    return session.exec(dealt.where(Pairing.tournament_id == tournament.id)).one()
