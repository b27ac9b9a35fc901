"""The HTTP server, on loopback only."""

from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler

from tgbot.sandbox.api import BotApi
from tgbot.sandbox.feed import is_loopback
from tgbot.sandbox.page import Page
from tgbot.sandbox.people import Telegram

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 50 * 2**20
_OPEN_PATHS = ("/", "/telegram-web-app.js")


class Server:
    """Serves the Bot API under `url`/bot<token>/ and the page at `url`.

    Port 0 takes a free one. `latency` is the real seconds added to each call, half each way.
    """

    def __init__(self, telegram: Telegram, *, port: int = 0, latency: float = 0) -> None:
        self.port = port
        self._telegram = telegram
        self._latency = latency
        self._runner: web.AppRunner | None = None

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    async def start(self) -> None:
        """Raises OSError if the port is taken. A stopped server starts again on the same port."""
        app = web.Application(middlewares=[_refuse_strangers], client_max_size=MAX_REQUEST_BYTES)
        BotApi(self._telegram, self._latency).mount(app)
        Page(self._telegram).mount(app)
        # No access log: the token is in every path.
        runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, self.port, backlog=1024).start()
        except OSError:
            await runner.cleanup()
            raise
        self._runner = runner
        self.port = runner.addresses[0][1]

    async def stop(self) -> None:
        if runner := self._runner:
            self._runner = None
            await runner.cleanup()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()


@web.middleware
async def _refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keep out other sites open in the same browser, even those that resolve to loopback."""
    own = f"http://{request.headers.get('Host', '')}"
    # An image, a script or a link comes with no Origin. A link may still open the page itself,
    # and a Mini App may load the stand-in for Telegram's script.
    site = request.headers.get("Sec-Fetch-Site", "none")
    is_foreign = site not in ("none", "same-origin") and request.path not in _OPEN_PATHS
    if not is_loopback(own) or request.headers.get("Origin", own) != own or is_foreign:
        raise web.HTTPForbidden(text="The sandbox answers only its own page, on loopback.")
    # Older browsers do not say where a GET comes from, but every POST has its Origin.
    method = request.match_info.get("method", "getMe")
    if request.method != "POST" and method.lower() != "getme":
        raise web.HTTPForbidden(text="The sandbox's Bot API takes this method only by POST.")
    return await handler(request)
