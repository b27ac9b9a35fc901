"""Taking chats over and handing them on, whoever had them before."""

from collections.abc import Callable
from datetime import timedelta

from ladder import due, outages
from ladder.outages import Outage, TimeGivenBack
from ladder.shards import Shards
from tgbot.delivery.intake import Intake
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll, ShardsGained, ShardsLost

# A minute's calls, and the while for which a bot that is cut off notes no heartbeat.
_TELEGRAM_REMEMBERS = timedelta(minutes=2)
# Twice this is how long a handover may keep a press waiting.
_PATIENCE_SECONDS = 0.5


class Duties:
    def __init__(self, services: Services, intake: Intake, receive: Callable[[], object]) -> None:
        self._services = services
        self._intake = intake
        self._receive = receive
        services.events.on(TimeGivenBack, self._redraw_soon)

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
            services.outbox.assume_recent_calls(shards)
        services.outbox.share_broadcasts(services.share.shards | shards)
        if beat:  # before these chats and the lead are ours, so that nothing falls due first
            outage = Outage(lost, shards)
            await services.store.write(outages.make_up_for, outage, leads=with_lead)
        services.share.shards |= shards
        services.share.leads |= with_lead
        if shards:
            await services.events.publish_and_wait(ShardsGained(shards))
            await self._intake.open(shards)  # before the redrawing, since players are waiting
            await services.events.publish_and_wait(RedrawAll())
        services.timekeeper.ring()

    async def hand_over(self, shards: Shards) -> None:
        """Afterwards, all that the next worker needs is stored."""
        services = self._services
        await self._intake.close(shards, _PATIENCE_SECONDS)
        services.share.shards -= shards
        services.outbox.share_broadcasts(services.share.shards)
        await services.outbox.release(shards, _PATIENCE_SECONDS)
        services.events.publish(ShardsLost(shards))
        await services.store.flush()

    def _redraw_soon(self, _: TimeGivenBack) -> None:
        if self._services.share.shards:
            self._services.tasks.spawn(self._services.events.publish_and_wait(RedrawAll()))
