import stat
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ladder import due
from ladder.storage import lock
from tests import databases
from tests.harness.clock import START
from tgbot.cli import app


@pytest.fixture
def makao(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, url=database_url):
        return CliRunner().invoke(app, arguments, env={"MAKAO_DATABASE_URL": url})

    return run


@databases.sqlite_only
def test_a_backup_beside_a_writing_bot_holds_what_is_committed_and_no_more(makao, database):
    with lock.hold(database):
        with database.write(lambda: START) as tx:
            due.beat(tx)
        with database.write(lambda: START) as tx:
            tx.insert(due.Heartbeat(id=2, at=START))
            result = makao("backup")
    copy = Path(result.output.strip())
    assert list(Path().iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert databases.execute(f"sqlite:///{copy}", "SELECT id FROM heartbeat") == [(1,)]
    assert databases.execute(f"sqlite:///{copy}", "PRAGMA integrity_check") == [("ok",)]


def test_the_ladder_commands_work_beside_a_running_bot(makao, database):
    with lock.hold(database):
        assert makao("ladder", "rebuild").exit_code == 0


@databases.sqlite_only
def test_a_backup_never_overwrites_and_says_why_it_cannot_write(makao, database):
    Path("old.db").write_text("precious")
    for target, reason in [
        ("old.db", "exists already"),
        (database.file, "exists already"),
        (f"{database.file}-journal", "for its own use"),
        ("nowhere/new.db", "Cannot write"),
        ("nowhere/", "Cannot write"),
    ]:
        result = makao("backup", str(target))
        assert (result.exit_code, reason in result.output) == (2, True), result.output
    assert Path("old.db").read_text() == "precious"


def test_a_missing_or_broken_source_leaves_no_copy(makao):
    assert "There is no database" in makao("backup", url="sqlite:///absent.db").output
    Path("notes.txt").write_text("Buy milk. " * 50)
    assert "not a database" in makao("backup", url="sqlite:///notes.txt").output
    assert list(Path().iterdir()) == [Path("notes.txt")]


@databases.postgresql_only
def test_on_postgresql_it_points_to_pg_dump(makao):
    result = makao("backup")
    assert result.exit_code == 2
    assert "pg_dump" in result.output
    assert "pg_restore" in makao("restore").output
