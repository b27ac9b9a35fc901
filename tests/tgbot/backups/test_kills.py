"""SIGKILL, at every step that changes a file."""

import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from threading import Event

import pytest

from ladder.backups import daily, forgotten, kept
from ladder.storage import backup, files
from ladder.storage.database import open_file
from tests import databases
from tests.harness.killing import killed_at_each_step
from tests.tgbot.backups.shelf import forget, meet, names_in

pytestmark = databases.sqlite_only
LIVE, RESTORED = ["Anna", None, "Cili"], ["Anna", None]


@pytest.fixture
async def crashed(stage, tmp_path):
    """The folder of a bot that was killed with Cili only in its log, and its one, old backup."""
    _, bela = await meet(stage, 2)
    file = stage.database.file
    files.make_private_folder(files.backups_folder(file))
    old = kept.name_for(file, kept.Kind.DAILY, datetime.now(UTC) - timedelta(days=8))
    backup.copy(stage.database, old)
    await forget(stage, bela)
    await stage.advance(2)
    await meet(stage)
    await stage.kill()
    folder = shutil.copytree(file.parent, tmp_path / "bot")
    assert b"Cili" in (folder / "makao.db-wal").read_bytes()
    assert b"Cili" not in (folder / "makao.db").read_bytes()
    return folder, old.name


def test_a_killed_backup_leaves_the_database_and_a_good_backup(crashed):
    folder, _ = crashed
    left = killed_at_each_step(folder, "daily")
    assert len(left) > 6
    assert any(list(each.rglob("*.partial")) for each in left)
    for file in (each / "makao.db" for each in left):
        assert names_in(file) == LIVE
        assert names_in(kept.copies(file)[-1].file) in (["Anna", "Béla"], LIVE)

        kept.clear_leftovers(file)
        with closing(open_file(file)) as database:
            daily.make_if_due(database, datetime.now(UTC), Event())
        assert names_in(kept.copies(file)[-1].file) == LIVE
        assert not list(file.parent.rglob("*.partial*"))


def test_a_killed_restore_leaves_the_old_database_or_the_new_and_can_be_run_again(crashed, restore):
    folder, old = crashed
    left = killed_at_each_step(folder, "restore", old, "--yes")
    outcomes = []
    for file in (each / "makao.db" for each in left):
        looked_at = shutil.copytree(file.parent, file.parent.with_name(f"seen-{len(outcomes)}"))
        outcomes.append(names_in(looked_at / "makao.db"))
        if outcomes[-1] == LIVE:
            assert restore(old, url=f"sqlite:///{file}").exit_code == 0
        assert names_in(file) == RESTORED
        assert names_in(kept.copies(file)[-1].file) == LIVE
        assert len(forgotten.read(files.backups_folder(file))) == 1
    assert outcomes.count(LIVE) > 10
    assert outcomes.count(RESTORED) > 1


def test_the_log_of_a_lost_file_is_kept_and_is_not_applied_to_the_backup(crashed, restore):
    folder, old = crashed
    (file := folder / "makao.db").unlink()
    assert restore(old, url=f"sqlite:///{file}").exit_code == 0
    assert names_in(file) == RESTORED
    assert b"Cili" in files.logs(kept.copies(file)[-1].file)[0].read_bytes()
