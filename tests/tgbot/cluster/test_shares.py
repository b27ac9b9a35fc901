from dataclasses import replace

import pytest

from ladder import shards
from ladder.roster import Badge, Worker
from tgbot.cluster.fair_share import Plan, plan_for


def worker(number, held=(), silent_seconds=0):
    return Worker(number, "", frozenset([Badge.MEMBER, *held]), silent_seconds)


def settled(workers):
    for _ in range(3):
        for index, each in enumerate(workers):
            plan = plan_for(each.id, workers)
            taken = {*sorted(plan.free)[: plan.to_take], *[Badge.LEADER] * plan.takes_lead}
            workers[index] = replace(each, locks=each.locks - plan.surplus | taken)
    assert all(plan_for(each.id, workers) == Plan() for each in workers)
    return workers


@pytest.mark.parametrize("count", [1, 2, 3, 7, 64, 70])
def test_any_number_of_workers_end_up_with_even_shares_and_one_leader(count):
    workers = settled([worker(0, shards.ALL), *map(worker, range(1, count))])

    sizes = [len(each.shards) for each in workers]
    assert (sum(sizes), max(sizes) - min(sizes) <= 1) == (shards.COUNT, True)
    assert sum(each.has(Badge.LEADER) for each in workers) == 1


def test_nothing_is_handed_to_a_worker_that_has_fallen_silent():
    workers = [worker(1, [*shards.ALL, Badge.LEADER]), worker(2, silent_seconds=4)]
    assert plan_for(1, workers) == Plan()


def test_a_worker_that_is_leaving_takes_nothing():
    assert plan_for(1, [Worker(1, "", frozenset([5]), 0), worker(2)]) == Plan()
