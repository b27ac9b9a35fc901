"""Deciding a table, in the transaction that ends its match."""

from collections.abc import Sequence

from sqlmodel import select

from ladder.matches.models import Departure, Kind, Status
from ladder.matches.views import MatchView, SeatView
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries
from ladder.tournaments.formats.format import Outcome
from ladder.tournaments.models import Entrant, Pairing, Tournament, stored_seeds
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import BREAK


def record(tx: Transaction, match: MatchView) -> None:
    if match.kind is not Kind.TOURNAMENT:
        return
    pairing = tx.session.exec(select(Pairing).where(Pairing.match_id == match.id)).first()
    if pairing is None:
        return
    tournament = tx.session.get_one(Tournament, pairing.tournament_id)
    if tournament.phase.is_called_off:
        return
    merit: dict[int, tuple[int, ...]] = {}
    seated = queries.seated_at(tx.session, pairing)
    for entrant in seated:
        if seat := match.seat_of(entrant.player_id):
            is_absent = _is_absent(match, seat)
            if not is_absent:
                merit[entrant.seed] = _merit(match, seat)
            if (is_absent or seat.departure is Departure.REMOVED) and not entrant.withdrawn:
                entrant.withdrawn = True
                notify.player(tx, tournament, entrant.player_id, NoticeKind.DROPPED)
    ranking = tuple(sorted(merit, key=lambda seed: (merit[seed], seed)))
    pairing.ranking = stored_seeds(ranking)
    _tell_players(tx, tournament, seated, Outcome(pairing.seats(), ranking), merit)
    close_round_if_decided(tx, tournament)


def close_round_if_decided(tx: Transaction, tournament: Tournament) -> None:
    if not queries.undecided(tx.session, tournament):
        is_last = tournament.round == tournament.plan().format.round_count(tournament.starters)
        tournament.wake_at = tx.now if is_last else tx.now + BREAK
    notify.redraw(tx, tournament)


def _is_absent(match: MatchView, seat: SeatView) -> bool:
    """Never made a move, and timed out until removed or until the table was given up."""
    given_up = match.status is Status.VOID and seat.timeouts > 0 and seat.departure is None
    return not seat.moves and (seat.departure is Departure.REMOVED or given_up)


def _merit(match: MatchView, seat: SeatView) -> tuple[int, ...]:
    """Lower is better. A void match has no places, so it is judged as it stood."""
    if seat.place or match.game is None:
        return (seat.place or 0,)
    return seat.departure is not None, -seat.wins, match.game.counts[seat.number]


def _tell_players(
    tx: Transaction,
    tournament: Tournament,
    seated: Sequence[Entrant],
    outcome: Outcome,
    merit: dict[int, tuple[int, ...]],
) -> None:
    form = tournament.plan().format
    rounds_left = form.round_count(tournament.starters) - tournament.round
    winners = form.winners(outcome, rounds_left)
    for entrant in seated:
        if entrant.withdrawn:
            continue
        won = entrant.seed in winners
        by_seed = any(
            merit[other] == merit[entrant.seed] and (other in winners) != won for other in merit
        )
        # After the last game of a knockout, the crowning follows at once and says it all.
        if rounds_left or by_seed or not form.knocks_out:
            notify.player(
                tx, tournament, entrant.player_id, NoticeKind.RESULT, won=won, by_seed=by_seed
            )
