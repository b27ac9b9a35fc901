"""A worker calls Telegram only while no other can have taken its chats."""

import asyncio
from math import inf
from time import monotonic

from ladder.roster import SILENCE_IN_TRANSACTION_SECONDS

# The lease expires before PostgreSQL would end a silent worker's session and free its locks.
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
        """Extend the lease from the `monotonic` time at which an answered query was sent."""
        self._until = asked_at + _SECONDS
        self._renewed.set()

    def end(self) -> None:
        self._has_ended = True

    async def wait(self) -> None:
        """Wait until the lease is valid. If it has ended, that lasts until the process exits."""
        while self._has_ended or self.is_overdue:
            self._renewed.clear()
            await self._renewed.wait()
