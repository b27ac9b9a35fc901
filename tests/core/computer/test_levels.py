import pickle
from random import Random

import pytest

from core import IllegalMove, apply, player_view
from core.computer import Level, choose_move, hard
from core.moves import Draw, Pass, Play
from core.variants import VARIANTS
from tests.core.computer.positions import position, random_positions, view_on_turn


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_level_makes_a_legal_turn_move_under_any_house_rules(variant):
    rng = Random(1)
    for number, game in enumerate(random_positions(variant, games=6)):
        view = view_on_turn(game)
        moves = [choose_move(Level.EASY, view, rng), choose_move(Level.MEDIUM, view, rng)]
        if number % 4 == 0:
            moves.append(hard.choose(view, rng, budget=1))
        for move in moves:
            assert isinstance(move, Play | Draw | Pass)
            assert apply(game, game.turn, move).state != game.state


@pytest.mark.parametrize("level", Level)
def test_a_move_is_the_same_after_the_call_has_been_pickled(level):
    view = view_on_turn(position("standard", ["9H 5S AS 7C", "3D 6D"], "9S"))
    call = (choose_move, level, view, Random(5))
    function, *arguments = pickle.loads(pickle.dumps(call))
    assert pickle.loads(pickle.dumps(function(*arguments))) == choose_move(*call[1:])


@pytest.mark.parametrize("level", Level)
def test_a_player_who_is_not_on_turn_is_refused(level):
    game = position("standard", ["9H 5S", "9D 6D"], "9S")
    with pytest.raises(IllegalMove):
        choose_move(level, player_view(game, 1), Random(0))


def test_easy_sometimes_forgets_to_call_and_the_others_never_do():
    view = view_on_turn(position("hungarian", ["9H 10H", "8B KB"], "9L"))
    calls = [choose_move(Level.EASY, view, Random(seed)).call for seed in range(200)]
    assert 120 < sum(calls) < 180
    assert choose_move(Level.MEDIUM, view, Random(0)).call
    assert choose_move(Level.HARD, view, Random(0)).call


def test_easy_tries_every_playable_card():
    view = view_on_turn(position("hungarian", ["9H 10L 8L KB", "8B KA"], "9L"))
    played = {str(choose_move(Level.EASY, view, Random(seed))) for seed in range(40)}
    assert played == {"play 9H", "play 10L", "play 8L"}
