"""A group's spent allowance outlives its process."""

from random import Random

import pytest

from ladder.shards import ALL
from ladder.spending import KEPT_FOR, Spending
from tests import databases
from tests.harness import play
from tests.harness.clock import ManualClock
from tgbot.delivery.budget import RUSH_SECONDS, Budget
from tgbot.delivery.journal import Journal
from tgbot.runtime.events import Events

GROUP = -100


class Owners:
    """One after another they call a group as the outbox does, and share only what they store."""

    def __init__(self):
        self.clock, self.events, self.stored, self.times = ManualClock(), Events(), [], []
        self.events.on(Spending, self.stored.append)
        self._begin(Journal(self.events, self.clock))

    def _begin(self, journal):
        self.journal, self.budget = journal, Budget(20)
        self.rushes_until = journal.rushes_until(GROUP)
        journal.add_unstored(Budget(20), GROUP, public_only=False)
        journal.charge(self.budget, GROUP, public_only=False)

    def pass_on(self, *, gracefully):
        if gracefully:
            self.journal.note_release(ALL)
        self.clock.skip(0.01)
        now, journal = self.clock.timestamp(), Journal(self.events, self.clock)
        self.stored[:] = [each for each in self.stored if each.at > now - KEPT_FOR.total_seconds()]
        self.stored.append(Spending(now, taken=sorted(ALL)))
        journal.inherit(ALL, self.stored)
        self._begin(journal)

    def rush(self):
        self.rushes_until = self.clock.seconds() + RUSH_SECONDS
        self.journal.note_rush(GROUP)

    def call(self):
        """Returns how long it had to wait."""
        asked, rushed = self.clock.seconds(), self.budget.free_at(is_rushed=True)
        at = max(asked, rushed if max(asked, rushed) < self.rushes_until else self.budget.free_at())
        self.clock.skip(at - asked + 0.01)
        self.journal.before_call(GROUP)
        self.budget.spend(self.clock.seconds())
        self.journal.note_call(GROUP, is_public=True, is_counted=True)
        self.times.append(self.clock.seconds())
        return at - asked


@pytest.mark.parametrize("seed", range(5))
def test_no_window_is_overdrawn_whenever_the_group_changes_hands(seed):
    rng, owners = Random(seed), Owners()
    for _ in range(2000):
        owners.clock.skip(rng.choice([0] * 30 + [1, 3, 10, 50]))
        if rng.random() < 0.03:
            owners.rush()
        while rng.random() < 0.06:
            owners.pass_on(gracefully=rng.random() < 0.3)
        owners.call()

    for calls, seconds in ((20, 60), (5, 5)):
        spans = zip(owners.times, owners.times[calls:], strict=False)
        assert min(later - first for first, later in spans) > seconds


@pytest.mark.parametrize(("gracefully", "at_once"), [(True, 3), (False, 1)])
def test_the_new_owner_of_a_quiet_group_calls_it_at_once(gracefully, at_once):
    owners = Owners()
    owners.pass_on(gracefully=gracefully)

    assert [owners.call() == 0 for _ in range(4)].count(True) == at_once


@pytest.mark.parametrize("after", [0, 8, 20])
async def test_a_restart_soon_after_a_deal_causes_no_429(make_stage, after):
    stage = await make_stage(paced=True)
    users = stage.people(6)
    group = stage.group(users)
    await play.deal(stage, users, group, "hungarian")
    await stage.advance(after)

    await stage.restart()
    for user in users * 4:
        stage.telegram.say(user, group, "/rules")
        await stage.advance(2.5)

    assert stage.telegram.floods_caused == 0


async def test_stored_calls_name_no_person_and_are_dropped_after_two_minutes(stage, database_url):
    users = stage.people(2)
    early, late = stage.group(users), stage.group(users)
    await play.deal(stage, users, early, "hungarian")
    await play.play_out(stage, users, early)
    await stage.advance(120)
    await stage.restart()
    await stage.advance(121)
    await play.deal(stage, users, late, "hungarian")

    stored = str(databases.execute(database_url, "SELECT entry FROM spending"))
    assert f"[{late.id}," in stored
    assert not any(f"[{chat.id}," in stored for chat in (early, *users))
