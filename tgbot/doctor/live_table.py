"""Visits the live table at its public address, as a player's phone would."""

import asyncio
import re
from collections.abc import AsyncIterator

import aiohttp
from telegram import Bot

from tgbot.delivery.transport import proxy_for, tls_context
from tgbot.doctor.finding import Finding, ill, well
from tgbot.runtime.settings import Settings

_PATIENCE_SECONDS = 10
_FAILURES = (aiohttp.ClientError, TimeoutError, ValueError, TypeError)


async def check_live_table(
    settings: Settings, bot: Bot, *, is_running: bool
) -> AsyncIterator[Finding]:
    url = settings.public_url
    if url is None:
        return
    if not settings.offers_live_table:
        yield ill("Telegram opens only https:// addresses, so no button leads to MAKAO_PUBLIC_URL.")
    yield _registration(bot, url)
    if not is_running:
        yield well(f"Start the bot, and run this again to check that {url} reaches it.")
        return
    connector = aiohttp.TCPConnector(ssl=tls_context())
    async with aiohttp.ClientSession(connector=connector, proxy=proxy_for(url)) as session:
        page = await _page(session, url, settings)
        yield page
        if page.is_well:
            yield await _socket(session, f"{url}socket")


def _registration(bot: Bot, url: str) -> Finding:
    if bot.bot.has_main_web_app:
        return well(f"A Main Mini App is registered at @BotFather. Its address must be {url}")
    return well(
        "No Main Mini App is registered, so from a group the table opens by way of the private "
        "chat. To save that step, give @BotFather (/mybots, Bot Settings, Configure Mini App) "
        f"the address {url} and restart the bot."
    )


async def _page(session: aiohttp.ClientSession, url: str, settings: Settings) -> Finding:
    advice = f"It must lead to {settings.public_endpoint}."
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS), session.get(url) as response:
            page = await response.text(errors="replace")
    except _FAILURES as error:
        return ill(f"MAKAO_PUBLIC_URL does not answer: {_cause(error)}. {advice}")
    if not (response.ok and re.search(r'<meta name="build" content="[0-9a-f]+"', page)):
        return ill(f"MAKAO_PUBLIC_URL answers {response.status}, and not with the table. {advice}")
    return well(f"The live table is served at {url}")


async def _socket(session: aiohttp.ClientSession, url: str) -> Finding:
    """A hello that names no build is told to reload, which shows that both directions work."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS), session.ws_connect(url) as socket:
            await socket.send_json({"type": "hello"})
            if await socket.receive_json() == {"type": "reload"}:
                return well("Its socket answers.")
            cause = "another program answers"
    except _FAILURES as error:
        cause = _cause(error)
    return ill(f"Its socket does not work: {cause}. The proxy must pass WebSockets on.")


def _cause(error: Exception) -> str:
    return str(error) or f"no answer within {_PATIENCE_SECONDS} s"
