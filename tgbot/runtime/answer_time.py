"""Prompts whose deadline is on a screen, and so is moved as soon as they have arrived late."""

from collections.abc import Callable, Hashable
from datetime import timedelta

from ladder.due import Deadlines
from ladder.storage.database import Transaction
from tgbot.runtime.clock import Clock
from tgbot.runtime.prompts import DueRow, Prompts
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

_WORTH_GIVING_BACK_SECONDS = 1

GiveBack = Callable[[Transaction, int, timedelta], object]
"""Gets a row's id, and how long the last message that asks for its answer took to arrive."""


class AnswerTime:
    def __init__(
        self,
        deadlines: Deadlines,
        give_back: GiveBack,
        prompts: Prompts,
        store: Store,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._deadlines = deadlines
        self._give_back = give_back
        self._prompts = prompts
        self._store = store
        self._clock = clock
        self._tasks = tasks
        self._on_their_way: dict[Hashable, tuple[int, float]] = {}
        """For each message its row's id, and when it was queued."""
        self._left: dict[int, int] = {}

    def sent(self, row_id: int, message: Hashable) -> None:
        """The row does not fall due before that message has arrived."""
        if message in self._on_their_way:
            if self._on_their_way[message][0] == row_id:
                return
            self.arrived(message)
        self._on_their_way[message] = row_id, self._clock.seconds()
        self._left[row_id] = self._left.get(row_id, 0) + 1
        self._prompts.sent((self._deadlines, row_id), self)

    def delay_of(self, message: Hashable) -> timedelta:
        """By how much its deadline is later than stored, if it arrives now."""
        now = self._clock.seconds()
        seconds = now - self._on_their_way.get(message, (0, now))[1]
        return timedelta(seconds=seconds if seconds >= _WORTH_GIVING_BACK_SECONDS else 0)

    def arrived(self, message: Hashable) -> None:
        """Also when it is refused for good, or needed no more."""
        if message not in self._on_their_way:
            return
        waited = self.delay_of(message)
        row_id, _ = self._on_their_way.pop(message)
        self._left[row_id] -= 1
        if self._left[row_id]:
            return
        del self._left[row_id]
        if waited:
            self._tasks.spawn(self._store_and_release(row_id, waited))
        else:
            self._release((self._deadlines, row_id))

    async def _store_and_release(self, row_id: int, waited: timedelta) -> None:
        try:
            await self._store.write(self._give_back, row_id, waited)
        finally:
            self._release((self._deadlines, row_id))

    def _release(self, row: DueRow) -> None:
        if row[1] not in self._left:
            self._prompts.arrived(row, self)
            self._prompts.take_arrival(row)
