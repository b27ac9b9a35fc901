import asyncio
import signal
from typing import Any, Self


class StopSignal:
    """Notes SIGTERM and Ctrl-C, also while no event loop runs, instead of dying of them."""

    def __init__(self) -> None:
        self.has_come = False
        self._waiter: tuple[asyncio.AbstractEventLoop, asyncio.Event] | None = None
        self._earlier_handlers: dict[int, Any] = {}

    def __enter__(self) -> Self:
        for each in (signal.SIGINT, signal.SIGTERM):
            self._earlier_handlers[each] = signal.signal(each, self._note)
        return self

    def __exit__(self, *_: object) -> None:
        for each, handler in self._earlier_handlers.items():
            # A second signal must not turn a clean exit into a kill.
            signal.signal(each, signal.SIG_IGN if self.has_come else handler)

    async def wait(self) -> None:
        come = asyncio.Event()
        self._waiter = asyncio.get_running_loop(), come
        try:
            if not self.has_come:
                await come.wait()
        finally:
            self._waiter = None

    def _note(self, *_: object) -> None:
        self.has_come = True
        if self._waiter:
            loop, come = self._waiter
            loop.call_soon_threadsafe(come.set)
