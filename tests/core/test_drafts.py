from random import Random

import pytest

from core import apply, choices, drafts, parse_move, player_view
from core.cards import parse_card, parse_cards
from core.drafts import Draft, WhichCardError
from core.moves import IllegalMove, Play, Reason
from core.variants import VARIANTS
from tests.core.computer.positions import random_positions
from tests.core.positions import position


def view_of(variant, hand, pile, moves="", stock=None, **options):
    rival = "8H 10H" if variant == "hungarian" else "8H 10H 8D"
    return player_view(position(variant, f"{hand}|{rival}", pile, moves, stock, **options), 0)


def picked(view, codes):
    """Each card as the next of its equals."""
    draft = Draft()
    for card in parse_cards(codes):
        draft = drafts.pick(view, draft, card, draft.count(card) + 1)
    return draft


def reason(step, *args):
    with pytest.raises(IllegalMove) as refusal:
        step(*args)
    return refusal.value.reason


def test_a_card_that_leaves_nothing_to_choose_is_played_at_once():
    assert picked(view_of("hungarian", "9B 9L KL", "8B"), "9B") == parse_move("play 9B")


def test_a_card_that_does_not_fit_is_refused_with_the_engines_reason():
    assert reason(picked, view_of("hungarian", "9B KL", "8B"), "KL") is Reason.NO_MATCH


def test_a_set_waits_for_its_last_card():
    view = view_of("hungarian", "9B 9L 9A KL", "8B")
    assert picked(view, "9B 9L") == Draft(parse_cards("9B 9L"), (1, 1))
    assert picked(view, "9B 9L 9A") == parse_move("play 9B 9L 9A")


def test_a_repeated_tap_picks_no_second_copy_and_a_tap_on_the_copy_does():
    view, nine = view_of("polish", "9S 9S 5D", "7S", packs=2), parse_card("9S")
    draft = picked(view, "9S")
    assert drafts.pick(view, draft, nine, 1) == draft
    assert drafts.pick(view, draft, nine, 2) == parse_move("play 9S 9S")


def test_a_joker_waits_for_its_name_until_it_is_taken_back():
    view = view_of("plawno", "9S XR 5D", "7S")
    draft = picked(view, "9S XR")
    assert (draft.cards, draft.naming) == (parse_cards("9S"), parse_card("XR"))
    assert drafts.pick(view, draft, parse_card("XR=9H"), 1) == parse_move("play 9S XR=9H")
    assert draft.first(1) == picked(view, "9S")
    assert picked(view, "XR")
    assert not draft.first(0)
    with pytest.raises(WhichCardError):
        drafts.play_plainly(view, draft)


def test_play_takes_what_is_picked_but_not_half_a_triple():
    view = view_of("hungarian", "9B 9L 9A KL", "8B")
    assert drafts.play_plainly(view, picked(view, "9B")) == parse_move("play 9B")
    assert drafts.play_plainly(view, picked(view, "9B 9L")) == picked(view, "9B 9L")
    with pytest.raises(WhichCardError):
        drafts.play_plainly(view, Draft())


def test_with_nothing_picked_play_takes_the_card_just_drawn():
    view = view_of("polish", "5D 6D", "7S", "0 draw", stock="9S 9C")
    assert drafts.play_plainly(view, Draft()) == parse_move("play 9S")


def test_a_request_finds_its_card_if_only_one_fits():
    view = view_of("polish", "AS AD 5H", "7S")
    assert drafts.play_asking(view, Draft(), "A", "H") == parse_move("play AS ask H")
    assert reason(drafts.play_asking, view, Draft(), "J", "5") is Reason.NOT_HELD
    none_fits = view_of("polish", "AD 5H", "7S")
    assert reason(drafts.play_asking, none_fits, Draft(), "A", "H") is Reason.NO_MATCH


def test_a_request_that_two_cards_could_make_needs_one_picked():
    view = view_of("polish", "AS AD 5H", "AC")
    with pytest.raises(WhichCardError):
        drafts.play_asking(view, Draft(), "A", "H")
    assert drafts.play_asking(view, picked(view, "AD"), "A", "H") == parse_move("play AD ask H")


def test_a_last_card_asks_for_nothing_unless_others_play_on():
    assert picked(view_of("polish", "AS", "7S"), "AS") == parse_move("play AS")
    three = player_view(position("polish", "AS|8H|8D", "7S"), 0)
    assert picked(three, "AS") == Draft(parse_cards("AS"), (1,))


def test_a_hands_requests_are_listed_by_rank():
    table = view_of("hungarian", "9B", "8B").public.table
    requests = drafts.requests_in(table, parse_cards("OB OL 9L"))
    assert {rank: [ending for ending, _ in found] for rank, found in requests.items()} == {
        "O": ["L", "H", "A", "B"]
    }
    assert drafts.requests_in(table, parse_cards("OB")) == {}


@pytest.mark.parametrize("written", ["play 9S", "play AS ask H", "play KS attack"])
def test_an_ending_reads_back_as_its_play(written):
    play = parse_move(written)
    assert drafts.with_ending(play.cards, drafts.ending_of(play)) == play


@pytest.mark.parametrize("variant", VARIANTS)
def test_taps_on_lit_cards_end_in_a_legal_play_and_the_hand_foretells_any_picking(variant):
    rng, at_once, by_picking = Random(1), 0, 0
    for game in random_positions(variant, games=6):
        view, step = player_view(game, game.turn), Draft()
        if not choices.next_cards(view):
            continue
        step = tap_on(view, step, rng)
        if isinstance(step, Play):
            at_once += 1
        else:
            by_picking += 1
            assert drafts.may_need_picking(view.public.table, view.hand)
        while isinstance(step, Draft):
            step = tap_on(view, step, rng)
        assert apply(game, game.turn, step).state.turn_moves != game.state.turn_moves
    assert min(at_once, by_picking) >= 3


def tap_on(view, draft, rng):
    if draft.naming:
        cards, endings = choices.joker_names(view, draft.cards, draft.naming), []
    else:
        cards = choices.next_cards(view, draft.cards)
        endings = drafts.worthwhile_endings(view, draft.cards)
    tapped = rng.choice([*cards, *endings])
    if isinstance(tapped, Play):
        return tapped
    return drafts.pick(view, draft, tapped, draft.count(tapped) + 1)
