"""Stops the clocks of players whom no worker is serving."""

from collections.abc import Sequence
from datetime import timedelta

from ladder.roster import Badge, Worker
from ladder.shards import ALL, Shards
from tgbot.runtime.clock import Clock
from tgbot.runtime.outage import Outage
from tgbot.runtime.share import Share
from tgbot.runtime.timekeeper import Timekeeper

_NO_UPDATES = "the leader gets no updates"
_UNSERVED_CHATS = "some chats have no worker"


class Coverage:
    def __init__(self, timekeeper: Timekeeper, share: Share, clock: Clock) -> None:
        self._timekeeper = timekeeper
        self._share = share
        self._clock = clock
        self._served_at: dict[int, float] = {}
        """For each shard, and for the lead."""

    def note(self, workers: Sequence[Worker]) -> None:
        now, served = self._clock.seconds(), set[int]()
        for worker in workers:
            is_there = worker.answers or worker.id == self._share.worker
            at = now if is_there else now - worker.silent_seconds
            self._served_at |= dict.fromkeys(worker.locks, at)
            served |= worker.locks if is_there else set()
        timekeeper, since = self._timekeeper, self._served_at.get
        is_cut_off = Badge.CUT_OFF in served and not self._share.leads
        has_updates = Badge.LEADER in served and not is_cut_off
        self._set(
            timekeeper.at_tables, _NO_UPDATES, None if has_updates else since(Badge.LEADER, now)
        )
        gaps = (since(shard, now) for shard in ALL - served)
        self._set(timekeeper.anywhere, _UNSERVED_CHATS, min(gaps, default=None))

    def unserved(self, shards: Shards) -> timedelta | None:
        """None if we have never seen them served."""
        seen = [self._served_at[shard] for shard in shards if shard in self._served_at]
        return timedelta(seconds=self._clock.seconds() - min(seen)) if seen else None

    def _set(self, outage: Outage, cause: str, since: float | None) -> None:
        if since is not None:
            outage.begin(cause, since)
        elif outage.end(cause):
            self._timekeeper.ring()
