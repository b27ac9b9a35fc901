"""Long polling. The library's own stalls for good on one update that it cannot parse."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any

from telegram import Bot
from telegram.error import Conflict, RetryAfter, TelegramError, TimedOut

from tgbot.delivery.failures import backoff, seconds_to_wait
from tgbot.delivery.intake import KINDS, Intake
from tgbot.runtime.clock import Clock
from tgbot.runtime.outages import Cause, Outages

log = logging.getLogger(__name__)

_POLL_SECONDS = 10
_FAREWELL_SECONDS = 1
_WAIT_SECONDS, _WAIT_AT_CLOSE_SECONDS = 0.01, 0.2
# Telegram answers a poll that repeats its offset within this time with one update, an old one.
_REPEAT_SECONDS = 0.5


class Poller:
    def __init__(self, bot: Bot, intake: Intake, outages: Outages, clock: Clock) -> None:
        self._bot = bot
        self._intake = intake
        self._outages = outages
        self._clock = clock
        self._offset: int | None = None
        self._unconfirmed: deque[tuple[int, asyncio.Task[object]]] = deque()
        """For each batch its last id, and the task that makes it safe to confirm."""
        self._webhook_is_off = False
        self._resumes_at = -inf

    @property
    def is_pausing(self) -> bool:
        return self._clock.seconds() < self._resumes_at

    async def run(self) -> None:
        failures = 0
        while True:
            await self._intake.room()
            asked_at = monotonic()
            try:
                # After a failure, ask without waiting, to learn at once that it is over.
                updates = await self._fetch(0 if failures else _POLL_SECONDS)
            except TelegramError as error:
                failures += 1
                # A poll that has hung may have been dead from its start.
                hung_for = monotonic() - asked_at if isinstance(error, TimedOut) else 0
                self._outages.begin(Cause.NO_UPDATES, self._clock.seconds() - hung_for)
                pause = _pause_after(error, failures)
                self._resumes_at = self._clock.seconds() + pause
                await self._clock.sleep(pause)
                continue
            failures = 0
            self._outages.end(Cause.NO_UPDATES)
            self._accept(updates)
            if self._unconfirmed:
                patience = max(_WAIT_SECONDS, asked_at + _REPEAT_SECONDS - monotonic())
                await asyncio.wait([self._unconfirmed[0][1]], timeout=patience)
            self._advance()

    async def close(self) -> None:
        """Confirm the updates that are handled or stored, or the next process would get them."""
        if tasks := [task for _, task in self._unconfirmed]:
            await asyncio.wait(tasks, timeout=_WAIT_AT_CLOSE_SECONDS)
        self._advance()
        if self._offset is not None:
            parameters = {"offset": self._offset, "limit": 1}
            with suppress(TelegramError, TimeoutError):
                async with asyncio.timeout(_FAREWELL_SECONDS):
                    await self._bot.do_api_request("getUpdates", parameters)

    async def _fetch(self, seconds: int) -> Any:
        if not self._webhook_is_off:
            await self._bot.delete_webhook()
            self._webhook_is_off = True
        parameters = {"offset": self._offset, "timeout": seconds, "allowed_updates": list(KINDS)}
        return await self._bot.do_api_request("getUpdates", parameters, read_timeout=seconds)

    def _accept(self, updates: list[Any]) -> None:
        by_id = {raw["update_id"]: raw for raw in updates if _has_id(raw)}
        if not by_id:
            # An offset is sent only to confirm, since Telegram restarts its ids after a quiet week.
            self._offset = None
        known = self._unconfirmed[-1][0] if self._unconfirmed else -inf
        if new := {update_id: raw for update_id, raw in by_id.items() if update_id > known}:
            self._unconfirmed.append((max(new), self._intake.accept(list(new.values()))))

    def _advance(self) -> None:
        while self._unconfirmed and self._unconfirmed[0][1].done():
            last_id, task = self._unconfirmed.popleft()
            if task.cancelled() or task.exception():
                self._unconfirmed.clear()  # Telegram will then deliver them again
            else:
                self._offset = last_id + 1


def _has_id(raw: Any) -> bool:
    return isinstance(raw, dict) and isinstance(raw.get("update_id"), int)


def _pause_after(error: TelegramError, failures: int) -> float:
    if isinstance(error, Conflict):
        log.error("Another program is using this bot's token: %s", error)
    else:
        log.warning("Could not fetch updates: %s", error)
    return seconds_to_wait(error) if isinstance(error, RetryAfter) else backoff(failures)
