import time

import pytest

from tgbot.cli.run import start_server
from tgbot.runtime.settings import SetupError
from tgbot.sandbox import Server, Telegram


async def test_a_taken_port_gives_way_to_a_free_one_unless_it_was_asked_for(monkeypatch):
    telegram = Telegram(time.time)
    async with Server(telegram) as first:
        monkeypatch.setitem(start_server.__globals__, "_SANDBOX_PORT", first.port)
        second = await start_server(telegram, None)
        await second.stop()
        assert second.port not in (0, first.port)
        with pytest.raises(SetupError, match=f"Port {first.port} cannot be used"):
            await start_server(telegram, first.port)
