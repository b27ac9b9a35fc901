"""Prompts whose deadline is on a screen, and so is moved as soon as they have arrived late."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from ladder.due import Deadlines
from ladder.shards import Shards
from ladder.storage.database import Transaction
from tgbot.runtime.clock import Clock
from tgbot.runtime.prompts import Prompts
from tgbot.runtime.share import Share
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

_WORTH_GIVING_BACK_SECONDS = 1

GiveBack = Callable[[Transaction, int, timedelta], object]
"""Gets a row's id, and how long the last message that asks for its answer took to arrive."""


@dataclass(frozen=True)
class Hold:
    """Tells the leader whether a row has to wait for messages in another worker's chats."""

    deadlines: str
    row_id: int
    worker: int
    is_on: bool


class _Message(NamedTuple):
    row_id: int
    chat_id: int | None
    at: float
    """When it was queued."""


class AnswerTime:
    def __init__(
        self,
        deadlines: Deadlines,
        give_back: GiveBack,
        prompts: Prompts,
        store: Store,
        share: Share,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._deadlines = deadlines
        self._give_back = give_back
        self._prompts = prompts
        self._store = store
        self._share = share
        self._clock = clock
        self._tasks = tasks
        self._on_their_way: dict[Hashable, _Message] = {}
        self._left: dict[int, int] = {}
        self._held_by_others: set[tuple[int, int]] = set()
        """A row's id and a worker's."""
        store.watch(Hold, self._note_hold)
        share.on_loss.append(self._let_go)
        share.on_roll_call.append(self._release_for_the_absent)

    def sent(self, row_id: int, message: Hashable, chat_id: int | None) -> None:
        """The row does not fall due before that message has arrived."""
        if not self._share.has(chat_id):
            return
        if message in self._on_their_way:
            if self._on_their_way[message].row_id == row_id:
                return
            self.arrived(message)
        self._on_their_way[message] = _Message(row_id, chat_id, self._clock.seconds())
        if row_id not in self._left:
            self._prompts.sent((self._deadlines, row_id), self)
            self._tell_leader(row_id, is_on=True)
        self._left[row_id] = self._left.get(row_id, 0) + 1

    def delay_of(self, message: Hashable) -> timedelta:
        """By how much its deadline is later than stored, if it arrives now."""
        queued = self._on_their_way.get(message)
        seconds = self._clock.seconds() - queued.at if queued else 0
        return timedelta(seconds=seconds if seconds >= _WORTH_GIVING_BACK_SECONDS else 0)

    def arrived(self, message: Hashable) -> None:
        """Also when it is refused for good, or needed no more."""
        if message not in self._on_their_way:
            return
        waited = self.delay_of(message)
        row_id = self._on_their_way.pop(message).row_id
        self._left[row_id] -= 1
        if self._left[row_id]:
            return
        del self._left[row_id]
        if waited:
            self._tasks.spawn(self._store_and_release(row_id, waited))
        else:
            self._release_own(row_id)

    async def _store_and_release(self, row_id: int, waited: timedelta) -> None:
        try:
            await self._store.write(self._give_back, row_id, waited)
        finally:
            self._release_own(row_id)

    def _release_own(self, row_id: int) -> None:
        if row_id not in self._left:
            self._release(row_id, self)
            self._tell_leader(row_id, is_on=False)

    def _release(self, row_id: int, holder: Hashable) -> None:
        self._prompts.arrived((self._deadlines, row_id), holder)
        self._prompts.take_arrival((self._deadlines, row_id))

    def _let_go(self, _shards: Shards) -> None:
        for key, message in list(self._on_their_way.items()):
            if not self._share.has(message.chat_id):
                self.arrived(key)

    def _tell_leader(self, row_id: int, *, is_on: bool) -> None:
        hold = Hold(str(self._deadlines.times), row_id, self._share.worker, is_on)
        self._store.tell_other_workers(hold)

    def _note_hold(self, hold: Hold) -> None:
        if hold.deadlines != str(self._deadlines.times) or hold.worker == self._share.worker:
            return
        if hold.is_on:
            self._held_by_others.add((hold.row_id, hold.worker))
            self._prompts.sent((self._deadlines, hold.row_id), hold.worker)
        else:
            self._held_by_others.discard((hold.row_id, hold.worker))
            self._release(hold.row_id, hold.worker)

    def _release_for_the_absent(self, present: set[int]) -> None:
        for row_id, worker in [each for each in self._held_by_others if each[1] not in present]:
            self._held_by_others.remove((row_id, worker))
            self._release(row_id, worker)
