from random import Random

import pytest

from core import parse_move
from core.cards import format_cards
from core.review.hints import explain
from core.review.merits import Kind, merits
from tests.core.computer.positions import position, view_on_turn
from tgbot.language import speak
from tgbot.wording.merits import merit_in_words

RIVAL = "5D 6D 8D 10D 6C 10C"
NAMES = ["Anna", "Béla", "Cili"]


def reasons(game, better, other):
    found = merits(view_on_turn(game), parse_move(better), parse_move(other), Random(0))
    return [merit_in_words(merit, NAMES, format_cards, speak("en")) for merit in found]


@pytest.mark.parametrize(
    ("hand", "better", "other", "reason"),
    [
        ("9H 9C 5H 7C 8C", "play 9H 9C", "play 9H", "It gets rid of 2 cards at once."),
        ("2S 5S 7C 8H", "play 2S", "play 5S", "Béla must answer it or draw 2 cards."),
        ("2S 5S 7C 8H", "play 5S", "play 2S", "It saves 2S to answer an attack."),
        ("4S 5S 7C 8H", "play 4S", "play 5S", "Béla must answer it or miss a turn."),
        ("4S 5S 7C 8H", "play 5S", "play 4S", "It saves 4S, to make a rival miss a turn later."),
        ("5S 7C 8H", "play 5S", "draw", "It brings you one card closer to going out."),
        ("5S 7S 7C 10H", "play 5S", "play 7S", "It keeps 7S 7C together, to go down in one play."),
        ("AS 5H 7H 9C", "play AS ask H", "play AS ask C", "It asks for what you hold: 5H 7H."),
        ("JS 5H 7H 9C", "play JS ask 7", "play JS", "It asks for what you hold: 7H."),
    ],
)
def test_a_reason_names_what_the_better_move_does_and_the_other_does_not(
    hand, better, other, reason
):
    game = position("standard", [hand, RIVAL], "9S")

    assert reason in reasons(game, better, other)
    assert reason not in reasons(game, other, better)


def test_an_attack_counts_what_it_adds_to_and_names_whom_it_reaches():
    game = position("standard", ["2S 5C 6C", "3S 7H 8H 9C", RIVAL], "9S", "play 2S")

    assert reasons(game, "play 3S", "draw") == [
        "It answers the attack, so you do not draw 2 cards now.",
        "Cili must answer it or draw 5 cards.",
    ]


def test_a_polish_queen_is_worth_saving_as_a_wild_card_is():
    game = position("polish", ["QH 5S 7C 8H", RIVAL], "9S")

    assert "It saves QH for when nothing else fits." in reasons(game, "play 5S", "play QH")


def test_under_open_cards_stopping_a_rival_is_certain_and_is_said_once():
    game = position("standard", ["9H 9C 5D 7D", "6H"], "9S", open_cards=True)

    assert reasons(game, "play 9C", "play 9H") == [
        "The risk that Béla goes out before your next turn falls from about 100% to 0%."
    ]


def test_moves_that_nothing_tells_apart_get_no_invented_reason():
    game = position("standard", ["9H 9D 5C 7C", "6S 8S 10S 5S"], "9S", multi="single")

    assert reasons(game, "play 9H", "play 9D") == [
        "It did best when I played this position on many times."
    ]


@pytest.mark.parametrize(
    ("hand", "move", "kind"),
    [
        ("5H 7C", "draw", Kind.NOTHING_FITS),
        ("5S", "play 5S", Kind.GOES_OUT),
        ("5S 7C 8H", "play 5S", Kind.SHEDS),
        ("2S 7C 8H", "draw", Kind.KEEPS_ANSWER),
    ],
)
def test_a_hint_has_a_reason_even_where_there_is_one_play_or_none(hand, move, kind):
    view = view_on_turn(position("standard", [hand, RIVAL], "9S"))

    assert explain(view, parse_move(move), Random(0)).merit.kind is kind


def test_a_hint_gives_no_figure_for_a_move_that_it_does_not_name():
    view = view_on_turn(position("standard", ["9H 5H", "6C 8C 10C"], "9S", open_cards=True))

    merit = explain(view, parse_move("play 9H call"), Random(0)).merit

    assert merit_in_words(merit, NAMES, format_cards, speak("en")) == (
        "With 5H left, your chance of going out next turn is about 100%."
    )
