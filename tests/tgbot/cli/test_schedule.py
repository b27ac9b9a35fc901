import pytest
import typer
from typer.testing import CliRunner

from tgbot.cli.schedule import schedule


def run(*arguments):
    app = typer.Typer()
    app.command()(schedule)
    return CliRunner().invoke(app, arguments)


def test_it_prints_one_utc_time_a_line():
    result = run(
        "fri 8pm", "--zone", "Europe/Budapest", "--after", "2027-03-20T00:00Z", "--count=2"
    )
    assert result.exit_code == 0
    assert result.stdout == "2027-03-26T19:00:00+00:00\n2027-04-02T18:00:00+00:00\n"


def test_a_time_without_an_offset_is_read_in_the_zone():
    result = run("daily 20:00", "--zone=Budapest", "--after=2027-03-20T19:30", "--count=1")
    assert result.stdout == "2027-03-20T19:00:00+00:00\n"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["every blursday 20:00"], "'blursday'"),
        (["03/04/2127 18:00"], "'2127-04-03 18:00' or '2127-03-04 18:00'"),
        (["2020-01-01 18:00"], "in the past"),
        (["fri 8pm", "--zone", "Mars/Olympus"], "'Mars/Olympus'"),
        (["fri 8pm", "--after", "soon"], "'soon'"),
        (["fri 8pm", "--after", "9999-12-31"], "between the years"),
    ],
)
def test_it_exits_2_with_the_reason(arguments, reason):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr
