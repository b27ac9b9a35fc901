"""What follows a move: computers play on alone, a best-of-N deals again, or the match ends."""

from random import Random

from core import snapshot
from core.computer import Level, choose_move
from core.views import player_view
from ladder.database import Transaction
from ladder.matches.models import Cause, EarlierGame, Ending, Seat, Status
from ladder.matches.sitting import Sitting


def follow_up(tx: Transaction, sitting: Sitting, ending: Ending | None = None) -> None:
    if not sitting.people_still_in:
        _play_out(tx, sitting)
    if not sitting.game.over:
        return
    match, places = sitting.match, sitting.game.places
    winners = [seat for seat in sitting.seats if places[seat.number] == 1]
    if len(winners) == 1:
        winners[0].wins += 1
    if _needs_another_game(sitting):
        last_position = snapshot.dump(sitting.game)
        tx.session.add(
            EarlierGame(match_id=match.id, number=match.game_number, snapshot=last_position)
        )
        match.game_number += 1
        sitting.deal(tx.now)
        return
    for seat in sitting.seats:
        seat.place = places[seat.number] if match.best_of == 1 else _place_by_wins(sitting, seat)
    sitting.close(Status.FINISHED, ending or _ending(sitting), tx.now)


def _play_out(tx: Transaction, sitting: Sitting) -> None:
    rng = Random(sitting.game.seed)
    while not sitting.game.over:
        seat = sitting.mover
        # Nobody is left to enjoy a search, and this runs inside a transaction.
        level = Level.EASY if seat.level is Level.EASY else Level.MEDIUM
        move = choose_move(level, player_view(sitting.game, seat.number), rng)
        sitting.apply(seat, move, Cause.COMPUTER, tx.now)


def _needs_another_game(sitting: Sitting) -> bool:
    """Whoever leaves one game of a best-of-N concedes them all."""
    match = sitting.match
    wins = sorted(seat.wins for seat in sitting.seats)
    can_be_caught = wins[-1] - wins[-2] <= match.best_of - match.game_number
    return (
        match.game_number < match.best_of
        and can_be_caught
        and not any(seat.departure for seat in sitting.seats)
    )


def _place_by_wins(sitting: Sitting, seat: Seat) -> int:
    def standing(seat: Seat) -> tuple[bool, int]:
        return seat.departure is None, seat.wins

    return 1 + sum(standing(other) > standing(seat) for other in sitting.seats)


def _ending(sitting: Sitting) -> Ending:
    if sitting.game.time_capped:
        return Ending.TIME_CAP
    stayed = len(sitting.seats) - len(sitting.game.state.resigned)
    return Ending.WALKOVER if stayed == 1 else Ending.PLAYED_OUT
