import asyncio
import shutil
import stat
import threading
import time
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest

from ladder import migrations
from ladder.backups import kept
from ladder.storage import backup, files
from ladder.storage.database import open_file
from tests import databases
from tests.harness import play
from tests.harness.process import Makao, eventually
from tests.tgbot.backups.shelf import DAY, HOUR, backups, damage, meet, names_in, switch_off
from tgbot.sandbox import Server, Telegram

pytestmark = databases.sqlite_only


@pytest.fixture
async def alerts(stage):
    """What an owner has been told of backups, after three good ones."""
    [owner] = await meet(stage)
    await stage.restart(owners=[owner.id])
    await stage.advance(2 * DAY + HOUR)
    assert len(backups(stage)) == 3
    yield lambda: [m.text for m in stage.seen(owner, owner.private) if "The backup" in m.text]
    assert all("The backup has failed" in line for line in stage.errors.lines)
    stage.errors.lines.clear()


async def test_a_new_bot_makes_its_first_backup_at_once_and_the_doctor_sees_it(tmp_path):
    telegram = Telegram(time.time)
    async with Server(telegram) as server:
        settings = {"token": telegram.token, "api_url": server.url}
        async with Makao(tmp_path, **settings) as bot:
            await bot.says("Made and verified the backup")
            doctor = await Makao(tmp_path, "doctor", **settings).run()
    [copy] = kept.copies(tmp_path / "makao.db")
    assert f"ok   The last backup is from {copy.at:%Y-%m-%d at %H:%M} UTC" in doctor.output
    modes = [stat.S_IMODE(each.stat().st_mode) for each in (copy.file, copy.file.parent)]
    assert modes == [0o600, 0o700]


async def test_there_is_one_a_day_however_often_it_restarts_and_seven_are_kept(stage):
    [anna] = await meet(stage)
    for _ in range(9):
        await stage.restart()
        await stage.advance(10)
    [first] = backups(stage)
    (own := first.with_name("mine.db")).touch()

    await stage.advance(7 * DAY - HOUR)
    assert (len(backups(stage)), first.exists()) == (7, True)
    await stage.restart()
    await stage.advance(HOUR)

    assert (len(backups(stage)), first.exists(), own.exists()) == (7, False, True)
    assert names_in(backups(stage)[-1]) == ["Anna"]
    assert "for up to 7 days" in (await stage.say(anna, anna.private, "/privacy")).text


async def test_after_a_month_off_the_old_ones_go_only_once_there_is_a_new_one(stage):
    await stage.advance(DAY + HOUR)
    old = backups(stage)
    await stage.restart(down_for=30 * DAY)
    assert backups(stage) == old
    await stage.advance(10)
    [new] = backups(stage)
    assert new not in old


async def test_switched_off_they_still_expire(stage):
    await stage.advance(10)
    await stage.restart(backups=False)
    await stage.advance(7 * DAY - HOUR)
    assert len(backups(stage)) == 1
    await stage.advance(2 * HOUR)
    assert backups(stage) == []


async def test_one_made_while_the_clock_was_ahead_holds_no_other_up(stage):
    await stage.advance(10)
    [made], next_year = backups(stage), stage.clock.now() + timedelta(days=365)
    made.rename(kept.name_for(stage.database.file, kept.Kind.DAILY, next_year))
    await stage.advance(HOUR)
    assert len(backups(stage)) == 2


async def test_a_damaged_database_displaces_no_backup_and_is_reported_once(stage, alerts):
    good = backups(stage)
    await switch_off(stage)
    damage(stage.database.file)
    for _ in range(2):
        await stage.restart(down_for=5 * DAY)
        await stage.advance(3 * HOUR)
    assert sorted(good[0].parent.iterdir()) == good
    [alert] = alerts()
    assert "has failed" in alert


async def test_a_full_disk_is_not_filled_further_and_the_backup_is_made_later(
    stage, alerts, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**7, total=10**10))
        await stage.advance(DAY + 2 * HOUR)
    assert len(backups(stage)) == 3
    await stage.advance(HOUR)
    assert len(backups(stage)) == 4
    failed, mended = alerts()
    assert "10 MB are free" in failed
    assert "works again" in mended


async def test_an_empty_database_in_the_place_of_a_lost_one_displaces_no_backup(stage, alerts):
    users = stage.people(2, started=True)
    await play.deal(stage, users, stage.group(users))
    await stage.restart(down_for=DAY)
    await stage.advance(10)
    good = backups(stage)
    await switch_off(stage)
    stage.database.file.unlink()
    with closing(open_file(stage.database.file)) as empty:
        migrations.upgrade(empty)

    await stage.restart(down_for=10 * DAY)
    await stage.advance(10)

    assert backups(stage) == good
    assert "Run makao restore" in stage.errors.lines[0]


async def test_writes_neither_wait_for_a_backup_nor_get_into_it(stage, monkeypatch):
    await meet(stage)
    paused, go_on = threading.Event(), threading.Event()

    def pause():
        paused.set()
        return not go_on.wait(20)

    monkeypatch.setattr(backup, "_PAGES_IN_A_STEP", 1)
    target = files.backups_folder(stage.database.file).with_name("copy.db")
    stop = SimpleNamespace(is_set=pause)
    copying = asyncio.create_task(asyncio.to_thread(backup.copy, stage.database, target, stop=stop))
    await eventually(paused.is_set)
    await meet(stage)
    assert not copying.done()
    go_on.set()
    await copying
    assert names_in(target) == ["Anna"]


def test_a_backup_that_is_told_to_stop_leaves_nothing(database, tmp_path):
    (stop := threading.Event()).set()
    with pytest.raises(Exception, match="interrupted"):
        backup.copy(database, tmp_path / "copy.db", stop=stop)
    assert not list(tmp_path.iterdir())
