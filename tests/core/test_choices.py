from random import Random

import pytest

from core import choices
from core.cards import format_cards, parse_card, parse_cards
from core.moves import DRAW, Reason
from core.views import player_view, public_view
from tests.core.positions import after, position


def view_of(*arguments, seat=0, **options):
    return player_view(position(*arguments, **options), seat)


def lit(view, selected=""):
    return format_cards(choices.next_cards(view, parse_cards(selected)))


def endings(view, selected):
    return [str(play) for play in choices.endings(view, parse_cards(selected))]


def test_a_run_is_built_card_by_card():
    view = view_of("standard", "5S 6S 6S 6H 8S KD | 9H", "5D")
    assert [lit(view, cards) for cards in ("", "5S", "5S 6S", "5S 6H")] == [
        "5S KD",
        "6S",
        "6S 6H",
        "",
    ]


def test_under_triples_a_second_card_is_lit_only_if_a_third_can_follow():
    view = view_of("hungarian", "9B 9L 9H KB KL | 8H", "8B")
    assert (lit(view, "9B"), lit(view, "KB")) == ("9L 9H", "")
    assert not choices.is_whole_play(view, parse_cards("9B 9L"))
    assert choices.why_not(view, parse_cards("KB"), parse_card("KL")) is Reason.ONE_OR_THREE


def test_the_endings_are_the_requests_the_attack_and_nothing():
    assert endings(view_of("standard", "AH 5D 5S | 9H", "9S"), "AH") == [
        "play AH ask D",
        "play AH ask free",
    ]
    found = endings(view_of("hungarian", "UA 9L | 8H", "8A"), "UA")
    assert (len(found), found[-2:]) == (10, ["play UA attack", "play UA"])


def test_a_joker_is_offered_only_the_names_that_fit():
    view = view_of("plawno", "2S 9D 9C | XR 5H", "9S", "0 play 2S", seat=1, stacking="match")
    joker = parse_card("XR")
    assert (lit(view), choices.needs_name(view, joker)) == ("XR", True)
    faces = [card.face for card in choices.joker_names(view, (), joker)]
    assert format_cards(faces) == "2S 3S KS 2H QH 2D 2C"


def test_the_late_four_is_offered_out_of_turn_until_a_draw_is_seen():
    moves = "0 play 4S; 1 pass; 2 pass"
    game = position("plawno", "4S 9D 9C | 4H 5S | 8C 8D", "9S", moves, open_cards=True)
    assert [choices.can_play_late_four(player_view(game, s)) for s in range(3)] == [0, 1, 0]
    assert (lit(player_view(game, 1)), lit(player_view(after(game, "0 draw"), 1))) == ("4H", "")


@pytest.mark.parametrize(
    ("seat", "moves", "card", "reason"),
    [
        (0, "", "5D", Reason.NO_MATCH),
        (0, "", "8S", Reason.NOT_HELD),
        (1, "", "5S", Reason.NOT_YOUR_TURN),
        (1, "0 play 2S", "5S", Reason.NEEDS_ANSWER),
        (0, "0 draw", "XR", Reason.ONLY_DRAWN_CARD),
        (0, "1 resign", "2S", Reason.GAME_OVER),
    ],
)
def test_a_card_that_is_not_lit_has_a_reason(seat, moves, card, reason):
    view = view_of("plawno", "2S 5D XR | 5S 6H", "9S", moves, seat=seat)
    assert choices.why_not(view, (), parse_card(card)) is reason


def test_the_table_can_tell_what_answers_an_attack():
    game = position("standard", "KH 9D 9C | 5S", "9H", "0 play KH", stacking="match", packs=2)
    assert format_cards(choices.playable_cards(public_view(game))) == "KS 2H 3H QH KH"


def test_a_random_player_draws_only_when_it_must_and_always_calls():
    able, stuck = view_of("polish", "9H 5D | 8C", "9S"), view_of("polish", "8H 5D | 8C", "9S")
    assert {str(choices.random_move(able, Random(n))) for n in range(9)} == {"play 9H call"}
    assert choices.random_move(stuck, Random(0)) == DRAW


def test_a_random_player_can_find_every_play():
    view = view_of("hungarian", "9B 9L 9H KB KL 7H | 8H", "8B")
    found = {format_cards(choices.random_move(view, Random(n)).cards) for n in range(100)}
    assert found == {"9B", "KB", "9B 9L 9H", "9B 9H 9L"}
