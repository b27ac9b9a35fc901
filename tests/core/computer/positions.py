"""Games for the computer players' tests."""

from random import Random

from core import apply, make_rules, new_game, parse_move, player_view, random_move
from core.cards import parse_cards
from core.game import Game
from core.state import set_position
from core.variants import VARIANTS
from tests.core.positions import random_rules


def position(variant, hands, top, *moves, stock=None, **options):
    """Seat 0 moves first. Unless it is given, the stock is the rest of the pack."""
    rules = make_rules(variant, options)
    table = rules.table(len(hands))
    held, pile = tuple(map(parse_cards, hands)), parse_cards(top)
    rest = tuple(card for card in table.pack if card not in sum(held, pile))
    game = Game(set_position(table, held, pile, rest if stock is None else parse_cards(stock)))
    for move in moves:
        game = apply(game, game.turn, parse_move(move))
    return game


def view_on_turn(game):
    return player_view(game, game.turn)


def random_positions(variant, games, moves=80):
    """Positions under random house rules, among players who often draw and at times resign."""
    rng, positions = Random(list(VARIANTS).index(variant)), []
    for number in range(games):
        rules = random_rules(variant, rng)
        game = new_game(rules, rng.choice([2, 2, 3, 4, rules.max_players]), f"{number:x}")
        for _ in range(moves):
            if game.over:
                break
            positions.append(game)
            game = apply(game, game.turn, _careless_move(view_on_turn(game), rng))
    assert len(positions) >= 10 * games, "too few for a test to mean anything"
    return positions


def _careless_move(view, rng):
    chance = rng.random()
    if chance < 0.005:
        return parse_move("resign")
    return random_move(view._replace(hand=()) if chance < 0.3 and not view.drawn else view, rng)
