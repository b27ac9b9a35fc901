"""The bot's own small HTTP servers."""

import os
import socket

from aiohttp import web

from tgbot.runtime.settings import Endpoint, SetupError


async def listen(
    site: web.Application, at: Endpoint, setting: str, *, is_shared: bool = False
) -> web.AppRunner:
    """Serve until the runner's `cleanup`. `setting` is the name that the operator knows `at` by."""
    runner = web.AppRunner(site, access_log=None, handler_cancellation=True, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, at.host, at.port, reuse_port=is_shared or None).start()
    except OSError as error:
        await runner.cleanup()
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise SetupError(f"{setting} cannot be used: {at}: {cause}.") from None
    return runner


def free_endpoint() -> Endpoint:
    """On loopback, for a server whose address must be known before it starts."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return Endpoint(*probe.getsockname())


def endpoint_of(runner: web.AppRunner) -> Endpoint:
    return Endpoint(*runner.addresses[0][:2])
