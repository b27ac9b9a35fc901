"""Today's puzzles. One is made in a process of its own, so that no press waits for the search."""

import asyncio
import json
import sys

from ladder.puzzles import daily
from ladder.puzzles.daily import PuzzleInfo
from tgbot.runtime.clock import Clock
from tgbot.runtime.store import Store

_PATIENCE_SECONDS = 60


class Maker:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._one_at_a_time = asyncio.Lock()

    async def today(self, variant: str) -> PuzzleInfo:
        store, day = self._store, daily.day_of(self._clock.now())
        if stored := await store.read(daily.find, day, variant):
            return stored
        async with self._one_at_a_time:
            if stored := await store.read(daily.find, day, variant):
                return stored
            content = await generate(variant, day.toordinal(), await store.write(daily.secret))
            return await store.write(daily.keep, day, variant, content)


async def generate(variant: str, day: int, secret: str) -> str:
    """The secret goes by a pipe, as anyone on the machine can read a command line."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tgbot.puzzle", stdin=pipe, stdout=pipe, start_new_session=True
    )
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            content, _ = await process.communicate(json.dumps([variant, day, secret]).encode())
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        raise RuntimeError(f"the search for a puzzle ended with status {process.returncode}")
    return content.decode()
