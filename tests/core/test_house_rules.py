"""X1 to X8, beyond the sample positions."""

from random import Random

import pytest

from core import RulesError, choices, history, make_rules, new_game, player_view, public_view
from core.cards import format_cards, parse_cards
from core.computer import Level, choose_move
from core.game import timeout_moves
from core.moves import DRAW, PASS, Reason
from core.pending import Attack, Skip, SuitRequest
from core.roles import PLAIN
from core.variants import VARIANTS
from tests.core.positions import after, counts, hand, position, refusal


def attacked(stock, variant="polish", pile="9H", **options):
    hands = "KH 9S 9C | 3H 6C | 7D 8D"
    return position(variant, hands, pile, "0 play KH", stock, first_card_saves=True, **options)


def test_x1_a_first_card_that_is_no_answer_brings_the_rest_at_once():
    game = after(attacked("2S 2H 6S 7S 8S 10S"), "1 draw")  # the 2♠ does not stack on the K♥
    assert (game.turn, counts(game), game.state.pending) == (2, (2, 7, 2), None)


def test_x1_only_the_saving_card_may_be_played_with_or_without_play_after_draw():
    game = after(attacked("3H 5S", play_after_draw=False, packs=2), "1 draw")
    assert refusal(game, "1 play 3H 3H") is Reason.ONLY_DRAWN_CARD
    assert refusal(game, "1 draw") is Reason.ALREADY_DREW
    assert after(game, "1 play 3H").state.pending == Attack(8)


@pytest.mark.parametrize(("card", "play"), [("QH", "QH"), ("XR", "XR=QH")])
def test_x1_a_card_that_cancels_or_can_be_named_as_an_answer_saves(card, play):
    game = after(attacked(card, "plawno"), f"1 draw; 1 play {play}")
    assert (game.turn, counts(game), game.state.pending) == (2, (2, 2, 2), None)


def test_x1_the_first_card_may_come_from_a_reshuffle_which_stays_secret_too():
    game = attacked("", pile="2H")
    drawn = after(game, "1 draw")
    assert (hand(drawn, 1), public_view(drawn)) == ("3H 6C 2H", public_view(game))
    events = public_view(after(drawn, "1 pass")).history
    assert events[1:] == (history.Reshuffled(), history.TookAttack(1, 1, game.state.pile[-1]))


def test_x1_with_open_cards_the_first_card_is_seen_and_counted_once():
    drawn = after(attacked("2H 5S 6S 7S 8S 10S", open_cards=True), "1 draw")
    assert public_view(drawn).counts == (2, 3, 2)
    assert [event.count for event in public_view(after(drawn, "1 pass")).history[1:]] == [1, 4]


def test_x1_g20_a_timeout_keeps_the_saving_card_and_takes_the_rest():
    assert timeout_moves(attacked("2H 5S")) == (DRAW, PASS)
    assert timeout_moves(attacked("5S 2H")) == (DRAW,)


@pytest.mark.parametrize(
    ("variant", "hands", "moves", "cards"),
    [
        ("standard", "2S 2H | 2C 9D", "0 play 2S 2H; 1 play 2C; 0 draw", (6, 1)),  # S7
        ("polish", "2S | 9D 8D", "0 play 2S", (0, 4)),  # G17
        ("polish", "4S 4H 2H 9C | 9D", "0 play 4S 4H; 1 pass; 0 play 2H", (1, 3)),  # G11
        ("plawno", "4S 2S 9C | 9D", "0 play 4S; 1 pass; 0 play 2S", (3, 1)),  # W6
    ],
)
def test_x1_does_not_apply_without_a_chance_to_answer(variant, hands, moves, cards):
    game = position(variant, hands, "9S", moves, "2D 3S 3H 3D 3C 5C 6C", first_card_saves=True)
    assert (counts(game), game.state.drawn) == (cards, None)


@pytest.mark.parametrize("variant", ["standard", "polish", "plawno"])
def test_x2_a_quiet_king_cancels_the_attack_and_mixes_with_no_attack(variant):
    game = position(variant, "KS 9C | 9D | KC KD KH 8D", "9S", "0 play KS", kings_block=True)
    assert refusal(game, "2 play KC KH") is Reason.EVERY_CARD_MUST_ANSWER
    game = after(game, "2 play KC KD")
    assert (game.turn, game.state.pending, counts(game)) == (0, None, (1, 1, 2))


def test_x3_a_second_card_is_offered_only_with_a_third_to_follow():
    game = position("polish", "8H 8S 6H 6S 6D | 9D", "9H", multi="no_pairs")
    view, eights, sixes = player_view(game, 0), parse_cards("8H 8S"), parse_cards("6H 6S")
    assert choices.why_not(view, eights[:1], eights[1]) is Reason.NO_PAIRS
    assert format_cards(choices.next_cards(view, sixes[:1])) == "6S 6D"
    assert not choices.is_whole_play(view, sixes)
    assert refusal(game, "0 play 6H 6S") is Reason.NO_PAIRS


def test_x4_a_polish_joker_needs_its_name_and_joins_a_set():
    game = position("polish", "XR 9S 5C | 9D", "9H", jokers=True)
    assert refusal(game, "0 play XR") is Reason.JOKER_NEEDS_NAME
    assert hand(after(game, "0 play 9S XR=9C"), 0) == "5C"


def test_x5_a_wild_over_is_no_answer():
    game = position("hungarian", "7H 9L | OH 8B", "9H", "0 play 7H", wild_overs=True)
    assert refusal(game, "1 play OH") is Reason.NEEDS_ANSWER


@pytest.mark.parametrize(("play", "turn"), [("9H 9S", 2), ("9H 10H", 1), ("10H 9H", 2)])
def test_x6_only_the_top_card_reverses_and_only_once(play, turn):
    game = position("standard", "9H 9S 10H 5C | 6D | 7D", "5H", f"0 play {play}", reverse_card=9)
    assert game.turn == turn


@pytest.mark.parametrize(
    ("variant", "options"),
    [
        ("hungarian", {"reverse_card": "7"}),
        ("hungarian", {"reverse_card": "J"}),
        ("standard", {"reverse_card": "Q"}),
        ("telaviv", {"reverse_card": "K"}),
        ("polish", {"reverse_card": "Q"}),
        ("romanian2", {"reverse_card": "8", "wild_eights": True}),
        ("romanian", {"reverse_card": "7"}),
        ("romanian", {"stop_card": "7"}),
    ],
)
def test_x6_x7_no_rank_gets_two_roles(variant, options):
    with pytest.raises(RulesError):
        make_rules(variant, options)


@pytest.mark.parametrize("variant", VARIANTS)
def test_x6_every_rank_without_a_role_may_reverse(variant):
    rules = make_rules(variant)
    roles = rules.table(2).roles
    for rank in set(rules.deck.ranks) - {c.rank for c, role in roles.items() if role != PLAIN}:
        table = rules.with_options({"reverse_card": rank}).table(2)
        assert [table.roles[c].reverses for c in table.pack if c.rank == rank] == [True] * 4


def test_x7_the_roles_move_and_leave_nothing_behind():
    moved = {"stop_card": "none", "skip_card": "7", "suit_card": "4"}
    game = position("romanian", "7H 4C AH 2H 5C | 4H 9D", "9H", **moved)
    pendings = [after(game, f"0 play {play}").state.pending for play in ("7H", "4C ask D", "AH")]
    assert pendings == [Skip(1), SuitRequest("D"), None]
    assert refusal(after(game, "0 play 2H"), "1 play 4H") is Reason.NEEDS_ANSWER


@pytest.mark.parametrize(
    ("variant", "before", "choice", "house_rules"),
    [
        ("romanian", {}, ("stop_card", "7"), {"stop_card": "7", "suit_card": "4"}),
        ("romanian", {}, ("reverse_card", "A"), {"reverse_card": "A", "skip_card": "none"}),
        (
            "romanian",
            {"suit_card": "none", "reverse_card": "7"},
            ("stop_card", "7"),
            {"stop_card": "7", "reverse_card": "4", "suit_card": "none"},
        ),
        ("polish", {"queens": "plain", "reverse_card": "Q"}, ("queens", "both"), {}),
    ],
)
def test_x7_a_choice_makes_room_for_itself(variant, before, choice, house_rules):
    assert make_rules(variant, before).making_room(*choice).house_rules == house_rules


@pytest.mark.parametrize(
    ("variant", "options", "most"),
    [
        ("hungarian", {"hand_size": 7}, 9),
        ("hungarian", {"hand_size": 7, "packs": 1}, 4),
        ("hungarian", {"hand_size": 4, "packs": 1}, 7),
        ("polish", {"hand_size": 6, "packs": 1}, 8),
        ("telaviv", {"hand_size": 5}, 10),
    ],
)
def test_x8_every_number_of_seats_that_the_cards_allow_gets_whole_hands(variant, options, most):
    rules = make_rules(variant, options)
    assert rules.max_players == most
    for seats in range(2, most + 1):
        assert counts(new_game(rules, seats, "1")) == (options["hand_size"],) * seats


@pytest.mark.parametrize("level", Level)
def test_every_computer_uses_a_saving_card_and_a_blocking_king(level):
    saved = after(attacked("2H 5S 6S 7S 8S 10S"), "1 draw")
    blocking = position("polish", "KH 9S 9C | KC 6C 6D", "9H", "0 play KH", kings_block=True)
    moves = [choose_move(level, player_view(game, 1), Random(1)) for game in (saved, blocking)]
    assert [str(move) for move in moves] == ["play 2H", "play KC"]


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_a_computer_goes_out_with_four_of_a_rank_where_pairs_are_barred(level):
    game = position("polish", "8H 8S 8C 8D | 9D 6C", "9H", multi="no_pairs")
    assert len(choose_move(level, player_view(game, 0), Random(1)).cards) == 4


def test_x6_hard_turns_the_play_away_from_a_rival_who_could_go_out():
    hands = "9H 6H 5C 5D | 10H | 7S 7C 8S 8C KD"
    game = position("polish", hands, "7H", reverse_card="9", open_cards=True)
    assert str(choose_move(Level.HARD, player_view(game, 0), Random(1))) == "play 9H"
