"""The live table's socket as the page keeps it: heartbeats, reconnecting and sending again."""

import asyncio
import json
import re
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from random import choice
from typing import Any

import aiohttp

from tgbot.runtime.clock import Clock

Json = dict[str, Any]
HEARTBEAT_SECONDS = 5
_PATIENCE_SECONDS = 8
_RETRY_SECONDS = 0.5


@dataclass
class Site:
    """Each socket goes to any of `urls`, as it would behind a load balancer."""

    urls: list[str]
    session: aiohttp.ClientSession
    clock: Clock
    build: str = ""
    heartbeat_seconds: float = HEARTBEAT_SECONDS
    sockets: dict["LiveSocket", asyncio.Task[None]] = field(default_factory=dict)

    async def connect(self) -> aiohttp.ClientWebSocketResponse:
        url = choice(self.urls)
        if not self.build:
            async with self.session.get(url) as page:
                self.build = re.findall(r'name="build" content="(\w+)"', await page.text())[0]
        return await self.session.ws_connect(f"{url}socket")


@asynccontextmanager
async def visiting(urls: list[str], clock: Clock) -> AsyncIterator[Site]:
    connector = aiohttp.TCPConnector(limit=0)
    timeout = aiohttp.ClientTimeout(sock_read=_PATIENCE_SECONDS)
    async with aiohttp.ClientSession(connector=connector, timeout=timeout) as session:
        site = Site(urls, session, clock)
        try:
            yield site
        finally:
            readers = [*site.sockets.values()]
            for socket in [*site.sockets]:
                socket.close()
            await asyncio.gather(*readers, return_exceptions=True)


class LiveSocket:
    def __init__(self, site: Site, launch: str, start: str, hear: Callable[[Json], None]) -> None:
        self._site = site
        self._hello = {"type": "hello", "launch": launch, "start": start}
        self._hear = hear
        self._numbers = count(1)
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._is_ready = False
        self._unanswered_heartbeats = 0
        self.unconfirmed: dict[int, Json] = {}
        self._beat = site.clock.call_later(site.heartbeat_seconds, self._keep_beating)
        self._open()

    @property
    def is_waiting(self) -> bool:
        return bool(not self._is_ready or self.unconfirmed or self._unanswered_heartbeats)

    def request(self, fields: Json) -> Json:
        number = next(self._numbers)
        self.unconfirmed[number] = request = fields | {"n": number}
        if self._is_ready:
            self._send(request)
        return request

    def close(self) -> None:
        self._beat.cancel()
        if reader := self._site.sockets.pop(self, None):
            reader.cancel()

    def _open(self) -> None:
        self._site.sockets[self] = reader = asyncio.create_task(self._stay_connected())
        reader.add_done_callback(lambda _: reader.cancelled() or reader.result())  # logs a failure

    async def _stay_connected(self) -> None:
        while self._site.sockets.get(self) is asyncio.current_task():
            self._socket, self._is_ready, self._unanswered_heartbeats = None, False, 0
            with suppress(aiohttp.ClientError, OSError):
                async with await self._site.connect() as self._socket:
                    self._send(self._hello | {"build": self._site.build})
                    self._heartbeat()
                    async for frame in self._socket:
                        if frame.type is aiohttp.WSMsgType.TEXT:
                            self._receive(json.loads(frame.data))
            self._socket, self._is_ready = None, False
            await asyncio.sleep(_RETRY_SECONDS)

    def _receive(self, message: Json) -> None:
        match message["type"]:
            case "heartbeat":
                self._unanswered_heartbeats -= 1
                return
            case "view":
                self._hello["start"] = message.get("start", self._hello["start"])
                if not self._is_ready:
                    self._is_ready = True
                    for request in self.unconfirmed.values():
                        self._send(request)
            case "reload":
                self._site.build = ""
            case "done":
                message["request"] = self.unconfirmed.pop(message["n"])
            case "refused" if not message["retry"]:
                print("A page was turned away:", message["text"], file=sys.stderr)
                self.close()
        self._hear(message)

    def _keep_beating(self) -> None:
        self._beat = self._site.clock.call_later(self._site.heartbeat_seconds, self._keep_beating)
        silence = self._unanswered_heartbeats * self._site.heartbeat_seconds
        if silence >= _PATIENCE_SECONDS:  # its worker stands still
            self._site.sockets[self].cancel()
            self._open()
        elif self._socket:
            self._heartbeat()

    def _heartbeat(self) -> None:
        self._unanswered_heartbeats += 1
        self._send({"type": "heartbeat", "visible": True})

    def _send(self, message: Json) -> None:
        async def send(socket: aiohttp.ClientWebSocketResponse) -> None:
            with suppress(ConnectionError):  # it is sent again on the next socket
                await socket.send_json(message)

        assert self._socket
        _SENDING.add(task := asyncio.create_task(send(self._socket)))
        task.add_done_callback(_SENDING.discard)


_SENDING: set[asyncio.Task[None]] = set()
