"""Owners hear of each trouble once, and of what to do about it."""

import shutil
import sqlite3
from types import SimpleNamespace

import pytest
from sqlalchemy.exc import OperationalError

from ladder.troubles import Cause, Trouble, TroubleOver
from tests import databases
from tests.harness import play
from tests.tgbot.owner.ownership import make_owner
from tgbot.sandbox.errors import too_many_requests

FAILED = Trouble(Cause.BACKUP, "Permission denied: <backups>")


@pytest.fixture
def disk(stage, monkeypatch):
    if stage.database.file is None:
        pytest.skip("PostgreSQL's disk is not the bot's")
    usage = SimpleNamespace(total=20 * 10**9, free=10 * 10**9)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    return usage


def alerts(stage, user):
    return [m.text for m in stage.seen(user, user.private) if m.text.startswith(("⚠️", "✅"))]


async def publish(stage, news):
    for app in stage.apps:
        app.services.events.publish(news)
    await stage.settle()


async def test_a_failed_backup_is_told_once_across_a_restart_and_again_if_it_returns(stage, owner):
    await publish(stage, TroubleOver(Cause.BACKUP))
    await publish(stage, FAILED)
    await stage.restart()
    await publish(stage, FAILED)
    await stage.advance(120)
    [told] = alerts(stage, owner)
    assert "Permission denied: <backups>\nCheck that" in told

    await publish(stage, TroubleOver(Cause.BACKUP))
    await publish(stage, FAILED)
    assert alerts(stage, owner) == [told, "✅ The backup works again.", told]


async def test_a_later_owner_hears_of_what_stands_and_nobody_else_does(stage, owner):
    [player] = stage.people(1)
    await stage.say(player, player.private, "/start")
    await publish(stage, FAILED)
    await stage.restart()
    later = await make_owner(stage)
    assert [len(alerts(stage, user)) for user in (owner, later, player)] == [1, 1, 0]


async def test_rows_that_are_damaged_together_make_one_alert(stage, owner):
    for _ in range(2):
        users = stage.people(2, started=True)
        await play.deal(stage, users, stage.group(users))
    databases.execute(stage.app.services.settings.database_url, "UPDATE matches SET snapshot = '{'")
    for _ in range(2):
        await stage.restart()
        await stage.advance(120)
    [told] = alerts(stage, owner)
    assert "matches" in told
    assert "makao doctor" in told
    assert all("cannot be read" in line for line in stage.errors.lines)
    stage.errors.lines.clear()


async def test_a_run_of_429s_is_told_once_and_a_few_are_not(stage, owner):
    [user] = stage.people(1, started=True)

    async def flood(times):
        stage.telegram.faults.fail_next(
            "sendMessage", error=too_many_requests(1), chat=user.private, times=times
        )
        await stage.say(user, user.private, "/help")
        await stage.advance(times * 2 + 5)

    await flood(3)
    assert alerts(stage, owner) == []
    await flood(10)
    await stage.restart()
    await flood(10)
    [told] = alerts(stage, owner)
    assert "429" in told

    await stage.advance(3700)
    await stage.advance(1)
    await flood(10)
    assert alerts(stage, owner) == [told, told]


async def test_a_disk_that_hovers_at_the_limit_is_told_of_once(stage, owner, disk):
    for megabytes in (900, 1100, 900):
        disk.free = megabytes * 10**6
        await stage.restart()
    [told] = alerts(stage, owner)
    assert "Free space: 900 MB" in told

    disk.free = 5000 * 10**6
    await stage.restart()
    assert alerts(stage, owner) == [told, "✅ The disk has enough room again."]


async def test_a_disk_that_refuses_every_write_is_told_of_all_the_same(stage, owner, disk):
    def refuse(*_):
        raise OperationalError("COMMIT", None, sqlite3.OperationalError("database or disk is full"))

    disk.free = 0
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stage.database, "write", refuse)
        for _ in range(3):
            await stage.advance(61)
    [told] = alerts(stage, owner)
    assert "Free space: 0 MB" in told
    stage.errors.lines.clear()

    disk.free = 10**6
    await stage.advance(61)
    await stage.advance(1)
    await stage.restart()
    assert alerts(stage, owner) == [told]
