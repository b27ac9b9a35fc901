import csv
import io
import json
from contextlib import closing, nullcontext

import pytest
from sqlalchemy import Pool, event
from typer.testing import CliRunner

from ladder import migrations
from ladder.seasons import table
from ladder.storage.database import Database
from tests.harness.process import Makao
from tests.ladder.test_what_counts import cup
from tests.ladder.tournaments.director import Director
from tgbot.cli import app, sheets


@pytest.fixture
def makao(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, url=database_url):
        arguments = ["ladder", *map(str, words)]
        return CliRunner().invoke(app, arguments, env={"MAKAO_DATABASE_URL": url})

    return run


def test_csv_defuses_formulas_and_json_keeps_names_as_they_are(makao, league, tmp_path):
    names = ["=1+1", " @SUM(A1)", "-2", "＋3", 'a;"=4', 'Zsófi, "Zs"; ok', "two\nlines"]
    league.game(*map(league.person, names))
    rows = list(csv.DictReader(io.StringIO(makao("export").stdout)))
    assert [row["name"] for row in rows] == [
        *("'=1+1", "' @SUM(A1)", "'-2", "'＋3", "a;'\"=4"),
        *('Zsófi, "Zs"; ok', "two lines"),
    ]
    makao("export", "-o", "ratings.json")
    exported = json.loads((tmp_path / "ratings.json").read_text(encoding="utf-8"))
    assert [row["name"] for row in exported] == names
    assert [row["rating"] for row in exported] == [float(row["rating"]) for row in rows]
    makao("export", "-o", "ratings.csv")
    assert (tmp_path / "ratings.csv").read_bytes().startswith(b"\xef\xbb\xbfladder,player,name,")


def test_results_are_exported_with_their_sequence_ending_and_ladder(makao, league):
    assert json.loads(makao("export", "results", "--format", "json").stdout) == []
    a, b = league.people(2)
    match_id = league.game(a, b)
    assert json.loads(makao("export", "results", "--format", "json").stdout)[1] == {
        "sequence": 1,
        "match": match_id,
        "ended_at": "2027-03-01T12:00:00+00:00",
        "kind": "group",
        "variant": "hungarian",
        "ending": "walkover",
        "ladder": league.ladder,
        "void": False,
        "seats": 2,
        "player": b,
        "name": "P2",
        "place": 2,
        "rating_before": 1500,
        "rating_after": 1480,
        "group": league.group,
        "group_name": "Friday club",
    }


def test_exported_ratings_name_their_group_if_they_have_one(makao, league):
    a, b = league.people(2)
    league.game(a, b)
    league.ranked(a, b)
    rows = json.loads(makao("export", "--format", "json").stdout)
    assert [(row["group"], row["group_name"]) for row in rows if row["player"] == a] == [
        (None, None),
        (league.group, "Friday club"),
    ]


def test_void_corrects_the_ladder_and_rebuild_then_agrees(makao, league):
    a, b = league.people(2)
    first = league.game(b, a)
    league.game(a, b)
    assert f"Match {first} is now void." in makao("void", first).stdout
    assert (league.figures()[a].rating, league.figures()[a].games) == (1520, 1)
    assert "already void" in makao("void", first).stdout
    rebuilt = makao("rebuild")
    assert "equal the live figures" in rebuilt.stdout
    assert "2/2" in rebuilt.stderr


@pytest.mark.parametrize("words", ["void 1", "ban 1", "rebuild", "export results"])
async def test_a_command_works_in_a_process_that_has_imported_nothing_else(
    league, database_url, tmp_path, words
):
    league.game(*league.people(2))
    makao = await Makao(tmp_path, "ladder", *words.split(), database_url=database_url).run()
    assert makao.exit_code == 0, makao.output


async def test_a_ban_and_its_undoing_reach_a_running_bot(makao, stage):
    (anna,) = stage.people(1)
    menu = await stage.say(anna, anna.private, "/ranked")
    assert f"({anna.name}) is now banned" in makao("ban", f"tg:{anna.id}").stdout
    assert "banned" in (await stage.press(anna, menu, "Find a match")).text
    assert "no longer banned" in makao("unban", 1).stdout
    await stage.press(anna, menu, "Find a match")
    assert "Looking for a match" in menu.text


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["void", 10**30], "There is no match"),
        (["void", 1], "has no result"),
        (["ban", "Anna"], "There is no player"),
        (["ban", "9" * 12], "There is no player"),
        (["export", "-o", "missing/folder.csv"], "Cannot write"),
    ],
)
def test_bad_input_gets_one_line(makao, league, words, reason):
    league.deal(league.people(2))
    refused = makao(*words)
    assert (refused.exit_code, refused.stderr.count("\n")) == (2, 1)
    assert reason in refused.stderr


def test_a_missing_database_is_not_created(makao, tmp_path):
    assert "There is no database" in makao("rebuild", url="sqlite:///typo.db").stderr
    assert not (tmp_path / "typo.db").exists()


def test_beside_a_sandbox_its_database_is_named(makao, tmp_path):
    (tmp_path / "makao-sandbox.db").touch()
    assert "MAKAO_DATABASE_URL=sqlite:///makao-sandbox.db" in makao("export", url=None).stderr
    with closing(Database("sqlite:///makao.db")) as usual:
        migrations.upgrade(usual)
    exported = makao("export", url=None)
    assert (exported.exit_code, "makao-sandbox.db" in exported.stderr) == (0, True)
    assert makao("export", url="sqlite:///makao.db").stderr == ""


def test_an_export_has_stopped_reading_before_it_waits_for_its_pipe(makao, league, monkeypatch):
    league.game(*league.people(2))
    connections, held_at_writes = set(), []

    class Pipe(io.StringIO):
        def write(self, text):
            held_at_writes.append(len(connections))
            return super().write(text)

    pipe = Pipe()
    monkeypatch.setattr(sheets, "opened", lambda *_, **__: nullcontext(pipe))
    listeners = {
        "checkout": lambda connection, *_: connections.add(connection),
        "checkin": lambda connection, *_: connections.discard(connection),
    }
    for name, listener in listeners.items():
        event.listen(Pool, name, listener)
    try:
        makao("export", "results")
    finally:
        for name, listener in listeners.items():
            event.remove(Pool, name, listener)
    assert (set(held_at_writes), pipe.getvalue().count("\n")) == ({0}, 3)


def test_a_void_takes_its_season_points_back(makao, league):
    a, b = league.people(2)
    league.game(a, b)
    assert "Season scores corrected: 1." in makao("void", league.game(b, a)).stdout
    lines = league.read(table.page, league.group, None, 0, None, league.now).lines
    assert [(line.player_id, line.points) for line in lines] == [(a, 2)]
    assert "Season scores" not in makao("rebuild").stdout


def test_a_void_takes_back_the_title_and_bonuses_that_rested_on_it(makao, league):
    _, match_id = cup(Director(league), league.people(4))
    told = makao("void", match_id).stdout
    assert "title no longer qualifies" in told
    assert "Tournament bonuses taken back: 3." in told
    assert league.read(table.page, league.group, None, 0, None, league.now).lines == ()
    assert "taken back" not in makao("void", match_id).stdout
