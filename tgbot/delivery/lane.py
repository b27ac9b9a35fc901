"""One chat's queue in the outbox, and the order in which its jobs are served."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

from tgbot.delivery.budget import Budget
from tgbot.delivery.jobs import Job, Priority
from tgbot.runtime.clock import Timer

_OVERDUE_SECONDS = 20
_LIVE_TURN_SECONDS = 3.6
# A board that names a player whose hand is out of date would have them tap in vain. So each kind of
# board lets one kind of hand go first, if it is still drawn within so many seconds of the move.
_YIELDS_FOR_SECONDS = {
    (Priority.TURN, Priority.PROMPT): 3.9,
    (Priority.LIVE_TURN, Priority.REFRESH): _LIVE_TURN_SECONDS,
}


@dataclass(eq=False)
class Lane:
    """Its calls go out one at a time, so that an overdrawn chat gets only one 429."""

    chat_id: int
    everything: Budget
    apart: dict[int | None, Budget] = field(default_factory=dict)
    """Where ephemeral calls are free, each viewer has a budget, and so have public messages."""
    waiting: dict[Job, float] = field(default_factory=dict)
    """Each job, and since when it has waited."""
    when_caught_up: list[tuple[float, Callable[[], object]]] = field(default_factory=list)
    """Each is called once the messages that were waiting at that time have gone."""
    draining: asyncio.Task[object] | None = None
    is_closed: bool = False
    timer: Timer | None = None
    paused_until: float = -inf
    rushes_until: float = -inf
    admitted_until: float = -inf
    """The turnstile has let it make one broadcast, if it does so by then."""
    overdue_served_at: float = -inf
    throttled_at: float = -inf
    wanted_at: float = -inf
    """When the last job was queued, apart from trials."""

    def close(self) -> None:
        self.is_closed = True
        if self.timer:
            self.timer.cancel()

    def overdue(self, now: float) -> Job | None:
        """Now and then the oldest public message goes first, so that play cannot starve it."""
        public = (job for job in self.waiting if job.to.viewer_id is None)
        oldest = min(public, key=self.waiting.__getitem__, default=None)
        if oldest and now - max(self.waiting[oldest], self.overdue_served_at) >= _OVERDUE_SECONDS:
            return oldest if self.chat_id < 0 else None
        return None

    def in_order(self, overdue: Job | None, public_budget: Callable[[], Budget]) -> list[Job]:
        """The overdue job comes first, and the others by priority and then by age."""
        first, *rest = sorted(
            self.waiting, key=lambda job: (job is not overdue, job.priority, self.waiting[job])
        )
        seconds = _YIELDS_FOR_SECONDS.get((first.priority, rest[0].priority)) if rest else None
        if seconds and public_budget().free_at(after=1) <= self.waiting[first] + seconds:
            return [rest[0], first, *rest[1:]]
        return [first, *rest]

    def held_until(self, job: Job, budget: Budget) -> float:
        """A job may choose to wait for longer than its budget demands."""
        if job.priority is not Priority.LIVE_TURN:
            return -inf
        return min(budget.free_at(is_spare=True), self.waiting[job] + _LIVE_TURN_SECONDS)

    def report_caught_up(self) -> None:
        if self.when_caught_up:
            awaited = (
                since
                for job, since in self.waiting.items()
                if job.to.viewer_id is None and job.priority <= Priority.MESSAGE
            )
            oldest = min(awaited, default=inf)
            while self.when_caught_up and self.when_caught_up[0][0] < oldest:
                self.when_caught_up.pop(0)[1]()
