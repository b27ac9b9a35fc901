"""Handles updates side by side, but each user's in the order they came."""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any

from telegram import Bot, Update

from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

KINDS = ("message", "callback_query", "my_chat_member", "chat_member")
_REMEMBERED_IDS = 5_000
_MOST_PER_USER = 50
_MOST_IN_ALL = 1_000


class Intake:
    def __init__(
        self,
        bot: Bot,
        handle: Callable[[Update], Awaitable[None]],
        turn_away: Callable[[Update], None],
        tasks: Tasks,
    ) -> None:
        self._bot = bot
        self._handle = handle
        self._turn_away = turn_away
        self._tasks = tasks
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._queues: dict[int | None, deque[tuple[Update, float]]] = {}
        self._waiting = 0
        self._has_room = asyncio.Event()
        self.on_press_handled: Callable[[float], object] = lambda seconds: None

    def __len__(self) -> int:
        return self._waiting

    async def room(self) -> None:
        """Under overload, updates wait at Telegram and not in our memory."""
        while self._waiting >= _MOST_IN_ALL:
            self._has_room.clear()
            await self._has_room.wait()

    def accept(self, raw: Any) -> None:
        try:
            update = Update.de_json(_without_ballast(raw), self._bot)
            if self._is_repeated(update.update_id):
                return
            # Anonymous admins of all groups share one user, so their chat tells them apart.
            who = (update.message and update.message.sender_chat) or update.effective_user
        except Exception as error:
            # Telegram runs ahead of the library; one odd update must not stop the rest.
            log.warning("Skipped an update that cannot be parsed: %r", error)
            return
        sender = who.id if who else None
        if sender not in self._queues:
            self._queues[sender] = deque()
            self._tasks.spawn(self._work_off(sender))
        if len(self._queues[sender]) >= _MOST_PER_USER:
            self._turn_away(update)
        else:
            self._queues[sender].append((update, monotonic()))
            self._waiting += 1

    def _is_repeated(self, update_id: int) -> bool:
        repeated = update_id in self._seen
        self._seen[update_id] = None
        if len(self._seen) > _REMEMBERED_IDS:
            self._seen.popitem(last=False)
        return repeated

    async def _work_off(self, sender: int | None) -> None:
        queue = self._queues[sender]
        while queue:
            update, arrived = queue.popleft()
            try:
                await self._handle(update)
            except Exception:
                log.exception("An update could not be handled")
            if update.callback_query:
                self.on_press_handled(monotonic() - arrived)
            self._waiting -= 1
            self._has_room.set()
        del self._queues[sender]


def _without_ballast(raw: Any) -> Any:
    """A press comes with its whole message, which takes longer to parse than a move to make."""
    message = raw.get("callback_query", {}).get("message", {})
    for field in ("reply_markup", "entities", "caption_entities"):
        message.pop(field, None)
    return raw
