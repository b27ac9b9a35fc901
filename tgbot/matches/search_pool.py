"""Searches, each in another process, so that they cannot slow a press.

Computer players, hints and the day's puzzles share one process. Reviews have a second, which yields
the processor to everything else, so that a live game never waits behind one.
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
from core.puzzle.daily import daily_puzzle
from core.puzzle.puzzle import dump
from core.review.hands import Turn
from core.review.hindsight import wins_on_replay
from core.review.hints import Hint, explain
from core.review.judging import Judgement, judge_all
from core.state import State
from core.views import PlayerView

log = logging.getLogger(__name__)

T = TypeVar("T")

_LONGEST_QUEUE_FOR_HINTS = 3
_REVIEW_NICENESS = 15


class SearchPool:
    def __init__(self) -> None:
        self.live = Worker(niceness=0)
        self.background = Worker(_REVIEW_NICENESS)

    async def choose(self, level: Level, view: PlayerView) -> TurnMove:
        """Under load `hard` takes longer. It never plays worse, since its games may be rated."""
        if level is Level.HARD:
            return await self.live.run(partial(_decide, level, view))
        return _decide(level, view)

    async def hint(self, view: PlayerView) -> Hint:
        """A press must be answered promptly, so under load the hint is `medium`'s."""
        if self.live.queued < _LONGEST_QUEUE_FOR_HINTS:
            return await self.live.run(partial(_hint, Level.HARD, view))
        return _hint(Level.MEDIUM, view)

    async def puzzle(self, variant: str, day: int, secret: str) -> str:
        """Returns it in the form in which it is stored."""
        return await self.live.run(partial(_puzzle, variant, day, secret))

    async def judge(self, turns: Sequence[Turn]) -> list[Judgement]:
        return await self.background.run(partial(judge_all, turns))

    async def replays_won(self, start: State, seat: int) -> int:
        return await self.background.run(partial(wins_on_replay, start, seat))

    def close(self) -> None:
        self.live.close()
        self.background.close()


class Worker:
    """One process, started when it is first needed and again after it has died."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: Executor | None = None
        self.queued = 0
        """The searches that are running or waiting."""

    async def run(self, work: Callable[[], T]) -> T:
        """It is tried twice, since the process may have died while it was idle."""
        with suppress(BrokenExecutor):
            return await self._try(work)
        return await self._try(work)

    async def _try(self, work: Callable[[], T]) -> T:
        executor = self._executor = self._executor or self.start()
        self.queued += 1
        try:
            return await asyncio.wrap_future(executor.submit(work))
        except BrokenExecutor:
            if self._executor is executor:  # not one that another caller has started since
                log.warning("A search process died, and is started again")
                self.close()
            raise
        finally:
            self.queued -= 1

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


def _puzzle(variant: str, day: int, secret: str) -> str:
    return dump(daily_puzzle(variant, day, secret))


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
