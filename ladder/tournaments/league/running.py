"""The runner of a league. It deals nothing itself: it opens a round, reminds, and closes it.

A round is open while the tournament is `dealing`, and its `step` is then the reminder.
"""

from collections.abc import Sequence

from sqlmodel import Session, select

from ladder.clocks.countdown import Countdown
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import queries, results, running
from ladder.tournaments.formats import divisions
from ladder.tournaments.league import calendar, fixtures, news
from ladder.tournaments.league import queries as leagues
from ladder.tournaments.league.news import Unplayed
from ladder.tournaments.models import (
    Entrant,
    Pairing,
    Refusal,
    Tournament,
    read_seeds,
    stored_seeds,
)
from ladder.tournaments.plan import System
from ladder.tournaments.running import RoundToPair

admits_late = running.admits_late
let_in = running.let_in


def begin(tx: Transaction, tournament: Tournament, starters: Sequence[Entrant]) -> dict[str, bool]:
    """Divisions follow those of the league before. Newcomers start below, by rating."""
    last, form = leagues.previous(tx.session, tournament), tournament.format
    if last and last.system is System.ROUND_ROBIN and isinstance(form, divisions.Divisions):
        player_of = {row.seed: row.player_id for row in queries.entrants(tx.session, last.id)}
        progress = queries.progress(tx.session, last, queries.rounds(tx.session, last.id))
        table = divisions.next_order(last.format.standings(progress))
        rank = {player_of[row.seed]: index for index, row in enumerate(table)}
        promised = {player_of[row.seed]: row.division - 1 for row in table if row.moves < 0}
        order = sorted((row.player_id for row in starters), key=lambda p: rank.get(p, len(rank)))
        order = divisions.with_promotions_kept(order, promised, form.split(len(order)))
        for entrant in starters:
            entrant.seed = order.index(entrant.player_id) + 1
    tournament.step_now(tx.now)
    return {"may_join": False}


def has_tables_to_deal(session: Session, tournament: Tournament) -> bool:
    return False


def step(tx: Transaction, tournament: Tournament) -> RoundToPair | None:
    undecided = queries.undecided(tx.session, tournament)
    if tournament.dealing and tournament.dealing.has_run_out(tx.now):
        fixtures.award_unplayed(tx.session, tournament)
        # A game in hand is played to its end, and the next round waits for it.
        tournament.dealing = tournament.step = None
        results.close_round_if_decided(tx, tournament)
    elif tournament.dealing:
        tournament.step = None
        news.remind(tx, tournament)
    elif undecided:
        _open_round(tx, tournament, undecided)
    else:
        so_far = queries.rounds(tx.session, tournament.id)
        return RoundToPair(tournament.format, queries.progress(tx.session, tournament, so_far))
    return None


def make_room(tx: Transaction, tournament: Tournament) -> None:
    if not admits_late(tournament):
        raise RefusedError(Refusal.TOO_LATE)


def has_game_left(session: Session, tournament: Tournament, entrant: Entrant) -> bool:
    """Nobody is kept in for weeks, unable to be forgotten, because their own games are over."""
    return True


def match_in_hand(session: Session, tournament: Tournament, entrant: Entrant) -> int | None:
    return running.match_in_hand(session, tournament, entrant)


def _open_round(tx: Transaction, tournament: Tournament, tables: Sequence[Pairing]) -> None:
    withdrawn = queries.withdrawn_seeds(tx.session, tournament.id)
    for table in tables:
        present = tuple(seed for seed in table.seats() if seed not in withdrawn)
        if len(present) < 2:
            table.ranking = stored_seeds(present)
    close = calendar.close_of_round(tournament, tx.now)
    tournament.dealing = Countdown.running(close - tx.now, tx.now)
    tournament.step_at(calendar.reminder_before(tournament, close), tx.now)
    news.tell_of_round(tx, tournament, _unplayed_last_round(tx.session, tournament, withdrawn))
    results.close_round_if_decided(tx, tournament)


def _unplayed_last_round(
    session: Session, tournament: Tournament, withdrawn: frozenset[int]
) -> dict[int, Unplayed]:
    """A walkover from a leaver is left out: that has been told."""
    last_round = Pairing.tournament_id == tournament.id, Pairing.round == tournament.round - 1
    found: dict[int, Unplayed] = {}
    for table in session.exec(select(Pairing).where(*last_round)):
        seats, winners = table.seats(), read_seeds(table.ranking or "")
        if table.match_id is None and len(seats) == 2 and withdrawn.isdisjoint(seats):
            found |= dict.fromkeys(seats, Unplayed.LOST if winners else Unplayed.NOBODY)
            found |= dict.fromkeys(winners, Unplayed.WON)
    return found
