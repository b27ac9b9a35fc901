"""What the files of a SQLite database give away."""

import os
import sqlite3
import stat
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests import databases
from tests.harness import play
from tgbot.cli import sheets
from tgbot.process.storage import own_database
from tgbot.runtime.settings import Settings

pytestmark = databases.sqlite_only
NAME, DAY = "Zsuzsanna", 86400


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


def holding_the_name(stage):
    files = filter(Path.is_file, stage.database.file.parent.rglob("*"))
    # Closing the shared-memory file would release this process's locks on it.
    return [f.name for f in files if f.suffix != ".db-shm" and NAME.encode() in f.read_bytes()]


@pytest.mark.usefixtures("usual_umask")
def test_only_their_owner_can_read_the_files_even_if_they_were_open_before(tmp_path):
    settings = Settings(_env_file=None, database_url=f"sqlite:///{tmp_path}/makao.db")
    ends = ["", "-wal", "-shm", ".lock"]
    with own_database(settings):
        assert modes(tmp_path) == {f"makao.db{end}": 0o600 for end in ends}
    ends.append(".before-0019")
    for end in ends:
        (file := tmp_path / f"makao.db{end}").touch()
        file.chmod(0o664)

    with own_database(settings):
        assert modes(tmp_path) == {f"makao.db{end}": 0o600 for end in ends}


@pytest.mark.usefixtures("usual_umask")
def test_only_its_owner_can_read_an_export(tmp_path):
    (tmp_path / "old.csv").touch()
    for name in ("old.csv", "new.csv"):
        with sheets.opened(tmp_path / name, for_spreadsheet=True):
            pass
    assert modes(tmp_path) == {"old.csv": 0o600, "new.csv": 0o600}


@pytest.fixture
async def forget(stage):
    """Plays a game as somebody with a name like no other, who can then be forgotten."""
    users = [*stage.people(1, started=True), stage.telegram.add_user(NAME, started=True)]
    group, user = stage.group(users), users[1]
    await play.deal(stage, users, group)
    await stage.press(user, await stage.say(user, group, "/leave"), "Resign")
    question = await stage.say(user, user.private, "/forget")
    assert holding_the_name(stage)
    return lambda: stage.press(user, question, "Forget me")


async def test_a_forgotten_name_leaves_the_file_and_the_log_at_once(stage, forget, monkeypatch):
    monkeypatch.setattr("tgbot.delivery.intake._STORE_AFTER_SECONDS", 30)
    await forget()
    assert holding_the_name(stage) == []


async def test_it_does_so_even_if_the_tap_itself_was_stored(stage, forget, monkeypatch):
    monkeypatch.setattr("tgbot.delivery.intake._STORE_AFTER_SECONDS", 0)
    await forget()
    await stage.advance(2)
    assert holding_the_name(stage) == []


@pytest.mark.parametrize("is_killed", [False, True])
async def test_a_long_read_only_delays_that(stage, forget, is_killed):
    with closing(sqlite3.connect(stage.database.file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        await forget()
        assert holding_the_name(stage)
    await (stage.restart() if is_killed else stage.advance(2))
    assert holding_the_name(stage) == []


async def test_the_copy_of_an_upgrade_is_deleted_when_privacy_says(stage):
    [anna] = stage.people(1, started=True)
    ends = "0018", "0019", "0019.mine"
    old, new, renamed = copies = [Path(f"{stage.database.file}.before-{end}") for end in ends]
    for copy, days in zip(copies, (8, 6, 8), strict=True):
        copy.touch()
        os.utime(copy, (time.time() - days * DAY,) * 2)

    await stage.restart()
    await stage.advance(1)
    assert (old.exists(), new.exists()) == (False, True)
    await stage.advance(DAY)

    assert (new.exists(), renamed.exists()) == (False, True)
    assert "for up to 7 days" in (await stage.say(anna, anna.private, "/privacy")).text
