import time

import pytest
from typer.testing import CliRunner

from tgbot.cli import app
from tgbot.cli.run import start_server
from tgbot.runtime.settings import SetupError
from tgbot.sandbox import Server, Telegram, demo_world


async def test_a_taken_port_gives_way_to_a_free_one_unless_it_was_asked_for(monkeypatch):
    telegram = Telegram(time.time)
    async with Server(telegram) as first:
        monkeypatch.setitem(start_server.__globals__, "_SANDBOX_PORT", first.port)
        second = await start_server(telegram, None)
        await second.stop()
        assert second.port not in (0, first.port)
        with pytest.raises(SetupError, match=f"Port {first.port} cannot be used"):
            await start_server(telegram, first.port)


@pytest.mark.parametrize(
    ("flags", "setting", "is_counted"),
    [
        ([], "auto", True),
        (["--ephemeral", "free"], "free", False),
        (["--ephemeral", "off", "--no-registered"], "off", True),
    ],
)
def test_one_flag_sets_both_the_bot_and_the_platform(
    flags, setting, is_counted, monkeypatch, tmp_path
):
    worlds, started = [], []

    def world(**details):
        worlds.append(demo_world(**details))
        return worlds[-1]

    async def serve(settings, *_):
        started.append((settings.ephemeral, worlds[-1].quirks.ephemeral_counted))
        return True

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tgbot.sandbox.demo_world", world)
    monkeypatch.setattr("tgbot.process.serving.serve", serve)
    monkeypatch.setattr("tgbot.process.logs.set_up_logging", lambda *_: None)
    assert CliRunner().invoke(app, ["sandbox", "--port", "0", *flags]).exit_code == 0
    assert started == [(setting, is_counted)]
    assert (worlds[0].main_web_app is None) == ("--no-registered" in flags)
