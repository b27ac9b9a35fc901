"""Keeps the figures of `ladder.activity` up to date, without holding moves up."""

from math import inf

from ladder import activity
from ladder.activity import Figures
from tgbot.routing.services import Services
from tgbot.runtime.timekeeper import Tick

_COUNT_SECONDS = 60
_PAUSE_SECONDS = 0.2
_BATCHES_FOR_A_READER = 4


class Census:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._due_at = -inf
        services.events.on(Tick, self._count_if_due)

    async def catch_up(self, most_batches: int = _BATCHES_FOR_A_READER) -> bool:
        """False if results are left, as they are for a while after a long history's upgrade."""
        for _ in range(most_batches):
            if not await self._store.read_when_idle(activity.is_behind):
                return True
            await self._store.write_when_idle(activity.count_batch)
        return not await self._store.read_when_idle(activity.is_behind)

    async def totals(self) -> Figures | None:
        """None while they would be too low."""
        return await self._store.read(activity.totals) if await self.catch_up() else None

    def _count_if_due(self, _: Tick) -> None:
        if self._services.clock.seconds() >= self._due_at:
            self._count_on()

    def _count_on(self) -> None:
        self._due_at = self._services.clock.seconds() + _COUNT_SECONDS
        if self._services.share.leads:
            self._services.tasks.spawn(self._count())

    async def _count(self) -> None:
        if not await self.catch_up(most_batches=1):
            self._services.clock.call_later(_PAUSE_SECONDS, self._count_on)
