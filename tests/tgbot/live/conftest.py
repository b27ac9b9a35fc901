from contextlib import AsyncExitStack
from functools import partial

import pytest

from tests.harness import live, play
from tests.harness.game import Game
from tests.harness.table_page import TablePage
from tests.harness.table_socket import TableSocket

HANDS = ("9B OB KL 7B", "9H 10B KH 7H", "9A 10A KA AA")
STOCK = "8L 9L 10L OL AL UL 8H 10H OH AH"


@pytest.fixture
async def live_stage(make_stage):
    return await make_stage(live=True)


@pytest.fixture
def deal(live_stage):
    """A game in a group. Anna is to play a 🔔 or an VIII, unless told otherwise."""

    async def make(hands=HANDS, pile="8B", stock=STOCK, *, variant="", options=None):
        users = live_stage.people(len(hands))
        group = live_stage.group(users)
        await play.deal(live_stage, users, group, variant, options=options)
        match_id = await play.arrange(live_stage, users[0], list(hands), pile, stock)
        return Game(live_stage, users, group, match_id)

    return make


@pytest.fixture
async def open_socket(live_stage):
    async with AsyncExitStack() as stack:
        yield partial(TableSocket.open, stack, live_stage)


@pytest.fixture
async def open_table(live_stage):
    tables = []
    async with live.chromium() as browser:

        async def open_one(user, match_id, **options):
            tables.append(await TablePage.open(browser, live_stage, user, match_id, **options))
            return tables[-1]

        yield open_one
    assert not [problem for table in tables for problem in table.problems]
