"""Updates that Telegram posts to us. Silence may be an outage, so `getWebhookInfo` is polled."""

import asyncio
import logging
from collections.abc import Iterable
from datetime import datetime
from hmac import compare_digest
from math import inf

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest, RetryAfter, TelegramError

from tgbot.delivery.backlog import Backlog
from tgbot.delivery.failures import backoff, seconds_to_wait
from tgbot.delivery.intake import KINDS, Intake
from tgbot.delivery.listening import endpoint_of, listen
from tgbot.runtime.clock import Clock
from tgbot.runtime.outages import Cause, Outages
from tgbot.runtime.settings import Settings, SetupError

log = logging.getLogger(__name__)

CHECK_SECONDS = 3.0
_RECHECK_SECONDS = 1.0
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


class Webhook:
    def __init__(
        self, bot: Bot, settings: Settings, intake: Intake, outages: Outages, clock: Clock
    ) -> None:
        assert settings.webhook_url
        assert settings.webhook_secret
        self._bot = bot
        self._url = settings.webhook_url
        self._secret = settings.webhook_secret.get_secret_value()
        self._listen = settings.webhook_listen
        self._is_cluster = settings.cluster
        self._intake = intake
        self._outages = outages
        self._clock = clock
        self._runner: web.AppRunner | None = None
        self._is_registered = False
        self._backlog = Backlog()
        self._outlived_error: datetime | None = None
        self._resumes_at = -inf

    @property
    def is_pausing(self) -> bool:
        return self._clock.seconds() < self._resumes_at

    async def open(self, other_routes: Iterable[web.RouteDef] = ()) -> None:
        site = web.Application()
        site.add_routes(other_routes)
        # Every path is served, since a proxy may strip ours. The secret token guards them all.
        site.router.add_post("/{path:.*}", self._receive)
        self._runner = await listen(
            site, self._listen, "MAKAO_WEBHOOK_LISTEN", is_shared=self._is_cluster
        )
        try:
            await self._register()
        except BadRequest as error:
            raise SetupError(f"MAKAO_WEBHOOK_URL is wrong: Telegram says: {error}") from None
        except TelegramError as error:
            log.warning("Could not set the webhook yet: %s", error)
        log.info("Taking updates on %s", endpoint_of(self._runner))

    async def close(self) -> None:
        """The webhook stays set, so Telegram keeps the updates for the next start."""
        if self._runner:
            await self._runner.cleanup()
            self._runner = None

    async def run(self) -> None:
        failures, clear_at = 0, self._clock.seconds()
        while True:
            pause = 0.0
            try:
                trouble = await self._trouble()
            except TelegramError as error:
                trouble = str(error)
                pause = seconds_to_wait(error) if isinstance(error, RetryAfter) else 0
            if trouble is None:
                failures = 0
                self._outages.end(Cause.NO_UPDATES)
                if not self._backlog.is_suspect:
                    clear_at = self._clock.seconds()
                await self._clock.sleep(
                    _RECHECK_SECONDS if self._backlog.is_suspect else CHECK_SECONDS
                )
                continue
            failures += 1
            log.warning("Updates do not get through: %s", trouble)
            self._outages.begin(Cause.NO_UPDATES, clear_at)
            pause = pause or backoff(failures)
            self._resumes_at = self._clock.seconds() + pause
            await self._clock.sleep(pause)

    async def _trouble(self) -> str | None:
        if not self._is_registered:
            await self._register()
        info = await self._bot.get_webhook_info()
        if info.url != self._url:
            self._is_registered = False
            return "another program has changed this bot's webhook"
        # Telegram keeps reporting its last error, so only a new date means a new failure.
        has_failed = info.last_error_date not in (None, self._outlived_error)
        arrived, self._intake.arrived = self._intake.arrived, 0
        now, waiting = self._clock.seconds(), info.pending_update_count
        if not self._backlog.is_stuck(now, waiting, arrived, has_failed=has_failed):
            self._outlived_error = info.last_error_date
            return None
        if not has_failed:
            return f"{waiting} wait at Telegram"
        await self._restart_delivery()
        return info.last_error_message

    async def _restart_delivery(self) -> None:
        """Telegram's retries back off to minutes, and a user's new taps wait behind them.

        Setting the same webhook again resets nothing. Deleting it keeps the updates.
        """
        self._is_registered = False
        await self._bot.delete_webhook()
        await self._register()

    async def _register(self) -> None:
        await self._bot.set_webhook(self._url, allowed_updates=KINDS, secret_token=self._secret)
        self._is_registered = True

    async def _receive(self, request: web.Request) -> web.Response:
        offered = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        if not compare_digest(offered, self._secret.encode()):
            raise web.HTTPForbidden
        self._intake.arrived += 1
        await self._intake.room()
        try:
            raw = await request.json()
        except (ValueError, LookupError, RecursionError):
            raise web.HTTPBadRequest(text="The body is not JSON.") from None
        await asyncio.shield(self._intake.accept([raw]))
        return web.Response()
