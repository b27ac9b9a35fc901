"""Forces the order of transactions that race."""

import asyncio
from functools import partial


class HeldWrites:
    """Stops these transactions at the store's door, each past all the checks that come before."""

    def __init__(self, stage, monkeypatch, *works):
        self._stage, self._held, self._arrivals = stage, [], asyncio.Semaphore(0)
        self._works = works
        self.stores = []
        """Of each that is held."""
        for store in (app.services.store for app in stage.apps):
            for door in ("write", "write_match"):
                monkeypatch.setattr(store, door, partial(self._hold, store, getattr(store, door)))

    async def arrival(self):
        await asyncio.wait_for(self._arrivals.acquire(), 30)

    def let_go(self, number):
        """By its number in the order of arrival. Returns the event of its being done."""
        self._works = ()
        may_go, is_done = self._held[number]
        may_go.set()
        return is_done

    async def let_through(self, *order):
        for number in order:
            await self.let_go(number).wait()
        await self._stage.settle()

    async def _hold(self, store, write, work, /, *args, **kwargs):
        may_go, is_done = asyncio.Event(), asyncio.Event()
        if work in self._works:
            self._held.append((may_go, is_done))
            self.stores.append(store)
            self._arrivals.release()
            await may_go.wait()
        try:
            return await write(work, *args, **kwargs)
        finally:
            is_done.set()
