"""Notes, as outages, the time in which chats have no worker or the leader gets no updates."""

from collections.abc import Sequence
from datetime import timedelta

from ladder.roster import Badge, Worker
from ladder.shards import ALL, Shards
from tgbot.runtime.clock import Clock
from tgbot.runtime.outages import Cause, Outages
from tgbot.runtime.share import Share


class Coverage:
    def __init__(self, outages: Outages, share: Share, clock: Clock) -> None:
        self._outages = outages
        self._share = share
        self._clock = clock
        self._served_at: dict[int, float] = {}
        """When each shard, and the lead, was last seen to have a worker."""

    def note(self, workers: Sequence[Worker]) -> None:
        now, served = self._clock.seconds(), set[int]()
        for worker in workers:
            is_there = worker.answers or worker.id == self._share.worker
            at = now if is_there else now - worker.silent_seconds
            self._served_at |= dict.fromkeys(worker.locks, at)
            served |= worker.locks if is_there else set()
        outages, since = self._outages, self._served_at.get
        if Badge.LEADER in served and (self._share.leads or Badge.CUT_OFF not in served):
            outages.end(Cause.LEADER_HAS_NO_UPDATES)
        else:
            outages.begin(Cause.LEADER_HAS_NO_UPDATES, since(Badge.LEADER, now))
        if gap := ALL - served:
            outages.begin(Cause.UNSERVED_CHATS, min(since(shard, now) for shard in gap), gap)
        else:
            outages.end(Cause.UNSERVED_CHATS)

    def unserved(self, shards: Shards) -> timedelta | None:
        """For how long these have had no worker; None if we have never seen them served."""
        seen = [self._served_at[shard] for shard in shards if shard in self._served_at]
        return timedelta(seconds=self._clock.seconds() - min(seen)) if seen else None
