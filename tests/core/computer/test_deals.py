from collections import Counter
from itertools import islice
from random import Random

import pytest

from core import apply, make_rules, new_game
from core.cards import parse_card, parse_cards
from core.choices import can_pass
from core.computer import medium
from core.computer.deals import deals
from core.moves import DRAW, PASS
from core.variants import VARIANTS
from tests.core.computer.positions import position, random_positions, view_on_turn


def guesses(game, count=200):
    return list(islice(deals(view_on_turn(game), Random(0)), count))


def share(game, seat, holds):
    """The share of guesses in which the seat's hand passes the test."""
    guessed = guesses(game)
    return sum(bool(holds(state.hands[seat])) for state in guessed) / len(guessed)


def follows_nine_of_leaves(hand):
    return [card for card in hand if card.suit == "L" or card.rank == "9"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_guess_has_the_whole_pack_and_agrees_with_the_view(variant):
    for game in random_positions(variant, games=6, moves=150)[::4]:
        (guess,), truth = guesses(game, 1), game.state
        assert guess.hands[game.turn] == truth.hands[game.turn]
        assert list(map(len, guess.hands)) == list(map(len, truth.hands))
        assert (guess.pile, guess.pending, guess.drawn) == (truth.pile, truth.pending, truth.drawn)
        cards = sum(guess.hands, guess.pile + guess.stock)
        assert Counter(card.held for card in cards) == Counter(truth.table.pack)


def test_a_player_who_drew_probably_had_no_match_but_may_have_drawn_one():
    game = position("hungarian", ["8H 10H KH 8B 10B", "KA 10A"], "9L", "draw")
    assert 0.15 < share(game, 0, follows_nine_of_leaves) < 0.6
    assert 0 < share(game, 0, lambda hand: len(follows_nine_of_leaves(hand)) > 1) < 0.25


def test_a_drawn_card_that_was_kept_is_probably_no_match_either():
    hands = ["8H 10H KH 8B 10B", "KA 10A"]
    game = position("hungarian", hands, "9L", "draw", "pass", play_after_draw=True)
    assert share(game, 0, follows_nine_of_leaves) < 0.25


def test_a_player_who_took_a_skip_probably_has_no_answer():
    hands = ["AL 10A KA", "8H 10H KH 8B 10B KB 9H 9B"]
    game = position("hungarian", hands, "9L", "play AL", "pass")
    assert share(game, 1, lambda hand: any(card.rank == "A" for card in hand)) < 0.25


def test_a_player_probably_holds_the_suit_they_asked_for():
    game = position("hungarian", ["OL 8B", "KA 10A"], "9L", "play OL ask B call")
    assert 0.5 < share(game, 0, lambda hand: hand[0].suit == "B") < 1


def test_after_a_reshuffle_in_a_duel_the_rivals_old_cards_are_known():
    game = new_game(make_rules("hungarian"), 2, "1")
    for _ in range(6):
        game = apply(game, game.turn, medium.choose(view_on_turn(game)))
    while not game.state.reshuffles:
        before = game.state.hands
        game = apply(game, game.turn, PASS if can_pass(view_on_turn(game)) else DRAW)
    rival = 1 - game.turn
    assert len(game.state.stock) > 1
    assert share(game, rival, lambda hand: set(before[rival]) <= set(hand)) == 1
    assert share(game, rival, lambda hand: set(game.state.hands[rival]) == set(hand)) < 1


def test_with_open_cards_nothing_is_guessed():
    game = position("standard", ["9H 5S", "3D 6D"], "9S", stock="KH 2C", open_cards=True)
    for guess in guesses(game, 3):
        assert (guess.hands, guess.stock) == (game.state.hands, parse_cards("KH 2C"))


def test_a_set_position_with_more_cards_than_the_pack_can_still_be_guessed():
    game = position("hungarian", ["9H", " ".join(["8B"] * 40)], "9L")
    (guess,) = guesses(game, 1)
    assert (guess.hands[0], len(guess.hands[1])) == ((parse_card("9H"),), 40)
