from itertools import islice

import pytest

from core import make_rules, random_move
from core.choices import can_pass
from core.computer.contest import PLAYERS, contest, interval
from core.history import Caught
from core.moves import DRAW, PASS, Play


def never_plays(view, rng):
    return PASS if can_pass(view) else DRAW


def test_each_player_gets_each_hand_of_a_deal():
    dealt = []

    def watched(view, rng):
        if not any(getattr(event, "seat", None) == view.seat for event in view.public.history):
            dealt.append((view.seat, view.public.pile[0]))
        return never_plays(view, rng)

    rules = make_rules("hungarian")
    list(islice(contest(rules, [watched, never_plays, never_plays], seed=1), 3))
    assert sorted(seat for seat, _ in dealt) == [0, 1, 2]
    assert len({starter for _, starter in dealt}) == 1


def test_a_win_goes_to_the_player_whatever_their_seat():
    hands = contest(make_rules("hungarian"), [never_plays, PLAYERS["medium"]], seed=1)
    assert list(islice(hands, 4)) == [[1]] * 4


def test_a_dead_hand_can_have_several_first_places():
    hands = contest(make_rules("hungarian"), [never_plays] * 3, seed=1)
    assert len(next(hands)) == 2


def test_a_player_who_does_not_call_is_caught():
    catches = []

    def silent(view, rng):
        catches.extend(event for event in view.public.history if isinstance(event, Caught))
        move = random_move(view, rng)
        return move._replace(call=False) if isinstance(move, Play) else move

    list(islice(contest(make_rules("hungarian"), [silent, random_move], seed=1), 6))
    assert catches


def test_a_series_is_cut_to_one_hand():
    def watched(view, rng):
        assert view.public.hand_number == 1
        return random_move(view, rng)

    assert len(next(contest(make_rules("telaviv"), [watched] * 2, seed=1))) == 1


@pytest.mark.parametrize(
    ("wins", "games", "bounds"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_the_interval_is_wilsons(wins, games, bounds):
    assert interval(wins, games) == pytest.approx(bounds, abs=1e-4)
