from concurrent.futures import ThreadPoolExecutor

import pytest

from tgbot.matches.search_pool import Worker


@pytest.fixture(autouse=True)
def _searches_on_a_thread(monkeypatch):
    """A process of low priority would get no time on a machine that is busy with tests."""
    monkeypatch.setattr(Worker, "start", lambda _: ThreadPoolExecutor(1))
