import secrets
import shutil
from contextlib import AsyncExitStack
from random import Random

import pytest

from ladder import migrations
from ladder.database import Database
from tests.harness.stage import Stage


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "makao.db"
    database = Database(f"sqlite:///{path}")
    migrations.upgrade(database)
    database.close()
    return path


@pytest.fixture
def database_url(migrated_file, tmp_path):
    """An empty database with the current schema."""
    return f"sqlite:///{shutil.copy(migrated_file, tmp_path)}"


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    yield database
    database.close()


@pytest.fixture
def same_deals(monkeypatch):
    """Every run of a test deals the same cards."""
    rng = Random(0)
    monkeypatch.setattr(secrets, "token_hex", lambda size: rng.randbytes(size).hex())


@pytest.fixture
async def make_stage(database_url, same_deals):
    async with AsyncExitStack() as stack:
        yield lambda **details: stack.enter_async_context(Stage(database_url, **details))


@pytest.fixture
async def stage(make_stage):
    return await make_stage()
