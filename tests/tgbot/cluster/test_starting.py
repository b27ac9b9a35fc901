"""Who may start beside whom, and what an operator is shown."""

import asyncio
from contextlib import closing

import aiohttp
import pytest
from alembic import command

from ladder import migrations
from ladder.storage import lock
from ladder.storage.database import Database
from tests import databases
from tests.harness.process import Makao, eventually
from tgbot.doctor.checkup import check_up
from tgbot.process.monitoring import Monitor
from tgbot.process.storage import own_database
from tgbot.runtime.settings import Settings, SetupError, load_settings


def starting(url, cluster):
    return own_database(Settings(_env_file=None, database_url=url, cluster=cluster))


def test_a_cluster_on_sqlite_is_refused():
    with pytest.raises(SetupError, match="MAKAO_CLUSTER is wrong: a cluster needs PostgreSQL"):
        load_settings(_env_file=None, cluster=" ON ")


@databases.postgresql_only
@pytest.mark.parametrize(("first", "second"), [("on", "off"), ("off", "on")])
def test_the_two_modes_do_not_mix(database_url, first, second):
    with (
        starting(database_url, first),
        pytest.raises(SetupError, match="only if all of them have MAKAO_CLUSTER=on"),
        starting(database_url, second),
    ):
        pass


@databases.postgresql_only
async def test_a_worker_starts_while_the_doctor_asks_whether_a_bot_runs(database_url, database):
    waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
    waiting += " AND wait_event = 'advisory'"
    with starting(database_url, "on"), closing(Database(database_url, worker="new")) as new:
        new.engine.connect().close()
        asking = asyncio.create_task(asyncio.to_thread(lock.is_taken, database))
        await eventually(lambda: asking.done() or databases.execute(database_url, waiting))
        lock.hold_as_worker(new, lambda: True, pytest.fail)
        assert await asking


@databases.postgresql_only
async def test_the_doctor_knows_a_worker_that_is_still_starting(database_url):
    settings, found = (
        Settings(_env_file=None, database_url=database_url, cluster=True, token=None),
        [],
    )
    with own_database(settings):
        await check_up(settings, found.append)

    assert "The first worker is still starting." in [each.text for each in found]
    assert not any("MAKAO_CLUSTER" in each.text for each in found)


@pytest.mark.database
@databases.postgresql_only
def test_the_schema_is_upgraded_only_when_no_other_worker_runs():
    with databases.throwaway() as url:
        with closing(Database(url, worker="old")) as old:
            with old.migrating() as connection:
                command.upgrade(migrations.config(connection), "0004")
            lock.hold_as_worker(old, lambda: True, pytest.fail)
            with pytest.raises(SetupError, match="Stop all of them first"), starting(url, "on"):
                pass
            assert migrations.revisions(old).stored == "0004"
        with starting(url, "on") as (database, _), starting(url, "on"):
            assert migrations.revisions(database).is_current


async def test_health_metrics_and_the_doctor_show_who_owns_what(make_stage, tmp_path):
    stage = await make_stage(metrics_listen="0")
    settings = stage.app.services.settings
    async with Monitor(stage.apps[1]) as monitor:
        async with aiohttp.request("GET", f"{monitor.url}/health") as response:
            status, workers = response.status, (await response.json())["workers"]
        async with aiohttp.request("GET", f"{monitor.url}/metrics") as response:
            metrics = (await response.text()).splitlines()
    own = {"token": stage.telegram.token, "api_url": settings.api_url, "cluster": "on"}
    doctor = await Makao(tmp_path, "doctor", database_url=settings.database_url, **own).run()

    assert status == 200
    assert [(w["name"], w["is_this"], w["leads"], w["shards"]) for w in workers] == [
        ("worker 1", False, True, [*range(32)]),
        ("worker 2", True, False, [*range(32, 64)]),
    ]
    assert {"makao_shards 32.0", "makao_leader 0.0", "makao_workers 2.0"} <= {*metrics}
    assert "Worker “worker 1” has 32 of 64 shards, and leads." in doctor.output
    assert doctor.exit_code == 0
