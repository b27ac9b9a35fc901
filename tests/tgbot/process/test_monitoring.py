import socket

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests import databases
from tests.harness.play import deal, match_of, tap_once
from tgbot.process import monitoring
from tgbot.process.monitoring import Monitor
from tgbot.runtime.settings import DEFAULT_METRICS_LISTEN, Endpoint, SetupError


async def health(monitor):
    async with aiohttp.request("GET", f"{monitor.url}/health") as response:
        return response.status, await response.json()


async def samples(monitor):
    async with aiohttp.request("GET", f"{monitor.url}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    return [sample for family in families for sample in family.samples]


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


async def test_the_metrics_follow_a_game_and_name_nobody(make_stage):
    stage = await make_stage(metrics_listen="0")
    async with Monitor(stage.app) as monitor:
        assert monitor.url.startswith("http://127.0.0.1:")
        users = stage.people(2)
        group = stage.group(users)
        await deal(stage, users, group)
        dealt = match_of(stage, users[0]).turn
        await stage.advance(21)  # the nudge falls due
        stage.telegram.faults.flood(group, 30)
        await tap_once(stage, users, group)
        found = await samples(monitor)
    value = {sample.name: sample.value for sample in found}
    assert value["makao_tables"] == value["makao_telegram_up"] == 1
    assert value["makao_moves_total"] == match_of(stage, users[0]).turn - dealt > 0
    assert value["makao_press_seconds_count"] == len(stage.telegram.presses)
    assert value["makao_timer_lateness_seconds_count"] == 1  # the nudge
    assert value["makao_flood_waits_total"] == 1
    assert value["makao_outbox_depth"] >= 2
    assert {label for sample in found for label in sample.labels} == {"le"}


async def test_health_says_what_is_wrong(make_stage, database_url):
    stage = await make_stage(metrics_listen="0")
    async with Monitor(stage.app) as monitor:
        assert await health(monitor) == (200, {"database": True, "telegram": True})
        stage.telegram.faults.outage = True
        await stage.until_cut_off()
        assert await health(monitor) == (503, {"database": True, "telegram": False})
        databases.execute(database_url, "DROP TABLE heartbeat")
        assert await health(monitor) == (503, {"database": False, "telegram": False})


async def test_a_busy_default_port_costs_only_a_warning(stage, busy_port, monkeypatch, caplog):
    default = DEFAULT_METRICS_LISTEN._replace(port=busy_port)
    assert default == Endpoint("127.0.0.1", busy_port)
    monkeypatch.setattr(monitoring, "DEFAULT_METRICS_LISTEN", default)
    async with Monitor(stage.app) as monitor:
        monitor.announce()
    assert "Running without health and metrics" in caplog.text


async def test_a_busy_port_that_the_operator_chose_stops_the_start(make_stage, busy_port):
    stage = await make_stage(metrics_listen=str(busy_port))
    with pytest.raises(SetupError, match=r"MAKAO_METRICS_LISTEN .* in use"):
        await Monitor(stage.app).__aenter__()
