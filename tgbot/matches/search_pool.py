"""Searches, each in another process, so that they cannot slow a press.

Computer players and hints share one process. Reviews have a second, which yields the processor to
everything else, so that a live game never waits behind one or plays worse for it.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random
from typing import TypeVar

from core.computer import Level, choose_move
from core.moves import TurnMove
from core.review.hands import Turn
from core.review.hints import Hint, explain
from core.review.judging import Judgement, judge_all
from core.views import PlayerView

log = logging.getLogger(__name__)

T = TypeVar("T")

_MOST_SEARCHES = 3
REVIEW_NICENESS = 15


class SearchPool:
    def __init__(self) -> None:
        self.live = Worker(niceness=0)
        self.background = Worker(REVIEW_NICENESS)
        self._searches = 0

    async def choose(self, level: Level, view: PlayerView) -> TurnMove:
        """With too many searches waiting, `hard` plays like `medium`."""
        return await self._search(_decide, view) if level is Level.HARD else _decide(level, view)

    async def hint(self, view: PlayerView) -> Hint:
        return await self._search(_hint, view)

    async def judge(self, turns: Sequence[Turn]) -> list[Judgement]:
        with suppress(BrokenExecutor):  # it may have died while it was idle
            return await self.background.run(partial(judge_all, turns))
        return await self.background.run(partial(judge_all, turns))

    def close(self) -> None:
        self.live.close()
        self.background.close()

    async def _search(self, search: Callable[[Level, PlayerView], T], view: PlayerView) -> T:
        if self._searches < _MOST_SEARCHES and view.on_turn:
            self._searches += 1
            try:
                with suppress(BrokenExecutor):
                    return await self.live.run(partial(search, Level.HARD, view))
            finally:
                self._searches -= 1
        return search(Level.MEDIUM, view)


class Worker:
    """One process, started when it is first needed and again after it has died."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: Executor | None = None

    async def run(self, work: Callable[[], T]) -> T:
        executor = self._executor = self._executor or self.start()
        try:
            return await asyncio.wrap_future(executor.submit(work))
        except BrokenExecutor:
            if self._executor is executor:  # not one that another caller has started since
                log.warning("A search process died; it is started again when it is next needed")
                self.close()
            raise

    def start(self) -> Executor:
        fresh = multiprocessing.get_context("spawn")  # a fork would copy our threads' locks
        return ProcessPoolExecutor(1, fresh, _prepare_worker, (self._niceness,))

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None


def _decide(level: Level, view: PlayerView) -> TurnMove:
    move = choose_move(level, view, Random())
    assert isinstance(move, TurnMove)
    return move


def _hint(level: Level, view: PlayerView) -> Hint:
    return explain(view, _decide(level, view), Random())


def _prepare_worker(niceness: int) -> None:
    """Leave Ctrl-C to the bot, and do not outlive a bot that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
