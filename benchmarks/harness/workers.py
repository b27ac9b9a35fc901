"""Bots as processes. Each is forked from one that has imported it, and so starts at once."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import Callable
from pathlib import Path

from ladder import roster
from ladder.storage.database import Database
from tgbot import cli

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["__main__", "psycopg", "tgbot.cli", "tgbot.process.serving"])


def _be_the_bot(settings: dict[str, str], log: Path) -> None:
    for name in [name for name in os.environ if name.upper().startswith("MAKAO_")]:
        del os.environ[name]
    os.environ.update({f"MAKAO_{name.upper()}": value for name, value in settings.items()})
    os.chdir(log.parent)
    with log.open("a") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    sys.argv = ["makao"]
    cli.main()


class Bot:
    def __init__(self, settings: dict[str, str], log: Path) -> None:
        self.settings = {"metrics_listen": "off"} | settings
        self.log = log

    async def start(self) -> None:
        self._process = _FORKS.Process(target=_be_the_bot, args=(self.settings, self.log))
        await asyncio.to_thread(self._process.start)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_running(self) -> bool:
        return self._process.is_alive()

    def entry(self, database: Database) -> roster.Worker | None:
        with database.read() as session:
            named = (w for w in roster.workers(session) if w.name.endswith(f":{self.pid}"))
            return next(named, None)

    async def ended(self, seconds: float = 30) -> int | None:
        await asyncio.to_thread(self._process.join, seconds)
        self._process.kill()
        await asyncio.to_thread(self._process.join)
        return self._process.exitcode

    async def kill(self) -> int | None:
        return await self.ended(0)

    async def stop(self) -> int | None:
        self._process.terminate()
        return await self.ended()


async def wait_for(condition: Callable[[], object], seconds: float, step: float = 0.1) -> bool:
    for _ in range(int(seconds / step)):
        if await asyncio.to_thread(condition):
            return True
        await asyncio.sleep(step)
    return False
