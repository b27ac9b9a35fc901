"""What moves do, clause by clause. The sample positions are in test_cases.py."""

import pytest

from core.moves import Reason
from core.pending import Attack, Deception, LateFour, RankRequest, Skip, SuitRequest
from tests.core.positions import after, counts, hand, position, refusal


@pytest.mark.parametrize(
    ("cards", "pending"),
    [
        ("2S 3S 3H", Attack(6)),
        ("3S 2S 2H 3H", Attack(3)),
        ("KS KD", None),
        ("KS KH QH", None),
        ("3S 4S 4H", Skip(2)),
        ("4S 3S", Attack(3)),
    ],
)
def test_g6_the_top_card_and_its_rank_beneath_it_decide(cards, pending):
    game = position("standard", f"{cards} 9D 9C | 5H 6H", "9S", f"0 play {cards}")
    assert game.state.pending == pending


def test_g9_a_backward_answer_goes_one_further_back():
    hands = "KS 9D 9C | 5H 6H | 5D 6D | KS 8C 8D"
    game = position("standard", hands, "9S", "0 play KS; 3 play KS")
    assert (game.turn, game.state.pending) == (2, Attack(10))
    assert after(game, "2 draw").turn == 3


def test_g9_backwards_is_relative_to_a_reversed_direction():
    game = position("standard", "XR 9D 9C | 5H 6H | KS 8C 8D", "9S", "0 play XR; 2 play KS")
    assert game.turn == 0
    assert after(game, "0 draw").turn == 2


def test_g9_after_a_cancelled_backward_attack_the_attacker_moves():
    game = position("plawno", "KS 9D 9C | 5H 6H | QH 8C 8D", "9S", "0 play KS; 2 play QH")
    assert (game.turn, game.state.pending) == (0, None)


SEAT_1_SITS_OUT = "0 play 4S 4H 4D; 1 pass"


def test_g11_a_forward_attack_uses_up_a_missed_turn_and_a_backward_one_does_not():
    hands = "4S 4H 4D 2D 9D 9C | 5H 6H | 5D KD KS 8C 8H"
    game = position("standard", hands, "9S", f"{SEAT_1_SITS_OUT}; 2 play 5D; 0 play 2D")
    assert (game.turn, game.state.misses) == (2, (0, 1, 0))
    game = position("standard", hands, "9S", f"{SEAT_1_SITS_OUT}; 2 play KD KS")
    assert (game.turn, game.state.misses) == (0, (0, 2, 0))
    game = after(game, "0 draw")
    assert (game.turn, game.state.misses) == (2, (0, 1, 0))


def test_g11_a_skip_adds_to_the_turns_of_an_only_opponent_who_sits_out():
    game = position("standard", "4S 4H 4D 4C 9D 9C | 4S 6H", "9S", f"{SEAT_1_SITS_OUT}; 0 play 4C")
    assert (game.turn, game.state.pending, game.state.misses) == (0, None, (0, 2))


def test_g11_when_all_the_others_sit_out_the_nearest_in_the_attacks_direction_draws():
    hands = "4S 4H 4D 4C 4C KC KS 9D 9C | 5H 6H | 5D 8C 8H"
    moves = f"{SEAT_1_SITS_OUT}; 2 play 5D; 0 play 5C 4C 4C; 2 pass"
    game = position("standard", f"5C {hands}", "9S", moves)
    assert (game.turn, game.state.misses) == (0, (0, 1, 1))
    game = after(game, "0 play KC KS")
    assert (game.turn, counts(game), game.state.misses) == (0, (2, 2, 7), (0, 0, 0))


def test_g12_a_suit_request_outlasts_the_requesters_turn():
    game = position("hungarian", "OB 9L 8L | 8A 9A", "8B", "0 play OB ask H; 1 draw; 0 draw")
    assert game.state.pending == SuitRequest("H")


def test_g13_a_card_of_the_requesting_rank_that_asks_nothing_ends_a_lap():
    game = position("polish", "JS 9D 9C | JH 5C 6C | 8H 8D", "9S", "0 play JS ask 7; 1 play JH")
    assert game.state.pending is None


def test_g13_a_lap_ends_with_the_requesters_own_turn_even_if_it_is_met():
    game = position("polish", "JS 7D 9C | 7H 5C 6C", "9S", "0 play JS ask 7; 1 play 7H")
    assert game.state.pending == RankRequest("7", 0)
    assert after(game, "0 play 7D").state.pending is None


def test_g13_the_request_still_binds_the_card_that_the_requester_draws():
    moves = "0 play JS ask 5; 1 draw; 1 pass; 0 draw"
    game = position("polish", "JS 7D 9C | 8H 6C", "9S", moves, stock="6D 6S")
    assert refusal(game, "0 play 6S") is Reason.NEEDS_ASKED_RANK
    assert after(game, "0 pass").state.pending is None


@pytest.mark.parametrize(("own", "leaving"), [("JS", ""), ("JS 9D 9C", "0 resign")])
def test_g13_a_request_ends_when_play_passes_the_seat_of_a_requester_who_has_left(own, leaving):
    moves = f"0 play JS ask 5; {leaving}; 1 draw; 1 pass"
    game = position("polish", f"{own} | 8H 6C | 8D 8C", "9S", moves)
    assert game.state.pending == RankRequest("5", 0)
    assert after(game, "2 draw; 2 pass").state.pending is None


def test_g13_a_request_ends_when_the_requester_resigns_on_their_turn():
    moves = "0 play UB ask 7; 1 draw; 2 draw; 0 resign"
    game = position("hungarian", "UB 9L 8L | 8A 9A | 8H 9H", "8B", moves)
    assert (game.turn, game.state.pending) == (1, None)


def test_g15_several_players_can_be_exposed_at_once():
    game = position("standard", "8S KD | 5S 6H | 8C 8D", "9S", "0 play 8S; 1 play 5S")
    assert counts(after(game, "0 catch 1; 1 catch 0")) == (6, 6, 2)


def test_g15_a_catch_leaves_the_attack_and_the_turn_as_they_were():
    game = position("standard", "2S KD | 5S 6H | 8C 8D", "9S", "0 play 2S; 2 catch 0")
    assert (game.turn, game.state.pending) == (1, Attack(2))


def test_g15_only_another_player_still_in_may_catch_and_only_once():
    game = position("standard", "8S | 5S 6H | 8C 8D", "9S", "0 play 8S; 1 play 5S")
    assert refusal(game, "0 catch 1") is Reason.NOT_IN_GAME
    assert refusal(game, "1 catch 1") is Reason.NOTHING_TO_CATCH
    assert refusal(game, "2 catch 7") is Reason.NOTHING_TO_CATCH
    assert refusal(game, "2 catch 1; 2 catch 1") is Reason.NOTHING_TO_CATCH
    assert refusal(game, "2 call") is Reason.NOTHING_TO_CALL
    assert refusal(game, "1 call; 1 call") is Reason.NOTHING_TO_CALL


def test_g15_the_word_is_ignored_on_a_play_that_leaves_more_cards():
    game = position("standard", "8S 7S KD | 5S 6H 7H", "9S", "0 play 8S call; 1 play 5S; 0 play 7S")
    assert refusal(game, "1 catch 0") is None


def test_g15_a_pass_or_a_draw_of_nothing_ends_the_exposure():
    game = position("standard", "8S KD | 4S 6H 7H", "9S", "0 play 8S; 1 play 4S; 0 pass")
    assert refusal(game, "1 catch 0") is Reason.NOTHING_TO_CATCH
    game = position("standard", "8S KD | 4D 6H", "9S", "0 play 8S; 1 draw; 1 pass", stock="")
    assert refusal(game, "1 catch 0") is None
    assert refusal(game, "0 draw; 1 catch 0") is Reason.NOTHING_TO_CATCH


def test_g15_a_player_who_holds_one_card_from_the_start_is_not_exposed():
    assert refusal(position("standard", "8S | 5H", "9S"), "1 catch 0") is Reason.NOTHING_TO_CATCH


def test_g16_the_pile_stays_until_a_card_is_missing():
    game = position("standard", "2S 9D 9C | 5H 6H", "8S 9S", "0 play 2S; 1 draw", stock="6C 6D")
    assert (len(game.state.pile), game.state.stock) == (3, ())


def test_g16_what_cannot_be_drawn_is_forgiven():
    game = position("standard", "KH 9D 9C | 5H 6H", "9H", "0 play KH; 1 draw", stock="6C")
    assert (hand(game, 1), game.turn, game.state.pending) == ("5H 6H 6C 9H", 0, None)


def test_g16_a_reshuffled_joker_loses_its_name():
    game = position("plawno", "5H 6H | 5C 6C", "XR=7D 9S", "0 draw", stock="")
    assert hand(game, 0) == "5H 6H XR"


def test_g17_a_last_skip_joker_or_request_still_acts():
    others = "5H 6H | 8C 8D"
    assert position("standard", f"4S | {others}", "9S", "0 play 4S").state.pending == Skip(1)
    assert position("standard", f"XR | {others}", "9S", "0 play XR").turn == 2
    game = position("polish", f"AS | {others}", "9S", "0 play AS ask D")
    assert game.state.pending == SuitRequest("D")


def test_g17_a_backward_attack_that_ends_the_hand_is_drawn_by_the_previous_player():
    game = position("standard", "KS | 5H 6H | 8C 8D", "9S", "0 play KS", play_on=False)
    assert (counts(game), game.places) == ((0, 2, 7), (1, 2, 3))


def test_g17_the_whole_total_is_drawn_when_an_answer_ends_the_hand():
    game = position("polish", "2S 9D | 3S", "9S", "0 play 2S; 1 play 3S")
    assert (counts(game), game.places) == ((6, 0), (2, 1))


def test_g17_a_player_who_sits_out_still_draws_the_attack_that_ends_the_hand():
    moves = "0 play 4S 4H; 1 pass; 2 play 5H; 0 play 2H"
    game = position("polish", "4S 4H 2H | 5C 6C | 5H 8C 8D", "9S", moves, play_on=False)
    assert counts(game) == (0, 4, 2)


def test_g17_nothing_can_be_done_once_the_hand_is_over():
    game = position("hungarian", "9B | 8H | 8A", "8B", "0 play 9B")
    assert {refusal(game, f"1 {move}") for move in ("draw", "resign", "call")} == {Reason.GAME_OVER}


def test_g18_places_fill_from_both_ends():
    hands = "9B | 8H 9H | 8A 9A | 8L | 9L 7L"
    game = position("hungarian", hands, "8B", "3 resign; 1 resign; 0 play 9B")
    assert game.places == (1, 4, 2, 5, 2)


def test_g18_resigned_cards_go_under_the_stock_and_a_bystanders_leaving_changes_nothing():
    game = position("standard", "2S 9D 9C | 5H 6H | 8C 8D", "9S", "0 play 2S; 2 resign", stock="6C")
    assert (game.turn, hand(after(game, "1 draw"), 1)) == (1, "5H 6H 6C 8C")


def test_g18_a_skip_lapses_but_a_request_does_not():
    hands = "4S AS 9C | 5H 6H | 8C 8D"
    assert position("polish", hands, "9S", "0 play 4S; 1 resign").state.pending is None
    game = position("polish", hands, "9S", "0 play AS ask D; 1 resign")
    assert (game.turn, game.state.pending) == (2, SuitRequest("D"))


def test_g18_the_next_player_inherits_neither_a_draw_nor_a_second_play():
    hands = "5S 9D 9C | 5H 6H | 8C 8D"
    for moves in ("0 draw; 0 resign", "0 play 5S; 0 resign"):
        assert refusal(position("telaviv", hands, "9S", moves), "1 pass") is Reason.CANNOT_PASS


def test_g18_no_attack_is_drawn_when_a_resignation_ends_the_hand():
    game = position("polish", "2S 9D 9C | 5H 6H", "9S", "0 play 2S; 0 resign")
    assert (counts(game), game.places) == ((0, 2), (2, 1))


def test_g19_three_players_end_the_hand_with_nine_moves_that_move_no_card():
    game = position(
        "standard", "5H | 8C 8D | 6D 7D", "9S", "0 draw; 1 draw; 2 draw; " * 2, stock=""
    )
    assert not after(game, "0 draw; 1 draw").over
    assert after(game, "0 draw; 1 draw; 2 draw").places == (1, 2, 2)


def test_g19_a_resignation_is_no_turn_move_so_the_check_waits_for_the_next():
    game = position(
        "standard", "5H | 8C 8D | 6D 7D", "9S", "0 draw; 1 draw; 2 draw; " * 2, stock=""
    )
    assert not after(game, "2 resign").over


def test_g19_a_catch_moves_cards_but_does_not_start_the_count_again():
    game = position("standard", "8S KD | 5H 6H", "9S", "0 play 8S", stock="")
    game.state.idle_moves = 5
    assert after(game, "1 catch 0; 1 draw").over


def test_g19_the_two_thousandth_turn_move_ends_the_hand_with_its_attack_undrawn():
    game = position("standard", "8S 9D 9C | 2S 5H 6H 7H", "9S")
    game.state.turn_moves = 1998
    game = after(game, "0 play 8S")
    assert not game.over
    game = after(game, "1 play 2S")
    assert (counts(game), game.places) == ((2, 3), (1, 2))


def test_h3_three_asz_skip_one_turn():
    game = position("hungarian", "AB AL AH 9H 8H | 8L 9L", "8B", "0 play AB AL AH; 1 pass")
    assert after(game, "0 play 9H").turn == 1


def test_h4_alsos_beneath_the_makk_also_add_nothing_and_three_sevens_may_answer():
    game = position("hungarian", "UA UL UA 9H 8H | 7A 7H 7L 9L", "8A", "0 play UA UL UA attack")
    assert game.state.pending == Attack(3)
    assert after(game, "1 play 7A 7H 7L").state.pending == Attack(9)


def test_s2_the_queen_of_hearts_sends_a_backward_attack_forwards():
    game = position("standard", "KS 9D 9C | 5H 6H | QH 8C 8D", "9S", "0 play KS; 2 play QH")
    assert (game.turn, game.state.pending) == (0, Attack(10))


def test_s7_when_the_answer_empties_the_other_hand_too_the_other_wins_after_the_draw():
    game = position("standard", "2S 2H | 3H 3C", "9S", "0 play 2S 2H; 1 play 3H 3C")
    assert (game.turn, game.places) == (0, (None, None))
    game = after(game, "0 draw")
    assert (counts(game), game.places) == ((10, 0), (2, 1))


def test_s7_an_opponent_who_sits_out_takes_the_last_attack_at_once():
    game = position("standard", "4S 4H 3H 2H | 2C 5S", "9S", "0 play 4S 4H; 1 pass; 0 play 3H 2H")
    assert (counts(game), game.places) == ((0, 4), (1, 2))


def test_s7_a_last_king_is_not_held_up():
    assert position("standard", "KH | 2H 5S", "9H", "0 play KH").places == (1, 2)


def test_s7_a_waiting_player_who_finds_nothing_to_draw_is_out():
    moves = "0 play 2S 2H; 1 play 2C; 0 catch 1; 0 draw"
    assert position("standard", "2S 2H | 2C 5S", "9S", moves, stock="").places == (1, 2)


def test_r3_a_four_cancels_a_jokers_share_too_and_otherwise_does_nothing():
    game = position("romanian", "XB 9D 9C | 2S 5H 6H | 4D 8C 8D", "9S", "0 play XB; 1 play 2S")
    game = after(game, "2 play 4D")
    assert (game.turn, game.state.pending) == (0, None)
    assert position("romanian", "4S 9D 9C | 5H 6H", "9S", "0 play 4S").state.pending is None


def test_t3_a_drawn_five_gives_a_play_from_the_whole_hand():
    game = position("telaviv", "8S 9D 9C | 6H 7D", "7S", "0 draw; 0 play 5S", stock="5S")
    assert after(game, "0 play 8S").turn == 1


def test_t3_a_five_on_a_five_gives_another_play_and_a_pass_ends_the_turn():
    game = position("telaviv", "5S 5H 9D 9C | 6H 7D", "7S", "0 play 5S; 0 play 5H")
    assert (game.turn, after(game, "0 pass").turn) == (0, 1)
    assert refusal(game, "0 play 9D") is Reason.NO_MATCH


WON_TWO_TURNS = "0 play 4S 4D; 1 pass; 2 pass"


def test_w4_a_pass_is_not_final_while_the_chain_goes_on():
    hands = "4S 9D 9C | XR 5H 6H | 4C 8C 8D"
    game = position("plawno", hands, "9S", "0 play 4S; 1 pass; 2 play 4C; 0 pass; 1 play XR=4H")
    assert (game.turn, game.state.pending) == (2, Deception(3, 1))


def test_w4_a_draw_and_its_pass_use_one_of_the_turns():
    game = position("plawno", "4S 4D 9D 9C | 5H 6H | 8C 8D", "9S", WON_TWO_TURNS)
    assert after(game, "0 draw; 0 pass").turn == 0
    assert after(game, "0 draw; 0 pass; 0 draw; 0 pass").turn == 1


def test_w4_play_goes_on_from_the_seat_of_a_winner_who_is_out_with_no_late_four():
    game = position("plawno", "4S 4D | 5H 6H | 4C 8D", "9S", WON_TWO_TURNS)
    assert (game.turn, game.state.pending, game.state.extra_turns) == (1, None, 0)
    assert refusal(game, "2 play 4C") is Reason.NOT_YOUR_TURN


def test_w4_resigning_in_a_deception_counts_as_a_pass():
    game = position("plawno", "4S 9D 9C | 5H 6H | 8C 8D", "9S", "0 play 4S; 1 pass; 2 resign")
    assert (game.turn, game.state.pending) == (0, LateFour(1))


@pytest.mark.parametrize("leaving", ["0 play 9D", "0 resign"])
def test_w4_the_turns_left_lapse_when_their_player_leaves(leaving):
    game = position("plawno", "4S 4D 9D | 5D 6H 7H | 8C 8D", "9S", f"{WON_TWO_TURNS}; {leaving}")
    assert after(game, "1 play 5D").turn == 2


def test_w5_only_fours_may_come_late_and_the_chain_goes_on_from_their_seat():
    game = position("plawno", "4S 4D 9D 9C | 5D 6H | 4C 8D", "9S", WON_TWO_TURNS)
    assert refusal(game, "1 play 5D") is Reason.NEEDS_DECEPTION_CARD
    assert refusal(game, "1 pass") is Reason.NOT_YOUR_TURN
    game = after(game, "2 play 4C")
    assert (game.turn, game.state.pending, game.state.exposed) == (0, Deception(3, 2), {2})


def test_w5_a_catch_does_not_close_the_window():
    game = position("plawno", "4S 4D 9D | 5D 6H | 4C 8D", "9S", f"{WON_TWO_TURNS}; 1 catch 0")
    assert refusal(game, "2 play 4C") is None


def test_w6_a_last_card_that_attacks_neither_goes_out_nor_goes_backwards():
    game = position("plawno", "4S KS | 5H 6H | 8C 8D", "9S", "0 play 4S; 1 pass; 2 pass; 0 play KS")
    assert (game.turn, counts(game), game.places) == (1, (5, 2, 2), (None, None, None))


def test_w6_an_attack_drawn_by_its_player_leaves_nobody_exposed():
    game = position("plawno", "4S 4D 2D 9C | 5H 6H | 8C 8D", "9S", f"{WON_TWO_TURNS}; 0 play 2D")
    assert (game.turn, refusal(game, "1 catch 0")) == (0, Reason.NOTHING_TO_CATCH)


def test_w6_a_request_binds_the_players_own_next_turn_and_ends_with_it():
    moves = f"{WON_TWO_TURNS}; 0 play JD ask 5"
    game = position("plawno", "4S 4D JD 9D 9C | 5H 6H | 8C 8D", "9S", moves)
    assert refusal(game, "0 play 9D") is Reason.NEEDS_ASKED_RANK
    game = after(game, "0 draw; 0 pass")
    assert (game.turn, game.state.pending) == (1, None)


def test_w6_a_four_starts_a_new_chain_and_forfeits_the_turns_left():
    moves = f"{WON_TWO_TURNS}; 0 play 4H; 1 pass; 2 pass; 0 play 9H"
    assert position("plawno", "4S 4D 4H 9H 9C 9D | 5H 6H | 8C 8D", "9S", moves).turn == 1
