"""The public address."""

import re

import aiohttp
import pytest
from yarl import URL

from tests.harness.live import refusal
from tgbot.delivery.listening import free_endpoint
from tgbot.live import files
from tgbot.runtime.settings import Settings, SetupError


async def get(url, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    async with aiohttp.request("GET", url, headers=headers) as response:
        return response, await response.read()


async def test_the_page_is_compressed_and_runs_only_its_own_scripts(make_stage):
    stage = await make_stage(live=True, sandbox_url=None)
    response, page = await get(stage.public_url)
    assert f'content="{stage.app.site.files.build}"'.encode() in page
    assert files.TELEGRAMS_SCRIPT.encode() in page
    assert b"{{" not in page
    assert response.headers["Content-Encoding"] == "gzip"
    policy = response.headers["Content-Security-Policy"]
    assert f"default-src 'none'; script-src 'self' {files.TELEGRAMS_SCRIPT};" in policy
    assert "frame-ancestors https://web.telegram.org" in policy
    assert "unsafe" not in policy
    response, plain = await get(stage.public_url, Accept_Encoding="identity")
    assert (plain, response.headers.get("Content-Encoding")) == (page, None)


async def test_a_browser_keeps_a_file_until_an_upgrade_changes_it(
    make_stage, tmp_path, monkeypatch
):
    static = tmp_path / "static"
    static.mkdir()
    (static / "index.html").write_text("{{build}}")
    (static / "main.js").write_text("old")
    monkeypatch.setattr(files, "_STATIC", static)
    stage = await make_stage(live=True)
    script, (_, build) = f"{stage.public_url}main.js", await get(stage.public_url)
    headers = (await get(script))[0].headers
    assert headers["Cache-Control"] == "no-cache"
    assert (await get(script, If_None_Match=headers["ETag"]))[0].status == 304

    (static / "main.js").write_text("new")
    await stage.restart()
    assert (await get(script, If_None_Match=headers["ETag"]))[1] == b"new"
    assert (await get(stage.public_url))[1] != build


async def test_a_proxy_may_keep_or_strip_the_path(make_stage):
    at = free_endpoint()
    stage = await make_stage(public_url=f"http://{at}/games/makao/", public_listen=at)
    (anna,) = stage.people(1)
    for stage.public_url in (f"http://{at}/games/makao/", f"http://{at}/"):
        assert (await get(stage.public_url))[0].status == 200
        assert await refusal(stage, anna) is None
    response, _ = await get(f"http://{at}/games/makao?a=b")
    assert response.url.path_qs == "/games/makao/?a=b"
    for path in ("health", "metrics", "../site.py", "%2e%2e/site.py", "games/other/"):
        assert (await get(URL(f"http://{at}/{path}", encoded=True)))[0].status == 404


async def test_one_port_serves_the_table_and_the_webhook(make_stage):
    at = free_endpoint()
    hook = {"webhook_url": f"http://{at}/", "webhook_secret": "secret", "webhook_listen": at}
    stage = await make_stage(public_url=f"http://{at}/", **hook)
    (anna,) = stage.people(1)
    assert await stage.say(anna, anna.private, "/help")
    assert await refusal(stage, anna) is None


@pytest.mark.parametrize("has_webhook", [False, True])
async def test_without_the_setting_nothing_is_served(make_stage, has_webhook):
    at = free_endpoint()
    hook = {"webhook_url": f"http://{at}/", "webhook_secret": "secret"} if has_webhook else {}
    await make_stage(public_listen=at, webhook_listen=at, **hook)
    if has_webhook:
        assert (await get(f"http://{at}/"))[0].status == 405
    else:
        with pytest.raises(aiohttp.ClientConnectorError):
            await get(f"http://{at}/")


async def test_a_port_that_is_taken_is_named(make_stage):
    stage = await make_stage()
    taken = str(URL(stage.app.services.settings.api_url).port)
    with pytest.raises(SetupError, match="MAKAO_PUBLIC_LISTEN cannot be used"):
        await stage.restart(public_url="https://example.org", public_listen=taken)


def test_only_telegram_may_frame_a_public_table():
    policy = files._policy(Settings(public_url="https://example.org/a"), files.TELEGRAMS_SCRIPT)
    assert re.search("frame-ancestors (.*)", policy)[1] == "https://web.telegram.org"
    assert "connect-src 'self' wss://example.org;" in policy
