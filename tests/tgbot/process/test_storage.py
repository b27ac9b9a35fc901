import shutil
import sys
from pathlib import Path

import pytest
from sqlalchemy import make_url

from ladder import migrations
from ladder.storage.database import Database
from tests import databases
from tgbot.process.storage import own_database
from tgbot.runtime.settings import Settings, SetupError


def refusal(url):
    with (
        pytest.raises(SetupError) as error,
        own_database(Settings(_env_file=None, database_url=url)),
    ):
        pass
    [line] = str(error.value).splitlines()
    assert "MAKAO_DATABASE_URL" in line
    return line


def test_a_second_bot_is_refused_before_it_migrates(monkeypatch, database_url):
    with own_database(Settings(_env_file=None, database_url=database_url)):
        monkeypatch.setattr(migrations, "upgrade", lambda _: pytest.fail("it migrated"))
        assert "Another bot" in refusal(database_url)


def test_a_database_from_a_newer_release_is_refused(database_url):
    databases.execute(database_url, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in refusal(database_url)
    assert databases.execute(database_url, "SELECT * FROM alembic_version") == [("9999",)]


@databases.sqlite_only
@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_newer_file_keeps_every_byte(database_url, journal):
    databases.execute(database_url, f"PRAGMA journal_mode = {journal}")
    databases.execute(database_url, "UPDATE alembic_version SET version_num = '9999'")
    file = Database(database_url).file
    before = file.read_bytes()
    refusal(database_url)
    assert file.read_bytes() == before
    assert not Path(f"{file}-wal").exists()


@databases.sqlite_only
def test_a_newer_file_that_a_crash_left_keeps_every_byte_and_its_log(database, tmp_path):
    with database.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    files = [Path(shutil.copy(f"{database.file}{end}", tmp_path)) for end in ("", "-wal")]
    before = [file.read_bytes() for file in files]
    assert "newer release" in refusal(f"sqlite:///{files[0]}")
    assert [file.read_bytes() for file in files] == before


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (file := tmp_path / "notes.txt").write_text("Buy milk. " * 50)
    assert "not a database" in refusal(f"sqlite:///{file}")
    assert file.read_text() == "Buy milk. " * 50


def test_a_missing_folder_and_a_folder_in_the_files_place_are_told(tmp_path):
    assert "no folder" in refusal(f"sqlite:///{tmp_path}/nowhere/makao.db")
    (tmp_path / "makao.db").mkdir()
    assert "cannot be used" in refusal(f"sqlite:///{tmp_path}/makao.db")


def test_an_unreachable_server_is_told_without_the_password(tmp_path):
    line = refusal(f"postgresql://makao:hunter2@/makao?host={tmp_path}")
    assert "cannot be used" in line
    assert "hunter2" not in line


@databases.postgresql_only
def test_a_user_that_the_server_refuses_is_told_without_the_password(database_url):
    url = make_url(database_url).set(username="nobody", password="hunter2")
    line = refusal(url.render_as_string(hide_password=False))
    assert "nobody" in line
    assert "hunter2" not in line


def test_postgresql_without_its_driver_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "[postgres]" in refusal(f"postgresql:///makao?host={tmp_path}")
