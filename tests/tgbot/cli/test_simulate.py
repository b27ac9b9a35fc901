import json
import os
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from tgbot.cli.simulate import simulate


def run(*arguments):
    app = typer.Typer()
    app.command()(simulate)
    return CliRunner().invoke(app, arguments)


def report(*arguments):
    result = run("--json", *arguments)
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def test_it_counts_the_wins_in_the_order_of_the_players():
    found = report("--variant=standard", "--players=random,medium", "--games=150", "--seed=3")
    assert found["games"] == sum(found["wins"]) + found["ties"] == 150
    assert found["wins"][1] > found["wins"][0]
    for won, (low, high) in zip(found["wins"], found["intervals"], strict=True):
        assert low < won / 150 < high


def test_another_seed_gives_other_games():
    arguments = ("--players=easy,random,medium,medium", "--games=21")
    assert report(*arguments, "--seed=1")["wins"] != report(*arguments, "--seed=2")["wins"]


def test_a_seed_gives_the_same_games_in_another_process():
    arguments = ["--variant=plawno", "--players=easy,random,medium", "--games=30", "--json"]
    code = "import typer; from tgbot.cli.simulate import simulate; typer.run(simulate)"
    other = subprocess.run(
        [sys.executable, "-c", code, *arguments],
        env={**os.environ, "PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert other.stdout == run(*arguments).stdout


def test_a_shared_first_place_is_a_tie_and_nobodys_win(monkeypatch):
    module = sys.modules[simulate.__module__]
    monkeypatch.setattr(module, "contest", lambda *_: iter([[0], [0, 1], [1], [0]]))
    assert run("--games=4").stdout.splitlines() == [
        "hungarian, seed 0, games: 4, ties: 1",
        "player      wins    rate  95% interval",
        "medium         2   50.0%  15.0% to 85.0%",
        "random         1   25.0%  4.6% to 69.9%",
    ]


@pytest.mark.parametrize(
    ("argument", "reason"),
    [
        ("--variant=uno", "unknown variant 'uno'"),
        ("--players=hard,genius", "unknown player 'genius'"),
        ("--players=hard,,easy", "unknown player ''"),
        ("--players=hard", "2 to 12 players, not 1"),
        ("--players=" + ",".join(["easy"] * 13), "2 to 12 players, not 13"),
        ("--games=0", "--games"),
        ("--games=" + "9" * 30, "--games"),
    ],
)
def test_bad_input_exits_2_with_one_line(argument, reason):
    result = run(argument)
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr
    assert result.stderr.count("\n") == 1
