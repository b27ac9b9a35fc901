"""A worker calls Telegram only while no other can have taken its chats."""

import asyncio
from math import inf
from time import monotonic

from ladder.roster import SILENCE_IN_TRANSACTION_SECONDS

# The server ends no session sooner than this after it has answered.
_SECONDS = SILENCE_IN_TRANSACTION_SECONDS - 1


class Lease:
    def __init__(self) -> None:
        self._until = inf  # it has no chats before its first roll call
        self._has_ended = False
        self._renewed = asyncio.Event()

    @property
    def is_overdue(self) -> bool:
        return monotonic() > self._until

    def renew(self, asked_at: float) -> None:
        """The server has answered a question that was put at that `monotonic` time."""
        self._until = asked_at + _SECONDS
        self._renewed.set()

    def end(self) -> None:
        self._has_ended = True

    async def wait(self) -> None:
        """For ever, if the chats are lost: the process is about to exit."""
        while self._has_ended or self.is_overdue:
            self._renewed.clear()
            await self._renewed.wait()
