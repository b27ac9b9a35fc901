"""Updates are handled side by side, but each user's in the order they came."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from sys import maxsize
from typing import Any

from telegram import Update
from telegram.ext import BaseUpdateProcessor

_MOST_PER_USER = 50


class InOrderPerUser(BaseUpdateProcessor):
    def __init__(self, turn_away: Callable[[Update], None]) -> None:
        super().__init__(max_concurrent_updates=maxsize)  # the intake bounds them
        self._turn_away = turn_away
        self._locks: dict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._waiting: Counter[int | None] = Counter()

    async def do_process_update(self, update: object, coroutine: Awaitable[Any]) -> None:
        assert isinstance(update, Update)
        assert isinstance(coroutine, Coroutine)
        # Anonymous admins of all groups share one user, so their chat tells them apart.
        who = (update.message and update.message.sender_chat) or update.effective_user
        sender = who.id if who else None
        self._waiting[sender] += 1
        try:
            if self._waiting[sender] > _MOST_PER_USER:
                self._turn_away(update)
                return
            async with self._locks[sender]:
                await coroutine
        finally:
            coroutine.close()
            self._waiting[sender] -= 1
            if not self._waiting[sender]:
                del self._waiting[sender], self._locks[sender]

    async def initialize(self) -> None:
        """The library requires this method, but there is nothing to set up."""

    async def shutdown(self) -> None:
        """The library requires this method, but there is nothing to close."""
