import asyncio
import time

import pytest
from typer.testing import CliRunner

from ladder import findings, troubles
from ladder.storage import files, lock
from tests import databases
from tests.harness.clock import START
from tgbot.app import make_bot
from tgbot.cli import app
from tgbot.runtime.settings import Settings
from tgbot.sandbox import Server, Telegram


@pytest.fixture
async def server():
    telegram = Telegram(time.time)
    async with Server(telegram) as server:
        server.telegram = telegram
        yield server


@pytest.fixture
def doctor(server, database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def run(*arguments, **settings):
        own = {"token": server.telegram.token, "api_url": server.url, "database_url": database_url}
        env = {f"MAKAO_{name.upper()}": value for name, value in (own | settings).items()}
        return await asyncio.to_thread(CliRunner().invoke, app, ["doctor", *arguments], env=env)

    return run


def failures(result):
    assert result.exit_code == (1 if "FAIL" in result.output else 0)
    return "\n".join(line for line in result.output.splitlines() if line.startswith("FAIL"))


async def test_beside_a_running_bot_all_is_well_and_it_only_reads(doctor, server, database):
    with lock.hold(database):
        result = await doctor()
    assert not failures(result)
    assert "A bot runs on it" in result.output
    assert "@makao_sandbox_bot" in result.output
    assert [call.method for call in server.telegram.calls] == ["getMe", "getWebhookInfo"]


async def test_it_says_how_to_turn_inline_mode_on(doctor, server, database):
    assert "/setinline" in (await doctor()).output
    server.telegram.inline_mode = True
    assert "Inline mode is on" in (await doctor()).output


async def test_it_visits_the_live_table_of_a_running_bot(doctor, server, database):
    with lock.hold(database):
        assert "not with the table" in failures(await doctor(public_url=server.url))


@databases.sqlite_only
async def test_it_says_how_the_backups_are_doing(doctor, database):
    assert "ok   There is no backup yet" in (await doctor()).output
    assert "MAKAO_BACKUPS is off" in (await doctor(backups="off")).output
    (folder := files.backups_folder(database.file)).mkdir()
    (folder / "daily-20200102-030405.db").touch()
    assert "ok   The last backup is from 2020-01-02 at 03:04 UTC" in (await doctor()).output
    with lock.hold(database):
        assert "overdue" in failures(await doctor())
    with database.write(lambda: START) as tx:
        troubles.note(tx, troubles.Trouble(troubles.Cause.BACKUP, "No room"))
    assert "failed. No room" in failures(await doctor())


async def test_it_says_what_auto_has_found(doctor, database):
    assert "is auto: no trial has been made yet" in (await doctor()).output
    with database.write(lambda: START) as tx:
        findings.keep(tx, findings.COUNTED)

    found = "ephemeral calls were found to count on 2027-03-01 at 18:00 UTC"
    assert f"is auto, and {found}" in (await doctor()).output
    assert f"is free, but {found}" in (await doctor(ephemeral="free")).output


async def test_it_neither_creates_nor_upgrades_a_database(doctor, database_url, tmp_path):
    assert "no database yet" in (await doctor(database_url="sqlite:///new.db")).output
    assert not list(tmp_path.iterdir())
    databases.execute(database_url, "UPDATE alembic_version SET version_num = '0001'")
    assert "The next start upgrades it" in (await doctor()).output
    assert databases.execute(database_url, "SELECT * FROM alembic_version") == [("0001",)]


async def test_it_tells_of_every_fault_in_one_run(doctor, database_url):
    databases.execute(database_url, "UPDATE alembic_version SET version_num = '9999'")
    result = await doctor(token="1:hunter2")
    assert "newer release" in failures(result)
    assert "MAKAO_TOKEN is wrong" in failures(result)
    assert "hunter2" not in result.output


@databases.postgresql_only
async def test_a_database_that_cannot_hold_every_name_is_a_fault(doctor):
    with databases.in_latin1() as url:
        assert "is in LATIN1" in failures(await doctor(database_url=url))


@databases.postgresql_only
async def test_a_user_who_may_not_create_the_tables_is_a_fault(doctor):
    with databases.throwaway() as url:
        databases.execute(url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        as_a_reader = f"{url}?options=-c%20role%3Dpg_read_all_data"
        assert "may not create tables" in failures(await doctor(database_url=as_a_reader))


async def test_a_webhook_that_is_not_ours_is_a_conflict_and_stays_set(doctor, server):
    hook = f"{server.url}/hunter2"
    settings = Settings(_env_file=None, token=server.telegram.token, api_url=server.url)
    async with make_bot(settings) as bot:
        await bot.set_webhook(hook)
        result = await doctor()
        assert "A webhook that is not MAKAO_WEBHOOK_URL" in failures(result)
        assert "hunter2" not in result.output
        assert not failures(await doctor(webhook_url=hook, webhook_secret="s"))
        assert (await bot.get_webhook_info()).url == hook


async def test_the_trial_does_not_take_updates_from_a_running_bot(doctor, server, database):
    with lock.hold(database):
        assert "stop the bot first" in failures(await doctor("--chat", "-100"))
    assert "getUpdates" not in [call.method for call in server.telegram.calls]


async def test_a_group_that_the_bot_is_not_in_is_told(doctor):
    assert "Chat not found" in failures(await doctor("--chat", "-100"))


async def test_an_address_with_a_wrong_path_is_not_blamed_on_the_token(doctor, server):
    result = await doctor(api_url=f"{server.url}/bot")
    assert "MAKAO_API_URL does not answer: HTTP 404, which is not from a Bot" in failures(result)
