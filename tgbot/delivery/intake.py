"""Every update is handled or stored before Telegram is told that it arrived."""

import asyncio
import json
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from time import monotonic
from typing import Any

from sqlalchemy.exc import SQLAlchemyError
from telegram import Bot, Update

from ladder import inbox
from ladder.inbox import KeptUpdate
from ladder.shards import Shards
from tgbot.delivery.outbox import Outbox
from tgbot.runtime.clock import Clock
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

KINDS = ("message", "callback_query", "my_chat_member", "chat_member")
_REMEMBERED_IDS = 5_000
_MOST_IN_HAND = 1_000
# Nearly all are handled within this, and so cost no write.
_PATIENCE_SECONDS = 0.1
_RETRY_SECONDS = 1
# As long as Telegram itself would have kept them.
_LIFE_OF_A_PRESS, _LIFE_OF_THE_REST = timedelta(seconds=150), timedelta(days=1)


@dataclass
class _Arrival:
    id: int
    chat_id: int
    raw: Any
    received_at: datetime
    is_kept: bool = False
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)

    @property
    def is_press(self) -> bool:
        return "callback_query" in self.raw


class Intake:
    def __init__(
        self,
        bot: Bot,
        handle: Callable[[Update], Awaitable[None]],
        outbox: Outbox,
        store: Store,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._bot = bot
        self._handle = handle
        self._outbox = outbox
        self._store = store
        self._clock = clock
        self._tasks = tasks
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_hand = 0
        self._has_room = asyncio.Event()
        self.on_delay: Callable[[float], object] = lambda since: None
        self.on_press_handled: Callable[[float], object] = lambda seconds: None

    def __len__(self) -> int:
        return self._in_hand

    async def room(self) -> None:
        """Under overload, updates wait at Telegram and not in our memory."""
        since = self._clock.seconds()
        while self._in_hand >= _MOST_IN_HAND:
            self._has_room.clear()
            await self._has_room.wait()
            self.on_delay(since)

    async def load(self, shards: Shards) -> None:
        """Handle what an earlier process has left."""
        for kept in await self._store.read(inbox.waiting, shards):
            arrival = _Arrival(kept.id, kept.chat_id, json.loads(kept.body), kept.received_at)
            arrival.is_kept = True
            life = _LIFE_OF_A_PRESS if arrival.is_press else _LIFE_OF_THE_REST
            if self._clock.now() - kept.received_at > life:
                self._finish(arrival)
            else:
                self._begin(arrival)

    def accept(self, updates: Sequence[Any]) -> asyncio.Task[object]:
        """Telegram may be told once the task is done."""
        arrivals = [each for raw in updates if (each := self._arrival(raw))]
        for each in arrivals:
            self._begin(each)
        return self._tasks.spawn(self._secure(arrivals))

    def _arrival(self, raw: Any) -> _Arrival | None:
        try:
            update_id, chat_id = int(raw["update_id"]), _chat_of(raw)
            return _Arrival(update_id, chat_id, _without_ballast(raw), self._clock.now())
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            _skip(error)
            return None

    def _begin(self, arrival: _Arrival) -> None:
        if arrival.id in self._seen:
            arrival.done.set_result(None)
            return
        self._seen[arrival.id] = None
        if len(self._seen) > _REMEMBERED_IDS:
            self._seen.popitem(last=False)
        self._in_hand += 1
        self._tasks.spawn(self._work_off(arrival, monotonic()))

    async def _work_off(self, arrival: _Arrival, arrived: float) -> None:
        try:
            if update := self._parse(arrival):
                await self._handle(update)
        except Exception:
            log.exception("An update could not be handled")
        self._in_hand -= 1
        self._has_room.set()
        if arrival.is_press:
            self.on_press_handled(monotonic() - arrived)
            self._finish(arrival)
        else:  # to its sender, a command without its reply has been dropped
            self._outbox.when_caught_up(arrival.chat_id, partial(self._finish, arrival))

    def _parse(self, arrival: _Arrival) -> Update | None:
        try:
            return Update.de_json(arrival.raw, self._bot)
        except Exception as error:
            _skip(error)
            return None

    def _finish(self, arrival: _Arrival) -> None:
        arrival.done.set_result(None)
        if arrival.is_kept:
            self._store.write_later(inbox.settle, [arrival.id])

    async def _secure(self, arrivals: list[_Arrival]) -> None:
        patience = _PATIENCE_SECONDS
        while arrivals:
            await asyncio.wait([each.done for each in arrivals], timeout=patience)
            arrivals = [each for each in arrivals if not each.done.done()]
            if arrivals and await self._keep(arrivals):
                return
            patience = _RETRY_SECONDS

    async def _keep(self, arrivals: list[_Arrival]) -> bool:
        for each in arrivals:
            each.is_kept = True
        kept = [KeptUpdate(a.id, a.chat_id, json.dumps(a.raw), a.received_at) for a in arrivals]
        try:
            await self._store.write(inbox.keep, kept)
        except SQLAlchemyError as error:
            log.warning("Updates wait at Telegram, as they cannot be stored: %s", error)
            return False
        return True


def _skip(error: Exception) -> None:
    """Telegram runs ahead of the library; one odd update must not stop the rest."""
    log.warning("Skipped an update that cannot be parsed: %r", error)


def _chat_of(raw: Any) -> int:
    """0 for a press on an ephemeral message that does not say."""
    event: Any = next((raw[kind] for kind in KINDS if kind in raw), {})
    return int((event.get("message") or event).get("chat", {}).get("id", 0))


def _without_ballast(raw: Any) -> Any:
    """A press comes with its whole message, which takes longer to parse than a move to make."""
    message = raw.get("callback_query", {}).get("message", {})
    for name in ("reply_markup", "entities", "caption_entities"):
        message.pop(name, None)
    return raw
