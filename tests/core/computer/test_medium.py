import pytest

from core.computer import medium
from tests.core.computer.positions import position, view_on_turn

MANY = "5D 6D 7D 8D 10D JD QD"


def move(*arguments, **options):
    return str(medium.choose(view_on_turn(position(*arguments, **options))))


@pytest.mark.parametrize(("variant", "wild"), [("standard", "AH"), ("romanian", "7H")])
def test_it_keeps_a_wild_card_while_a_plain_one_will_do(variant, wild):
    assert move(variant, [f"{wild} 6S 10C QC", MANY], "9S") == "play 6S"


def test_it_keeps_an_answer_but_attacks_a_player_who_is_nearly_out():
    assert move("standard", ["2S 6S 10C QH", MANY], "9S") == "play 6S"
    assert move("standard", ["2S 6S 10C QH", "5D"], "9S") == "play 2S"


def test_it_answers_an_attack():
    assert move("hungarian", ["7L 9H 8H", "7B 9B KA"], "9L", "play 7L") == "play 7B"


def test_it_sheds_a_long_run():
    hand = "7H 5S 8C 6S 8H 7S QD 10D"
    assert move("standard", [hand, "3D 4D"], "5C") == "play 5S 6S 7S 7H 8H 8C"


def test_it_asks_for_what_it_holds():
    assert move("hungarian", ["OL 8B 10B KB 8H", "7A 9A"], "9L") == "play OL ask B"
    assert move("polish", ["JS 8H 8C 6D", MANY], "9S") == "play JS ask 8"


def test_it_goes_out_when_it_can_even_with_cards_worth_keeping():
    assert move("standard", ["AS AH AD", MANY], "9S").count("A") == 3


def test_s7_it_avoids_being_left_with_a_lone_two():
    assert move("standard", ["2S 6S", MANY], "9S") == "play 2S call"


def test_w6_it_does_not_attack_itself_in_its_extra_turns():
    game = ("plawno", ["4S 2S 6S 10C", "5D"], "9S", "play 4S", "pass")
    assert move(*game) == "play 6S"


def test_w6_it_does_not_take_a_last_attack_card_for_going_out():
    game = ("plawno", ["4S KS KH", "5D"], "9S", "play 4S", "pass")
    assert move(*game) != "play KS KH"


def test_it_draws_or_passes_when_it_has_no_play():
    assert move("standard", ["6H 10C", MANY], "9S") == "draw"
    assert move("standard", ["4S 10C", MANY], "9S", "play 4S") == "pass"
