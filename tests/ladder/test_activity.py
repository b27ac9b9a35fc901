from collections import defaultdict
from random import Random

import pytest

from ladder import activity
from ladder.activity import Figures, Period
from ladder.matches.models import Kind


@pytest.mark.parametrize("batch", [1, 7, 250])
def test_batches_of_any_size_add_up_to_a_plain_count(league, monkeypatch, batch):
    monkeypatch.setattr(activity, "RESULTS_IN_A_BATCH", batch)
    rng, people, games = Random(1), league.people(7), defaultdict(list)
    for _ in range(30):
        league.wait(hours=rng.choice([1, 5, 40]))
        pair, kind = rng.sample(people, 2), rng.choice([Kind.GROUP, Kind.RANKED])
        league.game(*pair, kind=kind)
        for period in Period:
            games[period, period.start(league.now.date())].append((pair, kind))
        if rng.random() < 0.2:
            league.write(activity.count_batch)
    while league.read(activity.is_behind):
        league.write(activity.count_batch)

    def expected(period, start):
        played = games[period, start]
        players = {player for pair, _ in played for player in pair}
        in_group = any(kind is Kind.GROUP for _, kind in played)
        return Figures(start, len(players), in_group, len(played))

    for period in (Period.DAY, Period.WEEK):
        counted = league.read(activity.recent, period, 40, league.now)
        assert counted == [expected(period, each.start) for each in counted]
        assert sum(each.games for each in counted) == 30
    totals = league.read(activity.totals)
    assert (totals.players, totals.groups, totals.games) == (7, 1, 30)
