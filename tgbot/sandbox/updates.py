"""Updates on their way to the bot."""

import asyncio
from bisect import insort
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice

from tgbot.sandbox.errors import ApiError, conflict
from tgbot.sandbox.model import Json

PRESS_LIFETIME = 150
UPDATE_LIFETIME = 24 * 3600
ONLY_ON_REQUEST = ("chat_member", "message_reaction", "message_reaction_count")


@dataclass(eq=False)
class _Entry:
    id: int
    update: Json
    expires_at: float
    # A repeat is handed out once even though the bot has confirmed its id.
    owed: bool = False


class Updates:
    def __init__(self, now: Callable[[], float], first_id: int) -> None:
        self.allowed: list[str] = []
        self._now = now
        self._ids = count(first_id)
        self._queue: deque[_Entry] = deque()
        self._poller: asyncio.Future[ApiError | None] | None = None
        self._empty = asyncio.Event()
        self._empty.set()

    @property
    def pending(self) -> int:
        """Updates not yet confirmed. At 0 a poller has queued them all and come back for more."""
        return len(self._queue)

    async def drained(self) -> None:
        while self._queue:
            await self._empty.wait()

    def wants(self, kind: str) -> bool:
        return kind in self.allowed if self.allowed else kind not in ONLY_ON_REQUEST

    def offer(self, kind: str, payload: Json) -> Json:
        """Number an update, and queue it if the bot asked for its kind."""
        update = {"update_id": next(self._ids), kind: payload}
        if self.wants(kind):
            self._add(update, owed=False)
        return update

    def push(self, fields: Json) -> Json:
        """Queue anything at all under the next update id."""
        update = {**fields, "update_id": next(self._ids)}
        self._add(update, owed=False)
        return update

    def repeat(self, update: Json) -> None:
        """Deliver an earlier update again, under the same id."""
        self._add(update, owed=True)

    def confirm(self, offset: int) -> None:
        passed = []
        while self._queue and self._queue[0].id < offset:
            passed.append(self._queue.popleft())
        self._queue.extendleft(entry for entry in reversed(passed) if entry.owed)
        self._note_if_empty()

    def keep_last(self, number: int) -> None:
        while len(self._queue) > number:
            self._queue.popleft()
        self._note_if_empty()

    async def fetch(self, limit: int, seconds: float) -> list[Json]:
        """Wait for updates. As on Telegram, the newer of two pollers wins."""
        self.interrupt(
            conflict(
                "terminated by other getUpdates request; "
                "make sure that only one bot instance is running"
            )
        )
        batch = self._batch(limit)
        if batch or seconds <= 0:
            return batch
        poller = self._poller = asyncio.get_running_loop().create_future()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                if error := await poller:
                    raise error
        return self._batch(limit)

    async def oldest(self, is_ready: Callable[[Json], bool]) -> Json:
        """Wait for an update to post to a webhook. It stays queued until it is discarded."""
        while not (update := next(filter(is_ready, self._batch(self.pending)), None)):
            self._poller = asyncio.get_running_loop().create_future()
            await self._poller
        return update

    def discard(self, update: Json) -> None:
        for entry in self._queue:
            if entry.update is update:
                self._queue.remove(entry)
                break
        self._note_if_empty()

    def interrupt(self, error: ApiError | None = None) -> None:
        """End the waiting poll, with an error or with whatever there is."""
        if self._poller and not self._poller.done():
            self._poller.set_result(error)

    def _add(self, update: Json, *, owed: bool) -> None:
        lifetime = PRESS_LIFETIME if "callback_query" in update else UPDATE_LIFETIME
        entry = _Entry(update["update_id"], update, self._now() + lifetime, owed)
        if owed:
            insort(self._queue, entry, key=lambda queued: queued.id)
        else:
            self._queue.append(entry)
        self._empty.clear()
        self.interrupt()

    def _batch(self, limit: int) -> list[Json]:
        now = self._now()
        if any(entry.expires_at < now for entry in islice(self._queue, limit)):
            self._queue = deque(entry for entry in self._queue if entry.expires_at >= now)
            self._note_if_empty()
        batch = list(islice(self._queue, limit))
        for entry in batch:
            entry.owed = False
        return [entry.update for entry in batch]

    def _note_if_empty(self) -> None:
        if not self._queue:
            self._empty.set()
