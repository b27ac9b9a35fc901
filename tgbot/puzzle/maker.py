"""Today's puzzles. Each is made when it is first asked for, and then stored."""

import asyncio

from ladder.puzzles import daily
from ladder.puzzles.daily import PuzzleInfo
from tgbot.matches.search_pool import SearchPool
from tgbot.runtime.clock import Clock
from tgbot.runtime.store import Store


class Maker:
    def __init__(self, store: Store, clock: Clock, search_pool: SearchPool) -> None:
        self._store = store
        self._clock = clock
        self._search_pool = search_pool
        self._one_at_a_time = asyncio.Lock()

    async def today(self, variant: str) -> PuzzleInfo:
        store, day = self._store, daily.day_of(self._clock.now())
        if stored := await store.read(daily.find, day, variant):
            return stored
        async with self._one_at_a_time:
            if stored := await store.read(daily.find, day, variant):
                return stored
            secret = await store.write(daily.secret)
            content = await self._search_pool.puzzle(variant, day.toordinal(), secret)
            return await store.write(daily.keep, day, variant, content)
