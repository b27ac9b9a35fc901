from contextlib import AsyncExitStack

import pytest

from tests import databases
from tests.harness.cluster import ClusterStage


@pytest.fixture
async def make_stage(database_url, same_deals, pictures_drawn_once):
    if not databases.POSTGRES_URL:
        pytest.skip("MAKAO_TEST_POSTGRES_URL is not set")
    async with AsyncExitStack() as stack:
        yield lambda **details: stack.enter_async_context(ClusterStage(database_url, **details))
