"""While deals are stopped: tells the owners when the bot is quiet, and after a restart."""

from ladder import deal_stop, maintenance
from ladder.endings import MatchEnded
from ladder.maintenance import DealsStopped
from tgbot.delivery.jobs import Priority
from tgbot.owner import screens
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.timekeeper import Tick
from tgbot.wording.maintenance import STOPPED

_LOOK_SECONDS = 4


class DealWatch:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._listed = services.settings.owners
        self._has_started = self._is_waiting = False
        self._looked_at = 0.0

    def register(self, routes: Routes) -> None:
        routes.refusals({deal_stop.Refusal.DEALS_STOPPED: STOPPED})
        routes.notice(maintenance.STOPPED, screens.stopped, Priority.MESSAGE)
        routes.notice(maintenance.QUIET, screens.quiet, Priority.MESSAGE)
        routes.notice(maintenance.STILL_STOPPED, screens.still_stopped, Priority.MESSAGE)
        events = self._services.events
        events.on(DealsStopped, lambda _: self._begin_to_wait())
        events.on(MatchEnded, lambda _: self._look_soon())
        events.on(Tick, self._on_tick)

    def _on_tick(self, _: Tick) -> None:
        """A game can also cease to count without an ending: it may turn out to be damaged."""
        if not self._has_started:
            self._has_started = True
            self._services.tasks.spawn(self._after_start())
        elif self._services.clock.seconds() - self._looked_at >= _LOOK_SECONDS:
            self._look_soon()

    async def _after_start(self) -> None:
        if await self._store.read(deal_stop.current):
            await self._store.write(maintenance.remind_after_restart, self._listed)
            self._begin_to_wait()

    def _begin_to_wait(self) -> None:
        self._is_waiting = True
        self._look_soon()

    def _look_soon(self) -> None:
        if self._is_waiting:
            self._looked_at = self._services.clock.seconds()
            self._services.tasks.spawn(self._look())

    async def _look(self) -> None:
        damaged = list(self._store.unreadable)
        self._is_waiting = await self._store.write(maintenance.tell_if_quiet, self._listed, damaged)
