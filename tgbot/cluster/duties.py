"""What a process does when it takes chats over, and when it releases them."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from ladder import due, outages, spending
from ladder.outages import Outage, TimeGivenBack
from ladder.shards import Shards
from ladder.spending import Spending
from tgbot.delivery.intake import Intake
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll, ShardsGained, ShardsLost

# Releasing chats waits this long twice: for updates in hand, and for calls under way.
_DRAIN_SECONDS = 0.5


class Duties:
    def __init__(self, services: Services, intake: Intake, receive: Callable[[], object]) -> None:
        self._services = services
        self._intake = intake
        self._receive = receive
        services.events.on(TimeGivenBack, self._redraw_soon)
        services.events.on(Spending, self._store_spending)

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
        # A bot that is cut off may skip a minute's heartbeats, and still make calls.
        if shards and beat and lost < spending.KEPT_FOR:
            spent = await services.store.write_unlocked(partial(spending.take_over, shards=shards))
            services.outbox.journal.inherit(shards, spent)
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

    async def release(self, shards: Shards) -> None:
        """Stop serving these chats, and store all that their next worker needs."""
        services = self._services
        await self._intake.close(shards, _DRAIN_SECONDS)
        services.share.shards -= shards
        services.outbox.share_broadcasts(services.share.shards)
        await services.outbox.release(shards, _DRAIN_SECONDS)
        services.events.publish(ShardsLost(shards))
        await services.store.flush()

    def _store_spending(self, spent: Spending) -> None:
        self._services.store.write_unlocked_later(spending.note, spent)

    def _redraw_soon(self, _: TimeGivenBack) -> None:
        if self._services.share.shards:
            self._services.tasks.spawn(self._services.events.publish_and_wait(RedrawAll()))
