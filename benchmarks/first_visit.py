"""What a first visit to the live table costs a mid-range phone.

    python -m benchmarks.first_visit [--visits 3] [--telegrams-script FILE]

Chromium opens a running game with an empty cache, its CPU slowed four times, on Lighthouse's
"slow 4G": 1.6 Mbit/s down, 750 kbit/s up and 150 ms for each request. Handshakes are not simulated.
It is playable once the status says `Your turn` and a card can be tapped. The size is all that
arrives until the whole pack is loaded. Without Telegram's script, the sandbox's is used.
"""

import argparse
import asyncio
import gzip
import os
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from aiohttp import web
from playwright.async_api import Browser

from benchmarks.harness.figures import new_database, print_table
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
from tests.harness import live, play
from tests.harness.stage import Stage
from tgbot.delivery.listening import free_endpoint, listen
from tgbot.runtime.settings import Endpoint

TARGETS = [Target("kB", most=400), Target("playable s", most=2, is_timing=True)]
SLOW_4G = {"latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
CPU_SLOWDOWN = 4
HANDS = {
    "hungarian": (["9B OB KL 7B 10H", "9H 10B KH 7H AA"], "8B"),
    "standard": (["5H 9C KD 7H 10D", "6S 8S 10S 9D 5C"], "6H"),
}
_QUIET_SECONDS = 2.5
# The moment is taken in the page, at the frame that follows the change.
_NOTE_WHEN_PLAYABLE = """
window.playable = new Promise((resolve) => {
  new MutationObserver(() => {
    const card = document.querySelector("[aria-label='Your hand'] button:not([aria-disabled])");
    if (card && document.querySelector("[role=status]").textContent === "Your turn")
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  }).observe(document, { subtree: true, childList: true, attributes: true });
});
"""


async def visit(browser: Browser, url: str) -> tuple[float, int, int]:
    """The seconds until it is playable, the bytes by then, and the bytes in all."""
    page, received = await browser.new_page(viewport=live.PHONE), Counter[str]()
    devtools = await page.context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda e: received.update(files=e["encodedDataLength"]))
    devtools.on(
        "Network.webSocketFrameReceived",
        lambda e: received.update(socket=len(e["response"]["payloadData"].encode())),
    )
    await devtools.send("Network.enable")
    await devtools.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_4G})
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    await page.add_init_script(_NOTE_WHEN_PLAYABLE)
    await page.goto(url, wait_until="commit")
    milliseconds = await asyncio.wait_for(page.evaluate("window.playable"), 60)
    early, counted = received.total(), 0
    while counted < received["files"]:
        counted = received["files"]
        await asyncio.sleep(_QUIET_SECONDS)
    await page.close()
    return milliseconds / 1000, early, received.total()


async def serve_script(file: Path, at: Endpoint) -> web.AppRunner:
    body = gzip.compress(await asyncio.to_thread(file.read_bytes))

    async def script(_request: web.Request) -> web.Response:
        headers = {"Content-Encoding": "gzip"}
        return web.Response(body=body, content_type="text/javascript", headers=headers)

    site = web.Application()
    site.add_routes([web.get("/telegram-web-app.js", script)])
    return await listen(site, at, "The script's port")


async def measure(options: argparse.Namespace, folder: str) -> list[Row]:
    at, rows = free_endpoint(), []
    runner = options.telegrams_script and await serve_script(Path(options.telegrams_script), at)
    settings = {"sandbox_url": f"http://{at}"} if runner else {}
    async with (
        Stage(new_database(folder), live=True, **settings) as stage,
        live.chromium() as browser,
    ):
        for variant, (hands, pile) in [*HANDS.items()][: 1 if options.toy else None]:
            (user,) = stage.people(1)
            await stage.say(user, user.private, f"/play {variant}")
            url = live.page_url(stage, user, await play.arrange(stage, user, hands, pile))
            visits = [await visit(browser, url) for _ in range(options.visits)]
            seconds, early, whole = zip(*visits, strict=True)
            rows.append(
                {
                    "variant": variant,
                    "script": "Telegram's" if runner else "the sandbox's",
                    "playable s": round(median(seconds), 2),
                    "slowest s": round(max(seconds), 2),
                    "kB by then": round(max(early) / 1000),
                    "kB": round(max(whole) / 1000),
                }
            )
    if runner:
        await runner.cleanup()
    return rows


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--visits", type=int, default=3, help="of which the median counts")
    script = os.environ.get("MAKAO_TEST_TELEGRAM_SCRIPT")
    parser.add_argument("--telegrams-script", default=script, help="telegram-web-app.js")
    arguments = read_options(parser, visits=1)
    with TemporaryDirectory() as temporary:
        figures = asyncio.run(measure(arguments, temporary))
    print_table(figures)
    conclude(TARGETS, figures, arguments)
