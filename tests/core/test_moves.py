import copy
import pickle

import pytest

from core.cards import FRENCH, MalformedError, format_cards, parse_card, parse_cards
from core.moves import Play, parse_move


@pytest.mark.parametrize(
    "text",
    [
        "draw",
        "pass",
        "call",
        "resign",
        "catch 11",
        "play 10H",
        "play 9S 10S JS ask any call",
        "play UA attack call",
        "play OB ask A",
        "play XR=KH XB=KS",
    ],
)
def test_a_move_reads_back_in_any_case_and_spacing(text):
    assert str(parse_move(text)) == text
    assert parse_move(f" {text.swapcase().replace(' ', '  ')}\t") == parse_move(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "play",
        "play call",
        "play 1H",
        "play UD",
        "play 7H ask",
        "play 7H ask Z",
        "play 7H call call",
        "play XR=XB",
        "play 7H=8H",
        "draw 2",
        "catch",
        "catch -1",
        "fold",
    ],
)
def test_text_that_is_no_move_is_malformed(text):
    with pytest.raises(MalformedError):
        parse_move(text)


def test_moves_without_fields_are_not_equal_to_each_other():
    assert len({parse_move(word) for word in ("draw", "pass", "call", "resign")}) == 4


def test_a_named_joker_knows_both_of_its_cards():
    named = parse_card("XB").standing_for(parse_card("KH"))
    assert (named.held.code, named.face.code, named.rank, named.red) == ("XB", "KH", "K", True)
    assert named.is_joker
    assert not named.face.is_joker


def test_a_card_stays_itself_when_copied_or_pickled():
    play = Play(parse_cards("7H XR=2S"))
    assert copy.deepcopy(play) == pickle.loads(pickle.dumps(play)) == play


def test_a_deck_sorts_by_suit_and_rank_with_jokers_last():
    assert format_cards(FRENCH.sort(parse_cards("XR 2C AS 10S 3H"))) == "10S AS 3H 2C XR"
