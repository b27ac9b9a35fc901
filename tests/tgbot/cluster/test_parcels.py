"""What a transaction tells the other workers."""

import json
from dataclasses import is_dataclass
from datetime import UTC, datetime, timedelta
from random import Random
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.rules import Rules, make_rules
from ladder import shards
from ladder.endings import MatchEnded
from ladder.matches.views import MatchChanged, MatchUpdate
from ladder.notices import Notice
from ladder.ranked.views import Demand
from ladder.storage.database import Transaction
from ladder.tournaments.notify import TournamentChanged
from tests.harness import play
from tests.harness.clock import START
from tests.harness.stage import Stage
from tests.tgbot.ranked.test_queueing import resign, start_duel
from tgbot.cluster.parcels import pack, unpack

_GIVEN = {
    Rules: st.sampled_from([make_rules("polish"), make_rules("hungarian", {"play_on": True})]),
    Demand: st.just(Demand({("polish", 2): 3})),
    dict[str, Any]: st.just({"round": 1, "names": ["Ő"]}),
    datetime: st.datetimes(timezones=st.just(UTC)),
    timedelta: st.integers(0, 10**6).map(lambda seconds: timedelta(seconds=seconds)),
    float: st.floats(0, 10**6),
}


@pytest.fixture
async def alone(database_url, same_deals, pictures_drawn_once):
    async with Stage(database_url) as stage:
        yield stage


def values_of(kind):
    """Any value that its annotations allow."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _GIVEN:
        return _GIVEN[kind]
    if is_dataclass(kind) or hasattr(kind, "_fields"):
        return st.builds(kind, **{n: values_of(t) for n, t in get_type_hints(kind).items()})
    if origin is list:
        return st.lists(values_of(parts[0]), max_size=2)
    if origin is tuple and parts[-1] is not ...:
        return st.tuples(*map(values_of, parts))
    if origin is UnionType:
        return st.one_of(*map(values_of, parts))
    if origin is tuple and parts[-1] is ...:
        return st.lists(values_of(parts[0]), min_size=1, max_size=2).map(tuple)
    return st.from_type(kind)


async def test_whatever_a_screen_watches_arrives_as_it_was(alone):
    stored = {k for k in alone.app.services.events.kinds if k.__module__.startswith("ladder.")}
    kinds = stored - {MatchUpdate, MatchEnded}
    assert len(kinds) >= 12

    @settings(max_examples=10, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.tuples(*map(values_of, kinds)))
    def survives(changes):
        text = pack(Transaction(None, START, changes=list(changes)), frozenset(), kinds)
        assert tuple(unpack(text, shards.ALL, kinds)) == changes

    survives()


async def test_a_match_travels_by_its_id(alone):
    store, sent = alone.app.services.store, []
    kinds = [*store.events.kinds, MatchChanged]
    users = alone.people(2)
    await start_duel(alone, *users)
    store.before_commit = lambda tx: sent.append(pack(tx, frozenset(), kinds))

    await resign(alone, users[0])

    arrived = {
        type(each) for text in filter(None, sent) for each in unpack(text, shards.ALL, kinds)
    }
    assert arrived >= {MatchChanged}
    assert not arrived & {MatchUpdate, MatchEnded}


async def test_a_move_at_a_table_of_ones_own_chats_tells_nobody(alone):
    users = alone.people(2)
    group = alone.group(users)
    await play.deal(alone, users, group)
    store, sent = alone.app.services.store, []
    ours = frozenset([shards.shard_of(group.id)])
    store.before_commit = lambda tx: sent.append(pack(tx, ours, store.events.kinds))

    await play.tap_once(alone, users, group, Random(0))

    assert sent
    assert not any(sent)


async def test_a_change_longer_than_one_notification_arrives_whole(stage):
    first, second = (app.services for app in stage.apps)
    chat_id = next(n for n in range(1, 9) if second.share.has(n))
    heard, notice = [], Notice(1, "long", {"text": "ő ő " * 9000}, chat_id, None, "en")
    second.events._listeners[Notice] = [heard.append]

    await stage.write(lambda tx: tx.changed(notice))

    assert first.share.leads
    assert heard == [notice]


def test_a_kind_that_only_a_newer_release_knows_is_passed_over():
    text = json.dumps([["Novelty", None, {}], ["TournamentChanged", [3], {"id": 7, "loud": True}]])
    assert list(unpack(text, shards.ALL, [TournamentChanged])) == [TournamentChanged(7, loud=True)]
