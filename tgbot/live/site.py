"""What the public address serves: the page's files and its socket."""

import logging
from urllib.parse import unquote, urlsplit

from aiohttp import web

from tgbot.delivery.listening import endpoint_of, listen
from tgbot.live.art import art_file
from tgbot.live.files import Files
from tgbot.live.sockets import Sockets
from tgbot.live.venue import Venue

log = logging.getLogger(__name__)


class Site:
    def __init__(self, venue: Venue) -> None:
        self._settings = settings = venue.services.settings
        assert settings.public_url
        self._prefix = unquote(urlsplit(settings.public_url).path)
        self.files = Files(settings)
        self.sockets = Sockets(venue, self.files.build)
        self.routes = [web.get("/{path:.*}", self._get)]
        self._runner: web.AppRunner | None = None
        self._is_open = False

    async def open(self) -> None:
        """On the webhook's port, the webhook's server carries `routes`."""
        settings = self._settings
        self._is_open = True
        if not settings.has_one_port:
            site = web.Application()
            site.add_routes(self.routes)
            self._runner = await listen(
                site, settings.public_endpoint, "MAKAO_PUBLIC_LISTEN", is_shared=settings.cluster
            )
        at = endpoint_of(self._runner) if self._runner else "the webhook's port"
        log.info("Serving the live table on %s, for %s", at, settings.public_url)
        if not settings.offers_live_table:
            log.warning("No button leads to it, since Telegram opens only https:// addresses")

    async def close(self) -> None:
        self._is_open = False
        await self.sockets.close()
        if self._runner:
            await self._runner.cleanup()
            self._runner = None

    async def _get(self, request: web.Request) -> web.StreamResponse:
        """A proxy may keep or strip the path in the public address."""
        for name in (request.path.removeprefix(self._prefix), request.path[1:]):
            if name in self.files:
                return self.files.respond(name, request)
            if picture := await art_file(name):
                return picture
            if name == "socket":
                if not self._is_open:
                    raise web.HTTPServiceUnavailable
                return await self.sockets.serve(request)
        if f"{request.path}/" == self._prefix:  # the page's relative addresses need the slash
            raise web.HTTPFound(request.rel_url.with_path(self._prefix, keep_query=True))
        raise web.HTTPNotFound
