import json

import pytest
from typer.testing import CliRunner

from tgbot.cli import app


def makao(*arguments, typed=None):
    return CliRunner().invoke(app, arguments, input=typed)


def test_the_record_replays_with_its_solution():
    printed = json.loads(
        makao("puzzle", "--date", "2027-01-05", "--variant", "polish", "--json").stdout
    )
    record = printed["record"] | {"moves": ["0 " + printed["solution"]]}
    replayed = json.loads(makao("replay", "-", "--json", typed=json.dumps(record)).stdout)

    assert list(printed) == ["record", "moves", "solution"]
    assert (printed["moves"], record["variant"], replayed["refused"]) == (3, "polish", None)
    assert len(replayed["hands"][0]) < len(record["hands"][0])


def test_without_json_it_tells_the_whole_solution():
    text = makao("puzzle", "--date", "2027-01-04").stdout

    assert text.startswith("hungarian, Monday 2027-01-04: go out first within 2 moves")
    assert text.splitlines()[-1].startswith("2. play ")


@pytest.mark.parametrize(
    ("option", "problem"), [("--date=2027-02-30", "not a date"), ("--variant=uno", "choose from")]
)
def test_bad_input_is_refused_in_a_line(option, problem):
    result = makao("puzzle", option, "--json")

    assert (result.exit_code, result.stdout) == (2, "")
    assert problem in result.stderr


@pytest.mark.parametrize(
    ("typed", "variant"), [("Pławno", "plawno"), ("Tel Aviv", "telaviv"), (" POLISH ", "polish")]
)
def test_a_variant_may_be_named_as_the_bot_names_it(typed, variant):
    result = makao("puzzle", "--date", "2027-01-04", "--variant", typed, "--json")

    assert json.loads(result.stdout)["record"]["variant"] == variant
