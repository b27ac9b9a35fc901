"""Records and reviews for the tests."""

import json
from random import Random

from core import apply, export_record, make_rules, new_game, player_view, read_record
from core.computer import medium
from core.computer.contest import PLAYERS
from core.review.hands import hands_of
from core.review.summary import review_of
from tests.core.computer.positions import position


def set_record(variant, hands, pile, *moves, stock=None, **options):
    """As it is written in a file. Unless it is given, the stock is the rest of the pack."""
    state = position(variant, hands, pile, stock=stock, **options).state
    return {
        "variant": variant,
        "options": options,
        "hands": hands,
        "pile": pile,
        "stock": " ".join(map(str, state.stock)),
        "moves": list(moves),
    }


def never_play(view, _):
    return medium.decline(medium.situation(view))


def dealt_record(variant, players, seed, **options):
    game, moves, rng = new_game(make_rules(variant, options), len(players), seed), [], Random(seed)
    while (seat := game.turn) is not None:
        moves.append(
            (seat, PLAYERS.get(players[seat], players[seat])(player_view(game, seat), rng))
        )
        game = apply(game, *moves[-1])
    return json.loads(export_record(game, moves))


def reviewed(record, seat=0, unmade=()):
    (hand,) = hands_of(read_record(record))
    return review_of(hand, seat, unmade)
