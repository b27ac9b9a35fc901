"""The two ways by which updates reach the bot: long polling and a webhook."""

import asyncio
import re
from collections import Counter
from time import monotonic
from urllib.parse import urlsplit

import aiohttp

from tgbot.sandbox.errors import bad_request, conflict
from tgbot.sandbox.model import Json
from tgbot.sandbox.params import Params
from tgbot.sandbox.world import World

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
# Real seconds, and far shorter than Telegram's, so that no test waits long for a retry.
FIRST_RETRY = 0.02
LAST_RETRY = 1.0
LAST_BACKOFF = 60
STRETCH_SECONDS = 3
REPEAT_SECONDS = 0.5


def is_loopback(url: str) -> bool:
    try:
        parts = urlsplit(url)
        plain = parts.scheme in ("http", "https") and parts.username is None and parts.port != 0
    except ValueError:
        return False
    return plain and parts.hostname in LOOPBACK_HOSTS


def _queue_of(update: Json) -> int:
    """A press waits behind its user's earlier ones, and a message behind its chat's."""
    match update:
        case {"callback_query": {"from": {"id": int(queue)}}}:
            return queue
        case {"message": {"chat": {"id": int(queue)}}}:
            return queue
    return 0


class Feed:
    def __init__(self, world: World, latency: float) -> None:
        self._world = world
        self._updates = world.updates
        self._latency = latency
        self._url = ""
        self._last_error: Json = {}
        self._last_poll = (0, float("-inf"), float("-inf"))
        self._delivering: asyncio.Task[None] | None = None

    async def get_updates(self, params: Params) -> list[Json]:
        if self._url:
            raise conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        self._read_allowed_updates(params)
        offset = params.integer("offset", 0)
        if offset < 0:
            self._updates.keep_last(-offset)
        else:
            self._updates.confirm(offset)
        limit = min(max(params.integer("limit", 100), 1), 100)
        seconds, now = params.integer("timeout", 0), self._world.now()
        last_offset, last_at, last_real_time = self._last_poll
        self._last_poll = offset, now, monotonic()
        # Real time counts too, since a bot goes on polling while a test's clock stands still.
        elapsed = max(now - last_at, monotonic() - last_real_time)
        if offset == last_offset and elapsed < REPEAT_SECONDS:
            limit = 1
        is_hasty = offset == last_offset and max(seconds, now - last_at) < STRETCH_SECONDS
        if is_hasty and self._world.quirks.polls_stretched:
            return await self._stretched_poll(limit)
        return await self._updates.fetch(limit, seconds)

    async def _stretched_poll(self, limit: int) -> list[Json]:
        async def end() -> None:
            await self._world.sleep(STRETCH_SECONDS)
            self._updates.interrupt()

        ending = asyncio.create_task(end())
        try:
            return await self._updates.fetch(limit, STRETCH_SECONDS)
        finally:
            ending.cancel()

    async def set_webhook(self, params: Params) -> bool:
        url, secret = params.text("url"), params.text("secret_token")
        if url and not is_loopback(url):
            raise bad_request("bad webhook: the sandbox delivers only to loopback addresses")
        if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
            raise bad_request("secret token contains unallowed characters")
        self._read_allowed_updates(params)
        await self.delete_webhook(params)
        if url:
            self._url = url
            self._updates.interrupt(conflict("terminated by setWebhook request"))
            self._delivering = asyncio.create_task(self._deliver(url, secret))
        return True

    async def delete_webhook(self, params: Params) -> bool:
        await self.close()
        if params.flag("drop_pending_updates"):
            self._updates.keep_last(0)
        return True

    async def get_webhook_info(self, _: Params) -> Json:
        allowed = {"allowed_updates": self._updates.allowed} if self._updates.allowed else {}
        return {
            "url": self._url,
            "has_custom_certificate": False,
            "pending_update_count": self._updates.pending,
            **allowed,
            **self._last_error,
        }

    async def close(self) -> None:
        self._url, self._last_error = "", {}
        while delivering := self._delivering:
            self._delivering = None
            delivering.cancel()
            await asyncio.wait([delivering])

    def _read_allowed_updates(self, params: Params) -> None:
        if "allowed_updates" in params:
            self._updates.allowed = params.array("allowed_updates")

    async def _deliver(self, url: str, secret: str) -> None:
        """Post each queue's updates in order, each until the bot accepts it."""
        busy: set[int] = set()
        failures: Counter[int] = Counter()

        async def attempt(update: Json, queue: int) -> None:
            if await self._post(session, url, update):
                self._updates.discard(update)
                del failures[queue]
            else:
                failures[queue] += 1
                await self._back_off(failures[queue])
            busy.remove(queue)
            self._updates.interrupt()

        headers = {SECRET_HEADER: secret} if secret else {}
        timeout = aiohttp.ClientTimeout(total=60)
        session = aiohttp.ClientSession(headers=headers, timeout=timeout)
        async with session, asyncio.TaskGroup() as attempts:
            while True:
                update = await self._updates.oldest(lambda each: _queue_of(each) not in busy)
                busy.add(_queue_of(update))
                attempts.create_task(attempt(update, _queue_of(update)))

    async def _back_off(self, failures: int) -> None:
        factor = 2 ** min(failures, 10)
        if self._world.quirks.webhook_backs_off:
            await self._world.sleep(min(factor, LAST_BACKOFF))
        else:
            await asyncio.sleep(min(FIRST_RETRY * factor / 2, LAST_RETRY))

    async def _post(self, session: aiohttp.ClientSession, url: str, update: Json) -> bool:
        faults = self._world.faults
        if faults.outage or _queue_of(update) in faults.hanging_posts:
            return False
        await asyncio.sleep(self._latency / 2)
        try:
            async with session.post(url, json=update, allow_redirects=False) as response:
                if 200 <= response.status < 300:
                    return True
                reason = f"Wrong response from the webhook: {response.status} {response.reason}"
        except (aiohttp.ClientError, TimeoutError) as error:
            reason = f"Connection failed: {type(error).__name__}"
        self._last_error = {"last_error_date": int(self._world.now()), "last_error_message": reason}
        return False
