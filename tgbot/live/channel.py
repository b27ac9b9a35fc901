"""One WebSocket of JSON messages, held to the limits on size, rate and backlog."""

import asyncio
import json
import struct
from collections.abc import Mapping
from time import monotonic
from typing import Any, Self

from aiohttp import WSMsgType, web

from tgbot.live import limits
from tgbot.live.refusals import Refusal, TurnedAwayError

_PING_SECONDS = 30
_CLOSING_SECONDS = 1
_FINAL_TEXT_FRAME, _FINAL_PONG_FRAME = 0x81, 0x8A
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Channel:
    def __init__(self, response: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.response = response
        self._transport = transport
        self._closing: asyncio.Task[bool] | None = None
        self._allowance = float(limits.MESSAGE_BURST)
        self._counted_at = monotonic()

    @classmethod
    async def accept(cls, request: web.Request) -> Self:
        # A compressor would cost each socket some 300 kB.
        response = web.WebSocketResponse(
            timeout=_CLOSING_SECONDS,
            heartbeat=_PING_SECONDS,
            autoping=False,  # so that pings count against the limit
            compress=False,
            max_msg_size=limits.MESSAGE_BYTES + 1,
        )
        transport = request.transport
        try:
            await response.prepare(request)
        except ConnectionError:  # the page has given up waiting, which is no fault to log
            raise web.HTTPRequestTimeout from None
        assert transport
        return cls(response, transport)

    @property
    def is_open(self) -> bool:
        return not (self._closing or self.response.closed or self._transport.is_closing())

    def send(self, message: Mapping[str, object] | str) -> None:
        """aiohttp sends only from a coroutine, which would take a task for each socket."""
        if not self.is_open:
            return
        if self._transport.get_write_buffer_size() > limits.UNSENT_BYTES:
            self._transport.abort()
            return
        text = message if isinstance(message, str) else _encode(message)
        self._transport.write(_frame(text.encode(errors="replace")))

    async def receive(self) -> dict[str, Any] | None:
        """None once the socket has closed."""
        while (frame := await self.response.receive()).type in (WSMsgType.PING, WSMsgType.PONG):
            self._count_message()
            if frame.type is WSMsgType.PING and self.is_open:
                self._transport.write(_frame(frame.data, _FINAL_PONG_FRAME))
        if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY) or not self.is_open:
            return None
        self._count_message()
        try:
            message = json.loads(frame.data)
        except (ValueError, RecursionError):
            message = None
        if not isinstance(message, dict):
            raise TurnedAwayError(Refusal.UNREADABLE)
        return message

    def close(self) -> None:
        """What has been sent still arrives, if the page takes it within a moment."""
        if not self._closing:
            self._closing = asyncio.create_task(self.response.close(drain=False))
            asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self._transport.abort)

    async def wait_closed(self) -> None:
        self.close()
        assert self._closing
        await asyncio.shield(self._closing)

    def _count_message(self) -> None:
        """A token bucket."""
        now = monotonic()
        earned = (now - self._counted_at) * limits.MESSAGES_PER_SECOND
        self._allowance = min(limits.MESSAGE_BURST, self._allowance + earned) - 1
        self._counted_at = now
        if self._allowance < 0:
            raise TurnedAwayError(Refusal.TOO_FAST)


def _frame(payload: bytes, kind: int = _FINAL_TEXT_FRAME) -> bytes:
    """RFC 6455, section 5.2. A server does not mask its frames."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", kind, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", kind, 126, size) + payload
    return struct.pack("!BBQ", kind, 127, size) + payload
