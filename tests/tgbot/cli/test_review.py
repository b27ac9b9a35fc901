import json
import subprocess
import sys

import typer
from typer.testing import CliRunner

from tests.core.review.games import set_record
from tgbot.cli.review import review

MISSED_WIN = set_record("hungarian", ["9H", "8B"], "9B", "0 draw", "1 play 8B")
NO_LUCK = set_record("hungarian", ["10H KL", "8B"], "9B", "0 draw", "1 play 8B")

app = typer.Typer()
app.command()(review)


def run(*records, options=("--json",)):
    text = "\n".join(each if isinstance(each, str) else json.dumps(each) for each in records)
    return CliRunner().invoke(app, ["-", *options], input=text)


def test_json_has_a_line_for_each_record_with_the_players_by_seat():
    result = run(MISSED_WIN, NO_LUCK)

    missed, unlucky = map(json.loads, result.stdout.splitlines())
    loss = missed["players"][0]["mistakes"][0]["loss"]
    winner = {"decisions": 1, "mistakes": []}
    mistake = {"move": 0, "better": "play 9H", "loss": loss}
    assert missed == {"players": [{"decisions": 1, "mistakes": [mistake]}, winner]}
    assert 0.3 < loss < 1
    assert unlucky == {"players": [{"decisions": 0, "mistakes": []}, winner]}
    assert result.exit_code == 0


def test_an_unreadable_record_costs_only_its_own_line():
    result = run("not a record", NO_LUCK)

    error, good = map(json.loads, result.stdout.splitlines())
    assert "line 1, column 1: not JSON" in error["error"]
    assert len(good["players"]) == 2
    assert result.exit_code == 2


def test_a_record_is_reviewed_up_to_a_refused_move_which_is_named():
    record = MISSED_WIN | {"moves": ["0 draw", "1 play KL"]}

    found = json.loads(run(record).stdout)

    assert (found["refused"], found["reason"]) == (1, "not_held")
    assert [player["decisions"] for player in found["players"]] == [1, 0]
    assert 'Move 1, "1 play KL", is refused' in run(record, options=()).stdout


def test_for_reading_it_gives_the_position_the_better_move_and_why():
    missed, unlucky = run(MISSED_WIN, NO_LUCK, options=()).stdout.split("\n\nMakaó")

    assert "Seat 0: place 2, 1 decision, 1 mistake" in missed
    assert "Move 0, on 9B with 9H" in missed
    assert "Better: play 9H (100%)\n    It empties your hand" in missed
    assert "Lost to the cards" not in missed
    assert "Lost to the cards" in unlucky


def test_another_process_reviews_a_record_in_the_same_way():
    command = [sys.executable, "-m", "tgbot.cli", "review", "-", "--json"]

    other = subprocess.run(command, input=json.dumps(MISSED_WIN), capture_output=True, text=True)

    assert other.stdout == run(MISSED_WIN).stdout


def test_a_record_beyond_the_limits_is_refused_and_one_at_them_is_reviewed():
    def with_hand(cards):
        hands = ["9H " * cards, "5D"]
        return {"variant": "polish", "hands": hands, "pile": "8H", "moves": ["0 draw"]}

    result = run(with_hand(1000), NO_LUCK | {"moves": ["0 draw"] * 5001}, with_hand(118))

    cards, moves, largest = map(json.loads, result.stdout.splitlines())
    assert cards == {"error": "too large to review: 1002 cards, and the limit is 120"}
    assert moves == {"error": "too large to review: 5001 moves, and the limit is 5000"}
    assert largest["players"][0]["decisions"] == 1
    assert result.exit_code == 2
