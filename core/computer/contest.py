"""Computer players against each other, one hand at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from math import sqrt
from random import Random

from core.choices import random_move
from core.computer import Level, choose_move
from core.game import Game, apply, new_game
from core.moves import Catch, Move
from core.rules import Rules
from core.views import PlayerView, player_view

Player = Callable[[PlayerView, Random], Move]

PLAYERS: Mapping[str, Player] = {
    "random": random_move,
    **{str(level): partial(choose_move, level) for level in Level},
}

_Z_95 = 1.959964


def contest(rules: Rules, players: Sequence[Player], seed: int) -> Iterator[list[int]]:
    """Hand after hand without end: the indexes in `players` of those who took first place.

    Each deal is played once per player, with the seats rotated, so that the luck evens out.
    """
    if rules.series_to:
        rules = rules.with_options({"series_to": 0})
    seats = len(players)
    for deal in count():
        game = new_game(rules, seats, f"{Random(f'{seed}/{deal}').getrandbits(256):064x}")
        for shift in range(seats):
            entries = [(seat + shift) % seats for seat in range(seats)]
            rng = Random(f"{seed}/{deal}/{shift}")
            places = _play_until_won(game, [players[entry] for entry in entries], rng).places
            yield [entry for entry, place in zip(entries, places, strict=True) if place == 1]


def _play_until_won(game: Game, seated: Sequence[Player], rng: Random) -> Game:
    while (seat := game.turn) is not None and 1 not in game.places:
        view = player_view(game, seat)
        if forgetful := view.public.exposed - {seat}:
            game = apply(game, seat, Catch(min(forgetful)))
        else:
            game = apply(game, seat, seated[seat](view, rng))
    return game


def interval(wins: int, games: int) -> tuple[float, float]:
    """The Wilson score interval of a win rate, at 95%."""
    weight = _Z_95**2
    middle = (wins + weight / 2) / (games + weight)
    reach = _Z_95 * sqrt(wins * (games - wins) / games + weight / 4) / (games + weight)
    return max(middle - reach, 0.0), min(middle + reach, 1.0)
