"""One worker's life in a cluster: each second it reads the roster, and rebalances its shards."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from time import monotonic

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from ladder import roster
from ladder.roster import Badge, Worker
from ladder.shards import Shards
from ladder.storage.database import Transaction
from ladder.storage.errors import reason
from tgbot.cluster.coverage import Coverage
from tgbot.cluster.duties import Duties
from tgbot.cluster.fair_share import Plan, plan_for
from tgbot.cluster.lease import Lease
from tgbot.cluster.relay import Relay
from tgbot.cluster.watchdog import end_stuck_sessions
from tgbot.routing.services import Services
from tgbot.runtime.outages import Cause, OutagesChanged

log = logging.getLogger(__name__)

_LEAVING_SECONDS = 5


@dataclass(frozen=True)
class RosterChanged:
    """Makes every worker read the roster now, and not at its next roll call."""


class Member:
    def __init__(self, services: Services, duties: Duties, relay: Relay, lease: Lease) -> None:
        self._services = services
        self._store = services.store
        self._share = services.share
        self._duties = duties
        self.relay = relay
        self._lease = lease
        self._coverage = Coverage(services.outages, services.share, services.clock)
        self.workers: list[Worker] = []
        self.trouble: str | None = None
        """Why this worker cannot go on, once it cannot."""
        self._loops: list[asyncio.Task[None]] = []
        self._rebalancing = asyncio.Lock()
        self._is_rebalance_due = self._has_cut_off_badge = False
        self._services.events.on(RosterChanged, lambda _: self._call_roll_soon())
        services.events.on(OutagesChanged, self._publish_contact)

    async def listen(self) -> None:
        await self.relay.open()
        self._loops.append(asyncio.create_task(self._or_leave_cluster(self.relay.run)))

    async def join(self) -> None:
        """The first to start takes all chats, and so it alone makes up for the downtime."""
        await self._store.write_unlocked(roster.join)
        async with self._rebalancing:
            self._loops.append(asyncio.create_task(self._call_roll_regularly()))
            self._loops.append(
                asyncio.create_task(self._or_leave_cluster(self._watch_for_frozen_workers))
            )
            await self._rebalance()
            await self._release([Badge.STARTING])

    async def leave(self, stop_receiving: Callable[[], Awaitable[None]]) -> None:
        """Any lock that is not released in time is freed when the database session ends."""
        leaving = asyncio.create_task(self._or_leave_cluster(lambda: self._leave(stop_receiving)))
        await asyncio.wait([leaving], timeout=_LEAVING_SECONDS)
        self._loops.append(leaving)

    async def _leave(self, stop_receiving: Callable[[], Awaitable[None]]) -> None:
        """The lead goes first, so that updates flow while the chats are handed over."""
        async with self._rebalancing:
            await stop_receiving()
            await self._store.read(roster.leave)
            badges = [Badge.LEADER] * self._share.leads + [Badge.CUT_OFF] * self._has_cut_off_badge
            self._share.leads = self._has_cut_off_badge = False
            await self._release(badges)
            await self._release_shards(self._share.shards)

    async def close(self) -> None:
        for task in self._loops:
            task.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)
        await self.relay.close()

    async def call_roll(self) -> None:
        if (
            await self._plan() != Plan() or self._is_cut_off_badge_stale
        ) and not self._is_rebalance_due:
            self._is_rebalance_due = True
            self._services.tasks.spawn(self._or_leave_cluster(self._rebalance_in_turn))

    def _call_roll_soon(self) -> None:
        self._services.tasks.spawn(self._or_leave_cluster(self.call_roll))

    async def _call_roll_regularly(self) -> None:
        while not self.trouble:
            await asyncio.sleep(roster.ROLL_CALL_SECONDS)  # real time, even under a test's clock
            self._call_roll_soon()

    async def _watch_for_frozen_workers(self) -> None:
        while True:
            await asyncio.sleep(roster.ROLL_CALL_SECONDS)
            if self._lease.is_overdue or not all(worker.answers for worker in self.workers):
                await end_stuck_sessions(self._services.settings.database_url)

    async def _or_leave_cluster(self, work: Callable[[], Awaitable[None]]) -> None:
        """If the work fails, this worker ends its lease, so that others can take its chats."""
        try:
            await work()
        except Exception as error:
            if not isinstance(error, OperationalError):
                log.exception("A worker's own business has failed")
            cause = reason(error)
            self.trouble = self.trouble or f"This worker has lost its place in the cluster: {cause}"
            self._lease.end()
            self._services.timekeeper.stop()

    async def _plan(self) -> Plan:
        def ask(session: Session) -> tuple[float, list[Worker]]:
            return monotonic(), roster.workers(session)

        asked_at, self.workers = await self._store.read(ask)
        self._lease.renew(asked_at)
        self._coverage.note(self.workers)
        return plan_for(self._share.worker, self.workers)

    @property
    def _is_cut_off_badge_stale(self) -> bool:
        is_cut_off = Cause.NO_UPDATES in self._services.outages
        return self._share.leads and self._has_cut_off_badge != is_cut_off

    def _publish_contact(self, _: OutagesChanged) -> None:
        if self._is_cut_off_badge_stale:
            self._call_roll_soon()

    async def _rebalance_in_turn(self) -> None:
        async with self._rebalancing:
            self._is_rebalance_due = False
            await self._rebalance()

    async def _rebalance(self) -> None:
        plan = await self._plan()
        if plan.surplus:
            await self._release_shards(plan.surplus)
        await self._take_over(plan)
        if self._is_cut_off_badge_stale:
            self._has_cut_off_badge = not self._has_cut_off_badge
            if self._has_cut_off_badge:
                await self._take([Badge.CUT_OFF])
            else:
                await self._release([Badge.CUT_OFF])

    async def _take_over(self, plan: Plan) -> None:
        unserved = self._coverage.unserved(plan.free)
        with_lead = plan.takes_lead and bool(await self._take([Badge.LEADER]))
        shards = await self._take(sorted(plan.free), plan.to_take) if plan.free else frozenset()
        if shards or with_lead:
            await self.relay.catch_up()  # or we would act on what the last owner has dealt with
            await self._duties.take_over(shards, with_lead=with_lead, unserved=unserved)
            log.info("Took over %s shards%s", len(shards), " and the lead" * with_lead)

    async def _release_shards(self, shards: Shards) -> None:
        await self._duties.release(shards)
        await self._release(shards)
        log.info("Handed over %s shards", len(shards))

    async def _take(self, locks: Iterable[int], most: int = 1) -> frozenset[int]:
        def take(tx: Transaction) -> frozenset[int]:
            if taken := roster.take(tx.session, locks, most):
                tx.changed(RosterChanged())
            return taken

        return await self._store.write_unlocked(take)

    async def _release(self, locks: Iterable[int]) -> None:
        def release(tx: Transaction) -> None:
            roster.release(tx.session, locks)
            tx.changed(RosterChanged())

        await self._store.write_unlocked(release)
