from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from core.review import judging
from tgbot.matches.search_pool import Worker

_judge_once = cache(judging.judge)


@pytest.fixture(autouse=True)
def _searches_on_a_thread(monkeypatch):
    """A process of low priority would get no time on a machine that is busy with tests."""
    monkeypatch.setattr(Worker, "start", lambda _: ThreadPoolExecutor(1))


@pytest.fixture(autouse=True)
def _turns_judged_once(monkeypatch):
    """Most tests review the same game."""
    monkeypatch.setattr(judging, "judge", _judge_once)
