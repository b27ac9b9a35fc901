"""Taking chats over and handing them on, whoever had them before."""

from collections.abc import Callable
from datetime import timedelta

from ladder import due
from ladder.shards import Shards
from tgbot.delivery.intake import Intake
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services

# A minute's calls, and the while for which a bot that is cut off notes no heartbeat.
_TELEGRAM_REMEMBERS = timedelta(minutes=2)
# Twice this is how long a handover may keep a press waiting.
_PATIENCE_SECONDS = 0.5


class Duties:
    def __init__(
        self, services: Services, routes: Routes, intake: Intake, receive: Callable[[], object]
    ) -> None:
        self._services = services
        self._routes = routes
        self._intake = intake
        self._receive = receive

    async def take_over(
        self, shards: Shards, *, with_lead: bool, unserved: timedelta | None = None
    ) -> None:
        """Without `unserved`, these chats have waited since the last heartbeat."""
        services = self._services
        if with_lead:
            self._receive()
        await services.live.load(shards)
        beat = await services.store.read(due.last_beat)
        silence = services.clock.now() - beat if beat else timedelta(0)
        lost = silence if unserved is None else unserved
        if beat and lost < _TELEGRAM_REMEMBERS:
            services.outbox.follow_another_process(shards)
        services.outbox.share_broadcasts(services.share.shards | shards)
        await services.timekeeper.take_over(shards, lost, silence if with_lead else None)
        if shards:
            for load in services.share.on_gain:
                await load(shards)
            for call_again in [] if with_lead else services.share.on_gain_without_lead:
                await call_again(shards)
            await self._intake.open(shards)  # before the redrawing, since players are waiting
            for redraw in self._routes.on_start:
                await redraw()

    async def hand_over(self, shards: Shards) -> None:
        """Afterwards, all that the next worker needs is stored."""
        services = self._services
        await self._intake.close(shards, _PATIENCE_SECONDS)
        services.share.shards -= shards
        services.outbox.share_broadcasts(services.share.shards)
        await services.outbox.let_go(shards, _PATIENCE_SECONDS)
        for let_go in services.share.on_loss:
            let_go(shards)
        await services.store.flush()
