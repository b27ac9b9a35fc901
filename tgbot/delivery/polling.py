"""Long polling. The library's own stalls for good on one update that it cannot parse."""

import logging
from math import inf
from typing import Any

from telegram import Bot
from telegram.error import Conflict, RetryAfter, TelegramError

from tgbot.delivery.failures import backoff, seconds_to_wait
from tgbot.delivery.intake import KINDS, Intake
from tgbot.runtime.clock import Clock
from tgbot.runtime.timekeeper import Timekeeper

log = logging.getLogger(__name__)

_POLL_SECONDS = 20


class Poller:
    def __init__(self, bot: Bot, intake: Intake, timekeeper: Timekeeper, clock: Clock) -> None:
        self._bot = bot
        self._intake = intake
        self._timekeeper = timekeeper
        self._clock = clock
        self._offset: int | None = None
        self._webhook_is_off = False
        self._resumes_at = -inf

    @property
    def is_pausing(self) -> bool:
        return self._clock.seconds() < self._resumes_at

    async def run(self) -> None:
        failures = 0
        while True:
            await self._intake.room()
            try:
                # After a failure, ask without waiting, to learn at once that it is over.
                updates = await self._fetch(0 if failures else _POLL_SECONDS)
            except TelegramError as error:
                failures += 1
                self._timekeeper.lose_contact()
                pause = _pause_after(error, failures)
                self._resumes_at = self._clock.seconds() + pause
                await self._clock.sleep(pause)
                continue
            failures = 0
            self._timekeeper.regain_contact()
            self._accept(updates)

    async def _fetch(self, seconds: int) -> Any:
        if not self._webhook_is_off:
            await self._bot.delete_webhook()
            self._webhook_is_off = True
        parameters = {"offset": self._offset, "timeout": seconds, "allowed_updates": list(KINDS)}
        return await self._bot.do_api_request("getUpdates", parameters, read_timeout=seconds)

    def _accept(self, updates: list[Any]) -> None:
        ids = [raw.get("update_id") for raw in updates if isinstance(raw, dict)]
        newest = max((each for each in ids if isinstance(each, int)), default=None)
        # With nothing left to confirm we name no offset: after a quiet week ids start anywhere.
        self._offset = None if newest is None else newest + 1
        for raw in updates:
            self._intake.accept(raw)


def _pause_after(error: TelegramError, failures: int) -> float:
    if isinstance(error, Conflict):
        log.error("Another program is using this bot's token: %s", error)
    else:
        log.warning("Could not fetch updates: %s", error)
    return seconds_to_wait(error) if isinstance(error, RetryAfter) else backoff(failures)
