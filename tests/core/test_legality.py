"""Which plays are legal, clause by clause. The sample positions are in test_cases.py."""

import pytest

from core.moves import Reason
from tests.core.positions import position, refusal


def test_g3_any_card_goes_on_a_romanian_joker_once_its_attack_is_taken():
    game = position("romanian", "XR 9D 9C | 5H 6H | 8C 8D", "9S", "0 play XR; 1 draw")
    assert refusal(game, "2 play 8C") is None


def test_g3_a_card_held_once_cannot_be_played_twice():
    game = position("standard", "9H 5C 6C | 5H 6H", "9S")
    assert refusal(game, "0 play 9H 9H") is Reason.NOT_HELD


def test_g4_the_drawn_card_is_played_alone_and_only_if_it_fits():
    game = position("standard", "6S 9D | 5H 6H", "9C", "0 draw")
    assert refusal(game, "0 play 6C 6S") is Reason.ONLY_DRAWN_CARD
    game = position("standard", "6S 9D | 5H 6H", "9S", "0 draw")
    assert refusal(game, "0 play 6C") is Reason.NO_MATCH


@pytest.mark.parametrize(
    ("multi", "cards", "reason"),
    [
        ("single", "9H 9D", Reason.ONE_CARD_ONLY),
        ("triples", "9H 9D", Reason.ONE_OR_THREE),
        ("triples", "9H 9D 9C", None),
        ("triples", "9H 9D 9C 9S", Reason.ONE_OR_THREE),
        ("sets", "9H 9D 9C 9S", None),
        ("sets", "9H 10H", Reason.NEEDS_SAME_RANK),
        ("runs", "9H 10H 9H 9D", None),
        ("runs", "9H QH", Reason.BROKEN_RUN),
        ("runs", "9D 10H", Reason.BROKEN_RUN),
        ("runs", "AH 2H", Reason.BROKEN_RUN),
        ("runs", "AH KH QH", None),
        ("runs", "9H XR", Reason.PLAYED_ALONE),
        ("runs", "XR 9H", Reason.PLAYED_ALONE),
    ],
)
def test_g5_several_cards_obey_multi(multi, cards, reason):
    hands = "9H 9H 9D 9C 9S 10H QH KH AH 2H XR | 5H 6H"
    assert refusal(position("standard", hands, "9S", multi=multi), f"0 play {cards}") is reason


def test_g5_romanian_jokers_are_not_a_set_even_as_an_answer():
    game = position("romanian", "2S 9D 9C | XR XB 5H", "9S", "0 play 2S", multi="sets")
    assert refusal(game, "1 play XR XB") is Reason.PLAYED_ALONE


@pytest.mark.parametrize(
    ("variant", "answer", "reason"),
    [
        ("standard", "KS KH", None),
        ("standard", "QH QH", None),
        ("standard", "KS KD", Reason.EVERY_CARD_MUST_ANSWER),
        ("standard", "KS KD KH", Reason.EVERY_CARD_MUST_ANSWER),
        ("standard", "QH QD", Reason.EVERY_CARD_MUST_ANSWER),
        ("standard", "QH KH", Reason.NEEDS_SAME_RANK),
        ("standard", "XR", Reason.NEEDS_ANSWER),
        ("polish", "2H 2C", None),
        ("polish", "2C 2H", Reason.NEEDS_ANSWER),
        ("plawno", "QH XR=QH", None),
        ("plawno", "QH QD", Reason.EVERY_CARD_MUST_ANSWER),
    ],
)
def test_g7_an_answer_starts_with_a_legal_card_and_the_rest_join_in(variant, answer, reason):
    joker = "" if variant == "polish" else "XR"
    game = position(variant, f"KH 9D 9C | KS KH KD QH QH QD 2H 2C {joker}", "9H", "0 play KH")
    assert refusal(game, f"1 play {answer}") is reason


def test_g7_answers_obey_triples():
    game = position("hungarian", "7B 9L 9H | 7L 7H 7A 8L", "8B", "0 play 7B")
    assert refusal(game, "1 play 7L 7H") is Reason.ONE_OR_THREE
    assert refusal(game, "1 play 7L 7H 7A") is None


@pytest.mark.parametrize(
    ("stacking", "answers"),
    [("free", "2D 3S 3C 3H"), ("colour", "2D 3S 3C"), ("match", "2D 3S"), ("rank", "2D")],
)
def test_g8_stacking_decides_what_answers_the_two_of_spades(stacking, answers):
    game = position("polish", "2S 9D 9C | 2D 3S 3C 3H", "9S", "0 play 2S", stacking=stacking)
    legal = [card for card in ("2D", "3S", "3C", "3H") if not refusal(game, f"1 play {card}")]
    assert legal == answers.split()


def test_g10_a_skip_is_answered_by_skip_cards_alone():
    game = position("standard", "4S 9D 9C | 4H 5H 5S AH 9H", "9S", "0 play 4S")
    assert refusal(game, "1 play 5S") is Reason.NEEDS_SKIP_CARD
    assert refusal(game, "1 play AH ask free") is Reason.NEEDS_SKIP_CARD
    assert refusal(game, "1 play 4H 5H") is Reason.NEEDS_SAME_RANK


def test_g12_the_top_cards_rank_goes_on_a_suit_request_and_its_suit_does_not():
    game = position("polish", "AS 9D 9C | AH 5S 5D", "9S", "0 play AS ask D")
    assert refusal(game, "1 play AH") is None
    assert refusal(game, "1 play 5S") is Reason.NEEDS_ASKED_SUIT


def test_g13_without_a_lap_a_run_may_start_with_the_rank_asked_for():
    game = position("standard", "JS 7D 9C | 7H 8H 5C", "9S", "0 play JS ask 7")
    assert refusal(game, "1 play 7H 8H") is None


def test_g13_in_a_lap_a_play_holds_one_rank_and_every_card_meets_the_request():
    hands = "JS 7D 9C | 7H 8H KD KH KC"
    game = position("standard", hands, "9S", "0 play JS ask any", request_lap=True)
    assert refusal(game, "1 play 7H 8H") is Reason.NEEDS_SAME_RANK
    assert refusal(game, "1 play KD KH") is Reason.EVERY_CARD_MUST_MEET_REQUEST
    assert refusal(game, "1 play KD KC") is None


def test_g14_only_the_top_card_asks_and_only_for_its_own_kind():
    game = position("polish", "JS AS QS 9C | 5H 6H", "9S", multi="runs")
    assert refusal(game, "0 play JS QS ask 7") is Reason.CANNOT_ASK
    assert refusal(game, "0 play JS ask H") is Reason.CANNOT_ASK_THAT
    assert refusal(game, "0 play JS ask any") is Reason.CANNOT_ASK_THAT
    assert refusal(game, "0 play AS ask 7") is Reason.CANNOT_ASK_THAT
    assert refusal(game, "0 play AS ask free") is Reason.CANNOT_ASK_THAT
    assert refusal(game, "0 play AS ask L") is Reason.CANNOT_ASK_THAT
    assert refusal(game, "0 play AS ask S") is None


def test_h2_an_also_asking_for_a_means_the_asz_and_a_felso_means_makk():
    game = position("hungarian", "UB OB 9L | AL 9A 8H", "8B", "0 play UB ask A")
    assert (refusal(game, "1 play AL"), refusal(game, "1 play 9A")) == (None, "needs_asked_rank")
    game = position("hungarian", "UB OB 9L | AL 9A 8H", "8B", "0 play OB ask A")
    assert (refusal(game, "1 play AL"), refusal(game, "1 play 9A")) == ("needs_asked_suit", None)


def test_h4_only_the_makk_also_on_top_attacks_and_it_does_not_also_ask():
    game = position("hungarian", "UA UL UH 7A | 8H 9H", "8A")
    assert refusal(game, "0 play UA ask K attack") is Reason.CANNOT_ASK
    assert refusal(game, "0 play UA UL UH attack") is Reason.CANNOT_ATTACK
    assert refusal(game, "0 play 7A attack") is Reason.CANNOT_ATTACK


def test_h4_the_makk_also_answers_only_the_makk_seven_alone_and_attacking():
    game = position("hungarian", "7A 7H 9L 9H | UA UA UA UL 9B", "8A", "0 play 7A")
    assert refusal(game, "1 play UA") is Reason.MUST_ATTACK
    assert refusal(game, "1 play UA ask 9") is Reason.MUST_ATTACK
    assert refusal(game, "1 play UA UA UA attack") is Reason.PLAYED_ALONE
    game = position("hungarian", "7H 9L 9H | UA 9B", "8H", "0 play 7H")
    assert refusal(game, "1 play UA attack") is Reason.NEEDS_ANSWER
    game = position("hungarian", "UA 9L 9H | UA 9B", "8A", "0 play UA attack")
    assert refusal(game, "1 play UA attack") is Reason.NEEDS_ANSWER


def test_s2_kings_and_the_queen_answer_each_other_whatever_the_stacking():
    game = position("standard", "KS 9D 9C | QH 2S 5H", "9S", "0 play KS", stacking="rank")
    assert refusal(game, "1 play QH") is None
    assert refusal(game, "1 play 2S") is Reason.NEEDS_ANSWER


def test_s4_the_rank_must_be_held_after_the_play():
    game = position("standard", "10S JS 7D | 5H 6H", "9S")
    assert refusal(game, "0 play JS ask 10") is None
    assert refusal(game, "0 play 10S JS ask 10") is Reason.ASKED_NOT_HELD


def test_s4_any_is_met_by_quiet_cards_and_replaced_by_a_jack():
    cards = "2S 3S 4S AS KH KS XR JH QH KD 5C"
    game = position("standard", f"JS 2D 3D | {cards}", "9S", "0 play JS ask any")
    legal = [card for card in cards.split() if not refusal(game, f"1 play {card}")]
    assert legal == ["JH", "QH", "KD", "5C"]


def test_s5_the_active_suit_is_the_one_in_force_before_the_play():
    game = position("standard", "AH 7D 9C | AC 5D 5H 5S", "9S", "0 play AH ask D")
    assert refusal(game, "1 play AC ask D") is Reason.ASKED_ACTIVE_SUIT
    assert refusal(game, "1 play AC ask H") is None
    assert refusal(game, "1 play AC ask C") is Reason.ASKED_NOT_HELD
    game = position("standard", "AH 7D 9C | AC 5D 5H 5S", "9S", "0 play AH ask free")
    assert refusal(game, "1 play AC ask S") is Reason.ASKED_ACTIVE_SUIT


def test_s5_free_after_free_bars_the_same_suit_and_on_a_joker_none():
    moves = "0 play AH ask free; 1 play AS ask free"
    game = position("standard", "AH 7S 7H | AS 5D 5H", "9S", moves)
    assert (refusal(game, "0 play 7S"), refusal(game, "0 play 7H")) == (Reason.SUIT_BARRED, None)
    game = position("standard", "AH 7S 7H | 5S 5H", "XR", "0 play AH ask free")
    assert (refusal(game, "1 play 5S"), refusal(game, "1 play 5H")) == (None, None)


def test_s5_an_ace_must_ask_on_top_of_a_run_but_not_beneath_it():
    game = position("standard", "KS AS 7D | 5H 6H", "9S")
    assert refusal(game, "0 play KS AS") is Reason.MUST_ASK
    assert refusal(game, "0 play AS KS") is None


def test_s7_a_lone_last_three_is_no_answer_but_larger_tables_have_no_limit():
    game = position("standard", "2S 9D 9C | 3S", "9S", "0 play 2S")
    assert refusal(game, "1 play 3S") is Reason.LONE_LAST_ATTACK
    game = position("standard", "2S | 5H 6H | 8C 8D", "9S", "2 resign")
    assert refusal(game, "0 play 2S") is None


@pytest.mark.parametrize(
    ("stacking", "answers"),
    [("free", "2H 2S XB"), ("colour", "2H XB"), ("match", "2H XB"), ("rank", "XB")],
)
def test_r2_the_red_joker_is_answered_by_stacking_or_by_a_joker(stacking, answers):
    game = position("romanian", "XR 9D 9C | 2H 2S XB", "9S", "0 play XR", stacking=stacking)
    legal = [card for card in ("2H", "2S", "XB") if not refusal(game, f"1 play {card}")]
    assert legal == answers.split()


@pytest.mark.parametrize("others", ["5H 6H", "5H 6H | 5C 6C | 5D 6D"])
def test_q3_eights_are_plain_unless_three_are_dealt_in(others):
    game = position("romanian2", f"8H 9D 9C | {others}", "9S", wild_eights=True)
    assert refusal(game, "0 play 8H") is Reason.NO_MATCH


def test_t2_a_queen_goes_on_a_suit_request_but_is_no_answer():
    game = position("telaviv", "AS 2S 9C | QH 5C", "9S", "0 play AS ask D")
    assert refusal(game, "1 play QH") is None
    game = position("telaviv", "AS 2S 9C | QH 5C", "9S", "0 play 2S")
    assert refusal(game, "1 play QH") is Reason.NEEDS_ANSWER


def test_t4_the_king_of_hearts_is_no_answer():
    game = position("telaviv", "2H 9D 9C | KH 5C", "9H", "0 play 2H", stacking="free")
    assert refusal(game, "1 play KH") is Reason.NEEDS_ANSWER


@pytest.mark.parametrize(
    ("queens", "top", "card", "legal"),
    [
        ("plain", "9S", "QH", False),
        ("wild", "9S", "QH", True),
        ("wild", "KD", "QH", True),
        ("wild", "KS", "QH", False),
        ("wild", "JS", "QH", False),
        ("wild", "2H", "QH", True),
        ("wild", "QS", "5D", False),
        ("both", "QS", "2D", True),
    ],
)
def test_p3_queens_go_where_the_option_says(queens, top, card, legal):
    game = position("polish", f"{card} 9C 9C | 5H 6H", top, queens=queens)
    assert (refusal(game, f"0 play {card}") is None) is legal


def test_p3_a_queen_does_not_go_on_a_plain_card_during_a_lap():
    game = position("polish", "JS 9D 9C | 7H 5C 6C | QH 8D", "9S", "0 play JS ask 7; 1 play 7H")
    assert refusal(game, "2 play QH") is Reason.NEEDS_ASKED_RANK


def test_w2_during_a_lap_an_ace_goes_on_the_jack_but_not_on_a_card_that_met_it():
    hands = "JS 9D 9C | AH 7H 5C | AD JD 8D"
    game = position("plawno", hands, "9S", "0 play JS ask 7", request_lap=True)
    assert refusal(game, "1 play AH; 2 play AD") is None
    assert refusal(game, "1 play 7H; 2 play AD") is Reason.NEEDS_ASKED_RANK
    assert refusal(game, "1 play 7H; 2 play JD") is None


def test_w2_a_jack_goes_on_an_ace_that_asks_nothing_but_not_in_the_polish_game():
    assert refusal(position("plawno", "JH 9D | 5H 6H", "AS"), "0 play JH") is None
    assert refusal(position("polish", "JH 9D | 5H 6H", "AS"), "0 play JH") is Reason.NO_MATCH


def test_w3_a_named_joker_is_that_card_and_is_not_wild():
    game = position("plawno", "XR 9D 5C | 5H 6H 7D", "9S")
    assert refusal(game, "0 play XR=7H") is Reason.NO_MATCH
    assert refusal(game, "0 play 9D XR=9H; 1 play 7D") is Reason.NO_MATCH
    assert refusal(game, "0 play 9D XR=9H; 1 play 5H") is None


def test_w3_a_joker_takes_a_name_in_no_other_variant():
    game = position("standard", "XR 9D | 5H 6H", "9S")
    assert refusal(game, "0 play XR=9H") is Reason.JOKER_TAKES_NO_NAME
