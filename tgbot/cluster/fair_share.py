"""What a worker should take or give up. Each works it out alone, from the same list."""

from collections.abc import Sequence
from dataclasses import dataclass

from ladder.roster import Badge, Worker
from ladder.shards import ALL, COUNT, Shards


@dataclass(frozen=True)
class Plan:
    surplus: Shards = frozenset()
    free: Shards = frozenset()
    to_take: int = 0
    """How many of the free shards to take."""
    takes_lead: bool = False


def plan_for(own_id: int, workers: Sequence[Worker]) -> Plan:
    """The plan is empty if this worker has nothing to change."""
    members = [w.id for w in workers if w.has(Badge.MEMBER) and (w.answers or w.id == own_id)]
    if own_id not in members:
        return Plan()
    each, left_over = divmod(COUNT, len(members))
    quota = each + (members.index(own_id) < left_over)
    ours = sorted(shard for w in workers if w.id == own_id for shard in w.shards)
    free = ALL.difference(*(worker.shards for worker in workers))
    to_take = max(0, min(quota - len(ours), len(free)))
    return Plan(
        surplus=frozenset(ours[quota:]),
        free=free if to_take else frozenset(),
        to_take=to_take,
        takes_lead=not any(worker.has(Badge.LEADER) for worker in workers),
    )
