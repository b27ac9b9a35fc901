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
    ("text", "zone", "start", "note"),
    [
        ("saturday at 7:30", "Budapest", "03-06T06:30", "could also mean 'sat 19:30'"),
        ("next friday 20:00", "Budapest", "03-05T19:00", "could also mean '2027-03-12 20:00'"),
        ("saturday 07:30", "Budapest", "03-06T06:30", ""),
        ("today at 9:30", "Budapest", "03-01T20:30", ""),
        ("in 1h30", "Budapest", "03-01T19:30", ""),
        ("2 july 18:00", "EST", "07-02T22:00", ""),
        ("every Friday 20:00 Budapest", None, "03-05T19:00", ""),
        ("every Friday 20:00 London", "Budapest", "03-05T20:00", "Read in Europe/London"),
    ],
)
def test_it_keeps_the_literal_reading_and_names_any_other_apart(text, zone, start, note):
    result = run(text, "--after=2027-03-01T18:00Z", "--count=1", *(["--zone", zone] * bool(zone)))
    assert (result.exit_code, result.stdout) == (0, f"2027-{start}:00+00:00\n")
    assert note in result.stderr if note else not result.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["every blursday 20:00"], "'blursday'"),
        (["03/04/2127 18:00"], "'2127-04-03 18:00' or '2127-03-04 18:00'"),
        (["friday at 8"], "'fri 08:00' or 'fri 20:00'"),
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


def test_it_lists_every_round_of_a_league_at_the_same_local_hour():
    line = "one round a week from 20 March 18:00 for 4 weeks"
    result = run(line, "--zone=Budapest", "--after=2027-03-01")
    hours = ["03-20T17", "03-27T17", "04-03T16", "04-10T16"]
    assert result.stdout.split() == [f"2027-{hour}:00:00+00:00" for hour in hours]


def test_it_lists_no_start_after_the_last_day():
    result = run("every Friday 20:00 until 12 March", "--after=2027-03-01")
    assert result.stdout.split() == ["2027-03-05T20:00:00+00:00", "2027-03-12T20:00:00+00:00"]


@pytest.mark.parametrize(
    ("ending", "cause"),
    [("", "needs a last day"), ("until 30 March", "room for 1"), ("until 5/6", "ambiguous")],
)
def test_a_league_without_fitting_dates_is_refused(ending, cause):
    result = run(f"one round a week from 20 March 18:00 {ending}", "--after=2027-03-01")
    assert (result.exit_code, cause in result.stderr) == (2, True)
