import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from time import monotonic
from typing import Protocol

NOTICEABLE_SECONDS = 3.0
"""An outage of at least this length is given back to the players."""


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """The bot's only source of time. Tests put one of their own in its place."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    def seconds(self) -> float:
        """Monotonic time, for measuring waits."""
        return monotonic()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        woken = asyncio.Event()
        timer = self.call_later(seconds, woken.set)
        try:
            await woken.wait()
        finally:
            timer.cancel()
