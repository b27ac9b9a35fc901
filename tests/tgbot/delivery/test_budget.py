from itertools import pairwise
from random import Random

import pytest

from tgbot.delivery.budget import Budget


def as_fast_as_allowed(budget, count, now=0):
    times = []
    for _ in range(count):
        now = max(now, budget.free_at())
        budget.spend(now)
        times.append(now)
    return times


def shortest_span_of(calls, times):
    return min(later - first for first, later in zip(times, times[calls - 1 :], strict=False))


def test_a_quiet_group_gets_three_calls_at_once_and_then_never_waits_four_seconds():
    times = as_fast_as_allowed(Budget(20), 201)

    assert times[:3] == [0, 0, 0]
    assert max(later - first for first, later in pairwise(times)) < 4
    assert times[-1] == pytest.approx(600, abs=2)


@pytest.mark.parametrize("rate", [20, 60])
def test_no_window_is_overdrawn_whenever_telegram_counts_a_call_and_across_restarts(rate):
    rng, budget, now, counted, restarts = Random(0), Budget(rate), 0, [], 0
    for _ in range(3000):
        if rng.random() < 0.03:
            budget, restarts = Budget(rate, unknown_until=now), restarts + 1
        started = max(now + rng.choice([0] * 30 + [10, 70]), budget.free_at())
        now = started + rng.choice([0, rng.random()])
        counted.append(rng.uniform(started, now))
        budget.spend(now)

    assert restarts > 50
    assert shortest_span_of(rate + 1, counted) > 60
    assert shortest_span_of(6, counted) > 5
