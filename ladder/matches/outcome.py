"""What follows a move: computers play on alone, a best-of-N deals again, or the match ends."""

from random import Random

from core import snapshot
from core.computer import Level, choose_move
from core.views import player_view
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Cause, Departure, EarlierGame, EndReason, Seat, Status
from ladder.storage.database import Transaction


def follow_up(tx: Transaction, loaded: LoadedMatch, ending: EndReason | None = None) -> None:
    if not loaded.people_still_in:
        _play_out(tx, loaded)
    if not loaded.game.over:
        return
    match, places = loaded.match, loaded.game.places
    winners = [seat for seat in loaded.seats if places[seat.number] == 1]
    if len(winners) == 1:
        winners[0].wins += 1
    if _needs_another_game(loaded):
        last_position = snapshot.dump(loaded.game)
        tx.session.add(
            EarlierGame(match_id=match.id, number=match.game_number, snapshot=last_position)
        )
        match.game_number += 1
        loaded.deal(tx.now)
        return
    for seat in loaded.seats:
        seat.place = places[seat.number] if match.best_of == 1 else _place_by_wins(loaded, seat)
    loaded.close(Status.FINISHED, ending or _ending(loaded), tx.now)


def _play_out(tx: Transaction, loaded: LoadedMatch) -> None:
    rng = Random(loaded.game.seed)
    while not loaded.game.over:
        seat = loaded.mover
        # Nobody is left to enjoy a search, and this runs inside a transaction.
        level = Level.EASY if seat.level is Level.EASY else Level.MEDIUM
        move = choose_move(level, player_view(loaded.game, seat.number), rng)
        loaded.apply(seat, move, Cause.COMPUTER, tx.now)


def _needs_another_game(loaded: LoadedMatch) -> bool:
    """Whoever leaves one game of a best-of-N concedes them all."""
    match = loaded.match
    wins = sorted(seat.wins for seat in loaded.seats)
    can_be_caught = wins[-1] - wins[-2] <= match.best_of - match.game_number
    return (
        match.game_number < match.best_of
        and can_be_caught
        and not any(map(_has_conceded, loaded.seats))
    )


def _has_conceded(seat: Seat) -> bool:
    return seat.departure not in (None, Departure.KICKED)


def _place_by_wins(loaded: LoadedMatch, seat: Seat) -> int:
    def standing(seat: Seat) -> tuple[bool, int]:
        return not _has_conceded(seat), seat.wins

    return 1 + sum(standing(other) > standing(seat) for other in loaded.seats)


def _ending(loaded: LoadedMatch) -> EndReason:
    if loaded.game.time_capped:
        return EndReason.TIME_CAP
    stayed = len(loaded.seats) - len(loaded.game.state.resigned)
    return EndReason.WALKOVER if stayed == 1 else EndReason.PLAYED_OUT
