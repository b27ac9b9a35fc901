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
from ladder.shards import ALL, Shards, shard_of
from tgbot.delivery.buttons import decode
from tgbot.delivery.outbox import Outbox
from tgbot.delivery.presses import inline_chat_id, with_place_for_message
from tgbot.runtime.clock import Clock
from tgbot.runtime.outages import Outages
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

KINDS = ("message", "callback_query", "inline_query", "my_chat_member", "chat_member")
_REMEMBERED_IDS = 5_000
_MOST_IN_HAND = 1_000
# An update that takes longer than this is stored. Nearly all are quicker, and cost no write.
_STORE_AFTER_SECONDS = 0.1
_RETRY_SECONDS = 1
_DELETE_AFTER_SECONDS = 1
# A stored update expires when Telegram itself would have dropped it.
_LIFE_OF_A_PRESS, _LIFE_OF_THE_REST = timedelta(seconds=150), timedelta(days=1)


@dataclass(eq=False)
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

    @property
    def is_inline_query(self) -> bool:
        """It is never stored or waited for, and whichever worker receives it answers it."""
        return "inline_query" in self.raw

    @property
    def match_id(self) -> int | None:
        data = self.raw.get("callback_query", {}).get("data", "")
        return getattr(decode(str(data)), "match", None)


@dataclass(frozen=True)
class PressHandled:
    seconds: float
    """The time from its arrival to the end of its handler."""


class Intake:
    def __init__(
        self,
        bot: Bot,
        handle: Callable[[Update], Awaitable[None]],
        outbox: Outbox,
        store: Store,
        outages: Outages,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._bot = bot
        self._handle = handle
        self._outbox = outbox
        self._store = store
        self._clock = clock
        self._tasks = tasks
        self._open: Shards = frozenset()
        self._heard_while_opening: list[KeptUpdate] | None = None
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._unfinished: dict[int, _Arrival] = {}
        self._handled_ids: list[int] = []
        self._in_hand = 0
        self._has_room = asyncio.Event()
        self.arrived = 0
        """Counts the updates that have reached any worker. Whoever reads it resets it."""
        self._outages = outages
        store.events.on(KeptUpdate, self._take_kept)

    def __len__(self) -> int:
        return self._in_hand

    async def room(self) -> None:
        """Under overload, updates wait at Telegram and not in our memory."""
        since = self._clock.seconds()
        while self._in_hand >= _MOST_IN_HAND:
            self._has_room.clear()
            await self._has_room.wait()
            self._outages.note_delay(since)

    async def open(self, shards: Shards) -> None:
        """Handle these chats' updates from now on, beginning with those that are stored."""
        heard: list[KeptUpdate] = []
        self._heard_while_opening = heard
        stored = await self._store.read(inbox.waiting, shards)
        self._open, self._heard_while_opening = self._open | shards, None
        for kept in sorted({*stored, *heard}, key=lambda each: each.id):
            self._take_kept(kept)

    async def close(self, shards: Shards, drain_seconds: float) -> None:
        """What is not finished in that time stays stored, for the next worker."""
        self._open -= shards
        theirs = [each for each in self._unfinished.values() if not self._is_ours(each.chat_id)]
        if theirs:
            await asyncio.wait([each.done for each in theirs], timeout=drain_seconds)
        for each in theirs:
            if self._unfinished.pop(each.id, None):
                self._seen.pop(each.id, None)
        self._delete_handled()

    def accept(self, updates: Sequence[Any]) -> asyncio.Task[object]:
        """The updates may be acknowledged to Telegram once the returned task is done."""
        arrivals = [self._begin_if_ours(each) for raw in updates if (each := self._arrival(raw))]
        owed = [each for each in arrivals if not each.is_inline_query]
        return self._tasks.spawn(self._finish_or_store(owed))

    def _is_ours(self, chat_id: int) -> bool:
        return shard_of(chat_id) in self._open

    def _take_kept(self, kept: KeptUpdate) -> None:
        self.arrived += 1
        if self._is_ours(kept.chat_id):
            raw = json.loads(kept.body)
            self._begin(_Arrival(kept.id, kept.chat_id, raw, kept.received_at, is_kept=True))
        elif self._heard_while_opening is not None:
            self._heard_while_opening.append(kept)

    def _begin_if_ours(self, arrival: _Arrival) -> _Arrival:
        is_ours = self._is_ours(arrival.chat_id) if arrival.chat_id else self._open == ALL
        return self._begin(arrival) if is_ours or arrival.is_inline_query else arrival

    def _arrival(self, raw: Any) -> _Arrival | None:
        try:
            update_id, chat_id = int(raw["update_id"]), _chat_of(raw)
            return _Arrival(update_id, chat_id, with_place_for_message(raw), self._clock.now())
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            _skip(error)
            return None

    def _begin(self, arrival: _Arrival) -> _Arrival:
        """Returns the earlier arrival of the same update, if that is still being handled."""
        if earlier := self._unfinished.get(arrival.id):
            earlier.is_kept |= arrival.is_kept
            return earlier
        life = _LIFE_OF_A_PRESS if arrival.is_press else _LIFE_OF_THE_REST
        if arrival.id in self._seen or self._clock.now() - arrival.received_at > life:
            self._finish(arrival)
            return arrival
        self._seen[arrival.id] = None
        if len(self._seen) > _REMEMBERED_IDS:
            self._seen.popitem(last=False)
        self._unfinished[arrival.id] = arrival
        self._in_hand += 1
        self._tasks.spawn(self._process(arrival, monotonic()))
        return arrival

    async def _process(self, arrival: _Arrival, arrived: float) -> None:
        try:
            if update := self._parse(arrival):
                await self._handle(update)
        except Exception:
            log.exception("An update could not be handled")
        self._in_hand -= 1
        self._has_room.set()
        if arrival.is_press:
            self._store.events.publish(PressHandled(monotonic() - arrived))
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
        self._unfinished.pop(arrival.id, None)
        if not arrival.is_kept:
            return
        self._handled_ids.append(arrival.id)
        # A cluster stores most presses. A table's are idempotent, so they are deleted in batches.
        if self._open == ALL or arrival.match_id is None:
            self._delete_handled()
        elif len(self._handled_ids) == 1:
            self._clock.call_later(_DELETE_AFTER_SECONDS, self._delete_handled)

    def _delete_handled(self) -> None:
        if self._handled_ids:
            self._store.write_unlocked_later(inbox.settle, self._handled_ids)
            self._handled_ids = []

    async def _finish_or_store(self, arrivals: list[_Arrival]) -> None:
        foreign = [a for a in arrivals if not (a.done.done() or a.id in self._unfinished)]
        if foreign and await self._put_in_inbox(foreign):
            arrivals = [each for each in arrivals if each not in foreign]
        timeout = _STORE_AFTER_SECONDS
        while arrivals:
            await asyncio.wait([each.done for each in arrivals], timeout=timeout)
            arrivals = [each for each in arrivals if not each.done.done()]
            if arrivals and await self._put_in_inbox(arrivals):
                return
            timeout = _RETRY_SECONDS

    async def _put_in_inbox(self, arrivals: list[_Arrival]) -> bool:
        for each in arrivals:
            each.is_kept = True
        kept = [KeptUpdate(a.id, a.chat_id, json.dumps(a.raw), a.received_at) for a in arrivals]
        tables = {a.id: match_id for a in arrivals if not a.chat_id and (match_id := a.match_id)}
        try:
            await self._store.write_unlocked(lambda tx: inbox.keep(tx, kept, tables))
        except SQLAlchemyError as error:
            log.warning("Updates wait at Telegram, as they cannot be stored: %s", error)
            return False
        return True


def _skip(error: Exception) -> None:
    """Telegram may send what the library cannot parse yet, which must not stop other updates."""
    log.warning("Skipped an update that cannot be parsed: %r", error)


def _chat_of(raw: Any) -> int:
    """A press on an ephemeral message may name no chat, and then gives 0."""
    event: Any = next((raw[kind] for kind in KINDS if kind in raw), {})
    if "inline_message_id" in event:
        return inline_chat_id(event["chat_instance"])
    return int((event.get("message") or event).get("chat", {}).get("id", 0))
