import pytest

from core import history
from core.cards import parse_card, parse_cards
from core.moves import parse_move
from core.pending import Deception, SuitRequest
from core.views import player_view, public_view
from tests.core.positions import after, played_out, position


def test_a_view_holds_neither_the_seed_nor_anybody_elses_cards():
    game, _ = played_out("standard", 3, "5ec2e7", stop=lambda game: True)
    shown = repr(player_view(game, 0))
    hidden = (*game.state.hands[1], *game.state.hands[2], *game.state.stock)
    assert "5ec2e7" not in shown
    assert [card for card in hidden if repr(card) in shown] == []


def test_there_is_no_view_for_a_seat_that_does_not_exist():
    for seat in (-1, 2):
        with pytest.raises(IndexError):
            player_view(position("polish", "9H | 8C", "9S"), seat)


def test_a_draw_that_reshuffles_and_ends_an_exposure_shows_only_when_the_turn_ends():
    before = position("polish", "8S KD | 5S 6H 7H", "9S", "0 play 8S; 1 play 5S", stock="")
    game = after(before, "0 draw")
    assert public_view(game) == public_view(before)
    mine = player_view(game, 0)
    assert (len(mine.hand), mine.drawn, mine.exposed) == (2, mine.hand[-1], False)
    view = public_view(after(game, "0 pass"))
    assert (view.counts, view.stock_size, view.exposed) == ((2, 2), 1, set())
    assert view.history[-2:] == (history.Reshuffled(), history.Drew(0, 1, view.top, None))


def test_a_catch_during_a_secret_draw_shows_the_catch_alone():
    before = position("polish", "8S KD | 5S 6H 7H", "2D 3D 4D 5D 6D 7D 9S", "0 play 8S", stock="")
    assert public_view(after(before, "1 draw; 1 catch 0")) == public_view(
        after(before, "1 catch 0")
    )


def test_g21_open_cards_show_every_hand_the_stock_and_a_draw_at_once():
    view = public_view(position("polish", "8S | 5S", "9S", "0 draw", "2D 3D", open_cards=True))
    assert view.open_hands == (parse_cards("8S 2D"), parse_cards("5S"))
    assert (view.open_stock, view.counts, len(view.history)) == (parse_cards("3D"), (2, 1), 1)


def test_the_history_tells_what_each_player_did_and_what_they_did_not_play_on():
    moves = (
        "0 play AS ask C call; 1 draw; 1 play 6C; 2 play 2C; 2 call; 0 draw;"
        "1 play 4C; 2 catch 1; 2 pass; 0 resign; 1 play 5C 5H 5S 5D 5D 5S"
    )
    game = position("plawno", "AS 9D 9H | 4C 5C | 2C 8D", "9S", moves, "6C 7D 7H 5H 5S 5D 5D 5S")
    assert public_view(game).history == (
        history.Played(0, parse_move("play AS ask C"), just_drawn=False),
        history.Drew(1, 1, parse_card("AS"), SuitRequest("C")),
        history.Played(1, parse_move("play 6C"), just_drawn=True),
        history.Played(2, parse_move("play 2C"), just_drawn=False),
        history.Called(2),
        history.TookAttack(0, 2, parse_card("2C")),
        history.Played(1, parse_move("play 4C"), just_drawn=False),
        history.Caught(1, by=2, count=5),
        history.Passed(2, parse_card("4C"), Deception(1, 1)),
        history.Resigned(0),
        history.WonDeception(1, 1),
        history.Played(1, parse_move("play 5C 5H 5S 5D 5D 5S"), just_drawn=False),
        history.DoubleMakao(1),
        history.WentOut(1, 1),
    )


def test_a_call_shows_until_the_hand_changes():
    game = position("polish", "8S KD | 2S 6H 7H", "9S", "0 play 8S call; 1 play 2S")
    assert (public_view(game).called, public_view(after(game, "0 draw")).called) == ({0}, set())
