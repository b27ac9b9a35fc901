import asyncio
from concurrent.futures import Future

from core import player_view, read_record
from core.computer import Level
from core.moves import DRAW
from tgbot.matches.search_pool import SearchPool

POSITION = {"variant": "hungarian", "hands": ["9B KL KH", "8H 10H"], "pile": "8B", "stock": "9L"}


class BusyWorker:
    def __init__(self):
        self.searches = []

    def submit(self, *_):
        self.searches.append(Future())
        return self.searches[-1]


async def test_with_three_searches_waiting_hard_answers_at_once_like_medium(monkeypatch):
    search_pool, worker = SearchPool(), BusyWorker()
    monkeypatch.setattr(search_pool.live, "start", lambda: worker)
    view = player_view(read_record(POSITION).start, 0)
    waiting = [asyncio.create_task(search_pool.choose(Level.HARD, view)) for _ in range(3)]
    await asyncio.sleep(0)

    assert str(await search_pool.choose(Level.HARD, view)) == "play 9B"

    for search in worker.searches:
        search.set_result(DRAW)
    assert await asyncio.gather(*waiting) == [DRAW] * 3
