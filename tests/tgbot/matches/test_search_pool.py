import asyncio
from concurrent.futures import BrokenExecutor, Future

import pytest

from core import player_view, read_record
from core.computer import Level
from core.moves import DRAW
from tgbot.matches.search_pool import SearchPool

POSITION = {"variant": "hungarian", "hands": ["9B KL KH", "8H 10H"], "pile": "8B", "stock": "9L"}
VIEW = player_view(read_record(POSITION).start, 0)


class BusyWorker:
    def __init__(self):
        self.searches = []

    def submit(self, *_):
        self.searches.append(Future())
        return self.searches[-1]

    def shutdown(self, **_):
        pass


@pytest.fixture
def worker():
    return BusyWorker()


@pytest.fixture
def search_pool(worker, monkeypatch):
    search_pool = SearchPool()
    monkeypatch.setattr(search_pool.live, "start", lambda: worker)
    return search_pool


async def test_under_load_hard_waits_for_its_search_and_a_hint_does_not(search_pool, worker):
    waiting = [asyncio.create_task(search_pool.choose(Level.HARD, VIEW)) for _ in range(10)]
    await asyncio.sleep(0)

    assert str((await search_pool.hint(VIEW)).move) == "play 9B"

    for search in worker.searches:
        search.set_result(DRAW)
    assert await asyncio.gather(*waiting) == [DRAW] * 10


async def test_a_search_whose_process_died_is_made_again(search_pool, worker):
    move = asyncio.create_task(search_pool.choose(Level.HARD, VIEW))
    await asyncio.sleep(0)

    worker.searches[0].set_exception(BrokenExecutor())
    await asyncio.sleep(0.01)
    worker.searches[1].set_result(DRAW)

    assert await move == DRAW
