"""python-telegram-bot's requests on aiohttp, which costs a fraction of the CPU that HTTPX does."""

import ssl
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any, cast
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

_READ_SECONDS = 10.0
_CONNECT_SECONDS = 10.0
_UPLOAD_SECONDS = 30.0
_CONNECTIONS = 256

Permission = Callable[[], Awaitable[None]]
"""Awaited before each request. It refuses with a `NetworkError`."""
Parameters = dict[str, object]


async def post_json(bot: Bot, method: str, parameters: Parameters) -> Any:
    """A call of plain values, past the library's conversions. It raises the library's errors."""
    given = {name: value for name, value in parameters.items() if value is not None}
    # `post` hands its second argument to `do_request` unread.
    return await bot.request.post(f"{bot.base_url}/{method}", cast(RequestData, given))


class AiohttpRequest(BaseRequest):
    def __init__(self, permission: Permission | None = None) -> None:
        self._permission = permission
        self._session: aiohttp.ClientSession | None = None
        # aiohttp's own `trust_env` reads the environment and .netrc on a thread for each request.
        self._proxy_for = cache(proxy_for)

    @property
    def read_timeout(self) -> float:
        return _READ_SECONDS

    async def initialize(self) -> None:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=_CONNECTIONS, ssl=tls_context()),
                cookie_jar=aiohttp.DummyCookieJar(),
            )

    async def shutdown(self) -> None:
        if self._session is not None:
            await self._session.close()
            self._session = None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | Parameters | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        if self._permission:
            await self._permission()
        if self._session is None:
            raise NetworkError("The connection is closed")
        seconds = read_timeout if isinstance(read_timeout, int | float) else _READ_SECONDS
        if isinstance(request_data, RequestData) and request_data.contains_files:
            seconds += _UPLOAD_SECONDS
        timeout = aiohttp.ClientTimeout(total=seconds + _CONNECT_SECONDS)
        try:
            async with self._session.request(
                method, url, data=_body(request_data), timeout=timeout, proxy=self._proxy_for(url)
            ) as response:
                status, answer = response.status, await response.read()
        # aiohttp's errors may quote the URL, and the URL holds the token.
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None
        # By its status alone, a proxy's page would pass for a wrong token or a blocked bot.
        if response.content_type != "application/json":
            raise NetworkError(f"HTTP {status}, which is not from a Bot API server")
        return status, answer


@cache
def tls_context() -> ssl.SSLContext:
    """Trusts the system's authorities and certifi's, since some systems have none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def proxy_for(url: str) -> str | None:
    """Plain HTTP goes to a Bot API server nearby, such as the sandbox, and never by proxy."""
    address, proxy = URL(url), getproxies().get("https")
    if not proxy or address.scheme != "https" or proxy_bypass(address.authority):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _body(
    request_data: RequestData | Parameters | None,
) -> aiohttp.FormData | aiohttp.Payload | None:
    if request_data is None:
        return None
    if isinstance(request_data, dict):
        return aiohttp.JsonPayload(request_data)
    if not request_data.contains_files:
        # yarl quotes in C; the standard library takes as long as the rest of the request.
        encoded = URL.build(query=request_data.json_parameters).raw_query_string.encode()
        return aiohttp.BytesPayload(encoded, content_type="application/x-www-form-urlencoded")
    form = aiohttp.FormData(request_data.json_parameters)
    for field, (name, content, media_type) in request_data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=media_type)
    return form
