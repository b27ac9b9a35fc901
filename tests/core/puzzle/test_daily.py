from datetime import date

import pytest

from benchmarks.puzzles import PlainSearch, answers_hold, broken_claims
from core import Game
from core.puzzle.daily import Difficulty, as_puzzle, daily_puzzle
from core.puzzle.puzzle import dump, export_puzzle, format_line, load
from core.puzzle.search import Proof, UnprovedError
from core.variants import VARIANTS
from tests.core.positions import position

MONDAY = date(2027, 1, 4).toordinal()


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("weekday", [0, 2, 3])
def test_a_plain_search_confirms_the_puzzle_and_its_defence(variant, weekday):
    puzzle = daily_puzzle(variant, MONDAY + weekday)
    search = PlainSearch(may_reshuffle=True)

    assert broken_claims(export_puzzle(puzzle), search) == []
    assert answers_hold(Game(puzzle.start), puzzle.moves, puzzle.answers, search)
    assert load(dump(puzzle)) == puzzle


def test_the_plain_search_finds_false_claims():
    puzzle = daily_puzzle("polish", MONDAY + 1)
    printed, search = export_puzzle(puzzle), PlainSearch(may_reshuffle=True)
    flipped = {move: each._replace(wins=not each.wins) for move, each in puzzle.answers.items()}

    assert broken_claims(printed | {"solution": "draw"}, search) == ["the solution wins"]
    assert "no shorter win" in broken_claims(printed | {"moves": 4}, search)
    assert not answers_hold(Game(puzzle.start), puzzle.moves, flipped, search)


def test_puzzles_get_longer_through_the_week():
    week = [daily_puzzle("romanian2", MONDAY + day) for day in range(8)]

    assert [len(puzzle.solution) for puzzle in week] == [2, 3, 3, 4, 4, 5, 5, 2]


def test_the_day_and_the_secret_decide_the_puzzle():
    usual = daily_puzzle("polish", MONDAY)

    assert daily_puzzle("polish", MONDAY) == usual
    assert daily_puzzle("polish", MONDAY + 7).start != usual.start
    assert daily_puzzle("polish", MONDAY, "secret").start != usual.start


def test_a_wrong_try_is_refuted_and_a_right_one_resisted():
    start = position("romanian", "2S 7D|8D 3C", "9S", open_cards=True).state
    puzzle = as_puzzle(start, Difficulty(moves=2, pitfalls=1))
    tries = {str(move): (a.wins, format_line(a.defence)) for move, a in puzzle.answers.items()}

    assert format_line(puzzle.solution) == "play 7D ask S call,play 2S"
    assert tries["play 2S call"] == (False, "play 3C call")


def test_a_win_that_medium_finds_is_no_puzzle():
    start = position("romanian", "9H 7D|8D 6C", "9S", open_cards=True).state

    assert Proof(1000).wins(start, 2)
    assert as_puzzle(start, Difficulty(moves=2, pitfalls=0)) is None


def test_nothing_is_proved_across_a_reshuffle():
    start = position("romanian", "2S 7D|8D 6C", "9S", stock="5H", open_cards=True).state

    with pytest.raises(UnprovedError):
        Proof(1000).wins(start, 2)
