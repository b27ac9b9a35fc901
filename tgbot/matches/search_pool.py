"""Computer players' decisions. The search runs in another process, so it cannot slow a press."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random

from core.computer import Level, choose_move
from core.moves import TurnMove
from core.views import PlayerView

log = logging.getLogger(__name__)

_MOST_SEARCHES = 3


class SearchPool:
    def __init__(self) -> None:
        self._worker: ProcessPoolExecutor | None = None
        self._searches = 0

    async def choose(self, level: Level, view: PlayerView) -> TurnMove:
        """With too many searches waiting, `hard` plays like `medium`."""
        if level is Level.HARD and self._searches < _MOST_SEARCHES and view.on_turn:
            self._searches += 1
            try:
                return await asyncio.wrap_future(self._start().submit(_decide, level, view))
            except BrokenExecutor:
                log.warning("The search process died; it is started again for the next move")
                self.close()
            finally:
                self._searches -= 1
        return _decide(Level.MEDIUM if level is Level.HARD else level, view)

    def close(self) -> None:
        if self._worker:
            self._worker.shutdown(wait=False, cancel_futures=True)
            self._worker = None

    def _start(self) -> ProcessPoolExecutor:
        if self._worker is None:
            fresh = multiprocessing.get_context("spawn")  # a fork would copy our threads' locks
            self._worker = ProcessPoolExecutor(1, fresh, initializer=_prepare_worker)
        return self._worker


def _decide(level: Level, view: PlayerView) -> TurnMove:
    move = choose_move(level, view, Random())
    assert isinstance(move, TurnMove)
    return move


def _prepare_worker() -> None:
    """Leave Ctrl-C to the bot, and do not outlive a bot that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
