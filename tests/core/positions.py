"""Positions and games written as text, for tests."""

from contextlib import suppress
from random import Random

from core import RulesError, apply, make_rules, new_game, parse_move, player_view, random_move
from core.cards import format_cards
from core.moves import IllegalMove
from core.record import read_record

FRENCH_STOCK = "6C 6D 6H 6S 7C 7D 7H 7S 8C 8D 8H 8S 10C 10D 10H 10S"
HUNGARIAN_STOCK = "10L 10H 10A 10B KL KH KA KB 9L 9H 9A 9B"


def position(variant, hands, pile, moves="", stock=None, **options):
    """Hands are separated by `|` and moves by `;`. Seat 0 is on turn before the moves."""
    if stock is None:
        stock = HUNGARIAN_STOCK if variant == "hungarian" else FRENCH_STOCK
    data = {"variant": variant, "options": options, "pile": pile, "stock": stock}
    return after(read_record({**data, "hands": hands.split("|")}).start, moves)


def after(game, moves):
    for written in filter(str.strip, moves.split(";")):
        seat, move = written.split(maxsplit=1)
        game = apply(game, int(seat), parse_move(move))
    return game


def refusal(game, move):
    """Why the move is refused, or None if it is legal."""
    try:
        after(game, move)
    except IllegalMove as error:
        return error.reason
    return None


def hand(game, seat):
    return format_cards(game.state.hands[seat])


def counts(game):
    return tuple(map(len, game.state.hands))


def played_out(variant, seats, seed, *, stop=lambda game: False, **options):
    """A seeded game after random moves, to its end or to `stop`, and those moves."""
    game, rng, moves = new_game(make_rules(variant, options), seats, seed), Random(seed), []
    while not game.over and not stop(game):
        moves.append((game.turn, random_move(player_view(game, game.turn), rng)))
        game = apply(game, *moves[-1])
    return game, moves


def random_rules(variant, rng, chance=1.0):
    """Each option, with that chance, gets any value that the others leave room for."""
    rules = make_rules(variant)
    for name, offer in rules.offers.items():
        if rng.random() < chance:
            with suppress(RulesError):
                rules = rules.making_room(name, rng.choice(offer.values))
    return rules
