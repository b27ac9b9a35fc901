"""Deciding a table, in the transaction that ends its match."""

from collections.abc import Sequence

from sqlmodel import select

from ladder.matches.models import Departure, EndReason, Kind, Status
from ladder.matches.views import MatchView, SeatView
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries, spare_seat
from ladder.tournaments.formats.format import NoGame, Outcome, Position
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
    seated = queries.seated_at(tx.session, pairing)
    seats = {each.seed: seat for each in seated if (seat := match.seat_of(each.player_id))}
    absent = {seed for seed, seat in seats.items() if _is_absent(match, seat)}
    merit = {seed: _merit(match, seat) for seed, seat in seats.items() if seed not in absent}
    ranking = tuple(sorted(merit, key=lambda seed: (merit[seed], seed)))
    outcome = Outcome(pairing.seats(), ranking, is_void=match.ending is EndReason.DAMAGED)
    pairing.ranking, pairing.is_void = stored_seeds(ranking), outcome.is_void

    form, position = tournament.format, _position_after(tx, tournament, outcome)
    # Missing one's last game, or a league's, loses that game and no more.
    dropped = absent | {
        seed
        for seed, seat in seats.items()
        if (seat.departure is Departure.REMOVED or _is_not_back(match, seat))
        and form.plays_again(seed, position)
    }
    for entrant in seated:
        if entrant.seed in dropped and not (entrant.withdrawn or tournament.league):
            entrant.withdrawn, is_not_back = True, _is_not_back(match, seats[entrant.seed])
            why = NoticeKind.NOT_BACK if is_not_back else NoticeKind.DROPPED
            notify.players(tx, tournament, why, {entrant.player_id: {}})
    _tell_players(tx, tournament, match, seated, outcome, merit)
    close_round_if_decided(tx, tournament)


def record_no_game(
    tx: Transaction, tournament: Tournament, pairing: Pairing, present: Sequence[Entrant]
) -> None:
    """Decide a table that has one player, or none."""
    form = tournament.format
    outcome = Outcome(pairing.seats(), tuple(entrant.seed for entrant in present))
    pairing.ranking = stored_seeds(outcome.ranking)
    for entrant in present:
        why = NoGame.WALKOVER
        if len(outcome.seats) == 1:
            why = form.why_alone(entrant.seed, tournament.starters, tournament.round)
        plays_again = form.plays_again(entrant.seed, _position_after(tx, tournament, outcome))
        facts = {"why": why, "plays_again": plays_again}
        if tournament.round == 1 and len(outcome.seats) == 1:
            facts["spare_seat"] = spare_seat.may_go_to(
                tournament.system, tournament.starters, entrant.seed
            )
        notify.players(tx, tournament, NoticeKind.BYE, {entrant.player_id: facts})


def close_round_if_decided(tx: Transaction, tournament: Tournament) -> None:
    if not queries.undecided(tx.session, tournament):
        is_last = tournament.round == tournament.format.round_count(tournament.starters)
        if tournament.league is None:
            tournament.step_at(tx.now if is_last else tx.now + BREAK, tx.now)
        elif is_last or tournament.dealing is None:  # its next round waits for its date
            tournament.dealing = None
            tournament.step_now(tx.now)
    notify.redraw(tx, tournament)


def _position_after(tx: Transaction, tournament: Tournament, outcome: Outcome) -> Position:
    withdrawn = queries.withdrawn_seeds(tx.session, tournament.id)
    return Position(tournament.starters, tournament.round, withdrawn, outcome)


def _is_absent(match: MatchView, seat: SeatView) -> bool:
    """Never made a move, and timed out until removed or until the table was given up."""
    is_given_up = match.status is Status.VOID and match.ending is not EndReason.DAMAGED
    walked_away = is_given_up and seat.timeouts > 0 and seat.departure is None
    return not seat.moves and (seat.departure is Departure.REMOVED or walked_away)


def _is_not_back(match: MatchView, seat: SeatView) -> bool:
    """They let an adjournment run out, and would keep the next round waiting as long."""
    has_run_out = match.ending in (EndReason.NOT_RESUMED, EndReason.DESERTED)
    return has_run_out and seat.is_away and seat.departure is None


def _merit(match: MatchView, seat: SeatView) -> tuple[int, ...]:
    """Lower is better. A void match has no places, so it is judged as it stood."""
    if seat.place:
        return seat.departure is not None, _is_not_back(match, seat), seat.place
    if match.game is None:
        return (seat.departure is not None,)
    return seat.departure is not None, seat.is_away, -seat.wins, match.game.counts[seat.number]


def _tell_players(
    tx: Transaction,
    tournament: Tournament,
    match: MatchView,
    seated: Sequence[Entrant],
    outcome: Outcome,
    merit: dict[int, tuple[int, ...]],
) -> None:
    form, position = tournament.format, _position_after(tx, tournament, outcome)
    rounds_left = form.round_count(tournament.starters) - tournament.round
    winners = form.winners(outcome, rounds_left)
    facts_of = {}
    for entrant in seated:
        if entrant.withdrawn or entrant.seed not in merit:  # a league keeps whoever never moved
            continue
        won = entrant.seed in winners
        by_seed = any(
            merit[other] == merit[entrant.seed] and (other in winners) != won for other in merit
        )
        reasons = {
            "by_seed": by_seed,
            "by_forfeit": not outcome.was_played,
            "as_it_stood": outcome.was_played and match.status is Status.VOID,
        }
        if outcome.is_void:
            reasons = {"is_void": True}
        # In the last round the game's ending says who won, and the crowning says the rest.
        if tournament.league and any(reasons.values()):
            facts_of[entrant.player_id] = {"won": won, "is_wait_over": True, **reasons}
        elif not tournament.league and (rounds_left or any(reasons.values())):
            plays_again = form.plays_again(entrant.seed, position)
            facts_of[entrant.player_id] = {"won": won, "plays_again": plays_again, **reasons}
    notify.players(tx, tournament, NoticeKind.RESULT, facts_of)
