"""The live table from a player's side. The stage must be made with `live=True`."""

import asyncio
import json
import os
import shutil
from contextlib import asynccontextmanager
from urllib.parse import quote

import aiohttp
import pytest
from playwright.async_api import async_playwright

from tgbot.sandbox.launch import launch_data, launch_url

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PHONE = {"width": 390, "height": 844}
DARK = {"bg_color": "#212121", "secondary_bg_color": "#181818", "text_color": "#ffffff"}
_PATIENCE_SECONDS = 20

needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no chromium on the PATH"
)


def start_parameter(stage, match_id):
    return stage.app.services.table_links.parameter(match_id) if match_id else ""


def hello(stage, user, match_id=None):
    return {
        "type": "hello",
        "launch": launch_data(stage.telegram, user),
        "start": start_parameter(stage, match_id),
        "build": stage.app.site.files.build,
    }


class Client:
    """A page's socket. `texts` holds all that has been read from it, as it came."""

    def __init__(self, socket):
        self.socket = socket
        self.texts = []

    async def send(self, message):
        await self.socket.send_json(message)

    async def receive(self, kind=None):
        """The next message, or the next of that type. None if the socket closes first."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            async for frame in self.socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self.texts.append(frame.data)
                    if kind in (None, (message := json.loads(frame.data))["type"]):
                        return message
        return None


@asynccontextmanager
async def bare_socket(stage):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{stage.public_url}socket") as socket,
    ):
        yield Client(socket)


@asynccontextmanager
async def connect(stage, user, match_id=None, **changes):
    """A socket that has said hello. `changes` replace fields of the hello."""
    async with bare_socket(stage) as client:
        await client.send(hello(stage, user, match_id) | changes)
        yield client


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        try:
            yield browser
        finally:
            await browser.close()


def page_url(stage, user, match_id=None, theme=None):
    url = launch_url(stage.telegram, user, stage.public_url, start_parameter(stage, match_id))
    return f"{url}&tgWebAppThemeParams={quote(json.dumps(theme or {}))}"


async def open_page(browser, stage, user, match_id=None, theme=None, **options):
    """The table on that user's phone. `options` are those of Playwright's `new_page`."""
    page = await browser.new_page(**{"viewport": PHONE} | options)
    await page.goto(page_url(stage, user, match_id, theme))
    return page


async def tell_page(page, event, **data):
    """As Telegram's client does, such as `visibility_changed` with `is_visible=False`."""
    await page.evaluate("([e, data]) => Telegram.WebView.receiveEvent(e, data)", [event, data])


async def refusal(stage, user, match_id=None, **changes):
    """What a hello is turned away with, or None if it is let in."""
    async with connect(stage, user, match_id, **changes) as client:
        first = await client.receive()
        if first["type"] != "refused":
            return None
        assert await client.receive() is None
        return first["text"]
