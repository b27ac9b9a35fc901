import pytest

from tests.tgbot.owner.ownership import make_owner


@pytest.fixture
async def owner(stage):
    return await make_owner(stage)
