from random import Random

import pytest

from core import apply, make_rules
from core.cards import FRENCH, format_cards
from core.computer import hard, medium
from core.computer.prospects import prospects
from core.engine import perform
from tests.core.computer.positions import position, view_on_turn


@pytest.fixture
def moves_tried(monkeypatch):
    tried = []

    def counted(state, seat, move):
        tried.append(move)
        perform(state, seat, move)

    monkeypatch.setattr(hard, "perform", counted)
    return tried


def move(game):
    return str(hard.choose(view_on_turn(game), Random(0)))


@pytest.mark.parametrize(("hand", "forced"), [("6H 10C", "draw"), ("6S 6H", "play 6S 6H")])
def test_nothing_is_spent_on_a_forced_move_or_on_going_out(hand, forced, moves_tried):
    assert move(position("standard", [hand, "5D 6D"], "9S")) == forced
    assert moves_tried == []


@pytest.mark.parametrize("seats", [2, 10])
def test_a_hand_of_sixty_cards_stays_within_the_budget(seats, moves_tried):
    pack = make_rules("standard", {"packs": 2}).table(seats).pack
    hands = [format_cards(Random(3).sample(pack, 60)), *["8D 5C"] * (seats - 1)]
    game = position("standard", hands, "9S", packs=2)
    after = apply(game, 0, hard.choose(view_on_turn(game), Random(0)))
    assert len(after.state.hands[0]) < 60
    assert 0 < len(moves_tried) < hard.BUDGET


@pytest.mark.parametrize(("last_card", "safe"), [("KH", "play 8L"), ("KL", "play 9H")])
def test_with_open_cards_it_blocks_the_rivals_last_card(last_card, safe):
    game = position("hungarian", ["9H 8L 10B", last_card], "9L", open_cards=True)
    assert move(game) == safe


def test_it_stays_in_the_suit_that_the_rival_could_not_follow():
    moves = ("play 5H", "draw", "play 9H call")
    stock = format_cards(card for card in FRENCH.cards if card.suit in "DC")
    game = position("romanian2", ["5H 8H 9S 8S", "KS"], "10H", *moves, stock=f"9H {stock}")
    assert str(medium.choose(view_on_turn(game))) == "play 8H 8S call"
    assert move(game) == "play 8H"


def test_fewer_and_better_cards_give_better_prospects():
    def chance(hand):
        return prospects(position("romanian", [hand, "5D 6H 8C"], "9S").state, 0)

    assert 0 < chance("5S 6C 8H 10D QD") < chance("5S 6C 8H") < chance("5S 6C 7H") < 1


def test_a_finished_hand_is_worth_the_share_of_the_others_beaten():
    game = position("hungarian", ["9H", "8B", "KA 10A", "KB 10B"], "9L", "play 9H")
    assert [prospects(game.state, seat) for seat in range(4)] == [1, 2 / 3, 1 / 6, 1 / 6]


def test_in_a_series_a_lost_hand_is_worse_with_costly_cards_left():
    def lost_with(hand):
        return prospects(position("telaviv", ["9H", hand], "9S", "play 9H").state, 1)

    assert lost_with("KH 6C") < lost_with("KD 6C")
