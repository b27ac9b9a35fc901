import secrets
from contextlib import AsyncExitStack
from functools import cache
from random import Random
from unittest.mock import AsyncMock

import pytest

from ladder.storage.database import Database
from tests import databases, query_plans
from tests.harness.cluster import ClusterStage
from tests.harness.stage import Stage
from tests.ladder.ratings.league import League
from tgbot.general.basics import Basics
from tgbot.process.garbage import collect_garbage_rarely
from tgbot.wording import situation


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "database_url" in item.fixturenames:
            item.add_marker("database")


def pytest_collection_finish():
    collect_garbage_rarely()  # or each full collection would walk through every module


@pytest.fixture(scope="session")
def template_url():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ladder.storage.database.create_engine", databases.engine_maker())
        with databases.migrated() as url:
            yield url


@pytest.fixture
def database_url(template_url):
    """An empty database with the current schema."""
    with databases.throwaway(template_url) as url, query_plans.none_reads_all_history():
        yield url


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    yield database
    database.close()


@pytest.fixture
def league(database, same_deals):
    return League(database)


@pytest.fixture
def same_deals(monkeypatch):
    """Every run of a test deals the same cards."""
    rng = Random(0)
    monkeypatch.setattr(secrets, "token_hex", lambda size: rng.randbytes(size).hex())


@pytest.fixture(scope="session")
def pictures_drawn_once():
    """Each test has a new database, and so would draw the same cards again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(situation, "draw_board", cache(situation.draw_board))
        yield


@pytest.fixture
async def make_stage(database_url, same_deals, pictures_drawn_once, request, monkeypatch):
    if not request.node.get_closest_marker("menus"):
        monkeypatch.setattr(Basics, "_set_menus", AsyncMock())
    async with AsyncExitStack() as stack:
        kind = ClusterStage if databases.IS_CLUSTER else Stage
        yield lambda **details: stack.enter_async_context(kind(database_url, **details))


@pytest.fixture
async def stage(make_stage):
    return await make_stage()
