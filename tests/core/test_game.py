import pytest

from core import apply, make_rules, new_game
from core.game import end_by_time_cap, timeout_moves
from core.moves import DRAW, PASS, RESIGN, IllegalMove
from core.roles import PLAIN
from tests.core.positions import after, counts, played_out, position


def in_a_series(hands, scores):
    return position("telaviv", hands, "7S")._replace(series_to=500, scores=(scores,))


@pytest.mark.parametrize(
    ("variant", "seats", "size"), [("telaviv", 2, 7), ("telaviv", 3, 5), ("standard", 2, 5)]
)
def test_g1_t1_everyone_is_dealt_the_same_number(variant, seats, size):
    assert counts(new_game(make_rules(variant), seats, "1")) == (size,) * seats


def test_g1_the_lot_can_fall_on_any_seat():
    assert {new_game(make_rules("polish"), 4, f"{n:x}").turn for n in range(40)} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("variant", "options", "ranks", "cards"),
    [
        ("hungarian", {}, "8 9 10 K", ""),
        ("standard", {}, "5 6 7 8 9 10", "QS QD QC KD KC"),
        ("romanian", {"sevens_own_suit": True}, "5 6 8 9 10 J Q K", ""),
        ("romanian2", {}, "5 6 7 8 9 10 J Q K", ""),
        ("romanian2", {"wild_eights": True}, "5 6 7 9 10 J Q K", ""),
        ("telaviv", {}, "4 6 7 8 9 10 J", "KS KD KC"),
        ("polish", {}, "5 6 7 8 9 10", "KD KC"),
        ("plawno", {"queens": "plain"}, "5 6 7 8 9 10", "QS QD QC KD KC"),
    ],
)
def test_g2_only_a_card_without_a_role_starts_the_pile(variant, options, ranks, cards):
    rules = make_rules(variant, options)
    table = rules.table(3)
    plain = {
        card for card in table.pack if card.rank in ranks.split() or card.code in cards.split()
    }
    assert {card for card in table.pack if table.roles[card] is PLAIN} == plain
    assert {new_game(rules, 3, f"{n:x}").state.pile[0] for n in range(30)} <= plain


@pytest.mark.parametrize("seed", ["", "xyz", "AB"])
def test_a_seed_is_lower_case_hex(seed):
    with pytest.raises(ValueError, match="hexadecimal"):
        new_game(make_rules("polish"), 2, seed)


@pytest.mark.parametrize(
    ("moves", "options", "expected"),
    [
        ("", {}, (DRAW, PASS)),
        ("", {"play_after_draw": False}, (DRAW,)),
        ("0 draw", {}, (PASS,)),
        ("0 play 2S", {}, (DRAW,)),
        ("0 play 4S", {}, (PASS,)),
        ("0 play 4S 4H; 1 pass", {"play_after_draw": False}, (DRAW,)),
    ],
)
def test_g20_the_table_passes_or_draws(moves, options, expected):
    game = position("plawno", "2S 4S 4H 9D 9C | 5H 6H", "9S", moves, **options)
    assert timeout_moves(game) == expected


def test_t5_a_hand_is_scored_and_the_next_is_dealt_one_seat_on():
    game = after(in_a_series("2S | 9D | AC 4D", (100, 0, 20)), "0 play 2S")
    assert game.scores == ((100, 0, 20), (0, 15, 55))
    assert (game.turn, counts(game), game.places) == (1, (5, 5, 5), (None, None, None))


def test_t5_five_hundred_ends_the_series_and_the_lowest_total_wins():
    game = after(in_a_series("8S | 9D | AC | 4D", (300, 10, 450, 10)), "0 play 8S")
    assert (game.over, game.totals, game.places) == (True, (300, 15, 500, 15), (3, 1, 4, 1))


def test_t5_who_resigns_stays_last_and_the_rest_are_dealt_in_as_a_smaller_table():
    game = after(in_a_series("8S | KH | AC", (0, 0, 0)), "1 resign; 0 play 8S")
    assert (game.totals, counts(game), game.turn) == ((0, 0, 50), (7, 0, 7), 2)
    assert apply(game, 0, RESIGN).places == (2, 3, 1)


def test_t5_a_winner_whose_rivals_all_resigned_adds_no_points():
    game = after(in_a_series("AC AD | KH | 9D", (0, 30, 40)), "1 resign; 2 resign")
    assert (game.totals, game.places) == ((0, 30, 40), (1, 3, 2))


def test_t5_without_a_series_one_hand_is_ranked_by_cards_and_still_scored():
    game, _ = played_out("telaviv", 3, "1", series_to=0)
    assert len(game.scores) == 1
    assert game.places == tuple(1 + sum(n < own for n in counts(game)) for own in counts(game))


def test_a_time_cap_ranks_by_fewest_cards_below_those_who_are_out():
    game = end_by_time_cap(position("polish", "2S | 5H 6H 7H | 8C 8D", "9S", "0 play 2S"))
    assert (game.places, counts(game), game.time_capped) == ((1, 3, 2), (0, 3, 2), True)
    with pytest.raises(IllegalMove):
        end_by_time_cap(game)


def test_a_time_cap_ranks_a_series_by_totals_with_the_cards_held():
    game = end_by_time_cap(in_a_series("KH | 9D 8D 6D", (0, 100)))
    assert (game.totals, game.places) == ((150, 115), (2, 1))
