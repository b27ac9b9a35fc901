from random import Random

from tgbot.delivery.budget import Budget


def test_two_calls_go_at_once_and_then_one_every_three_seconds():
    budget = Budget(20, burst=2, now=0)
    budget.spend(0, 0)
    assert (budget.free_at(leaving=0), budget.free_at(leaving=1)) == (0, 3)

    budget.spend(0, 0)

    assert (budget.free_at(leaving=0), budget.free_at(leaving=1)) == (3, 6)


def test_no_minute_holds_more_than_the_allowance_whenever_telegram_counts_a_call():
    rng, budget, now, counted = Random(0), Budget(20, burst=2, now=0), 0, []
    for _ in range(2000):
        started = max(now + rng.choice([0] * 30 + [10]), budget.free_at(leaving=0))
        now = started + rng.uniform(0, 1)
        counted.append(rng.uniform(started, now))
        budget.spend(started, now)

    assert min(later - first for first, later in zip(counted, counted[20:], strict=False)) > 60
