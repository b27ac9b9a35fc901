"""The page with what it meets outside the sandbox: Telegram's own script, a proxy, an upgrade."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.harness.caddy import caddy, needs_caddy
from tests.harness.live import PHONE, chromium, needs_chromium, open_page
from tests.harness.play import arrange, match_of
from tests.harness.process import eventually
from tgbot.delivery.listening import free_endpoint
from tgbot.live import files

SCRIPT = os.environ.get("MAKAO_TEST_TELEGRAM_SCRIPT")
IS_CI = bool(os.environ.get("CI"))
MANUAL = Path(__file__).parents[3] / "docs/live-table.md"

pytestmark = needs_chromium


async def on_turn(stage):
    expect.set_options(timeout=30_000)
    (anna,) = stage.people(1)
    await stage.say(anna, anna.private, "/play standard")
    await arrange(stage, anna, ["5H 9C KD", "6S 8S 10S"], "6H")
    return anna


async def plays_a_card(stage, user, page):
    await expect(page.get_by_role("status")).to_contain_text("Your turn")
    turn, hand = match_of(stage, user).turn, page.get_by_label("Your hand")
    await hand.get_by_role("button", disabled=False).first.click()
    await expect(hand.get_by_role("button")).to_have_count(2)
    await eventually(lambda: match_of(stage, user).turn > turn)


@pytest.mark.skipif(not SCRIPT and not IS_CI, reason="MAKAO_TEST_TELEGRAM_SCRIPT is not set")
async def test_the_table_runs_on_telegrams_own_script(make_stage):
    stage = await make_stage(live=True, sandbox_url=None)
    anna = await on_turn(stage)
    async with chromium() as browser:
        chat, complaints = await browser.new_page(viewport=PHONE), []
        await chat.route(files.TELEGRAMS_SCRIPT, lambda route: route.fulfill(path=SCRIPT))
        chat.on("pageerror", complaints.append)
        chat.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        await chat.goto(stage.app.services.settings.api_url)
        await chat.get_by_role("button", name="private chat").click()
        await chat.get_by_role("button", name="Open the table").click()
        app = chat.frame_locator("iframe")

        await plays_a_card(stage, anna, app)

        await chat.get_by_role("button", name="Switch between light and dark").click()
        await expect(app.locator("html")).to_have_attribute("data-theme", "dark")
        await expect(app.locator("html")).to_have_css("--tg-safe-area-inset-bottom", "14px")
        assert await app.locator("html").evaluate("() => 'CloudStorage' in Telegram.WebApp")
        assert not complaints


@needs_caddy
async def test_the_manuals_caddy_recipe_carries_a_move_over_https(make_stage, tmp_path):
    inside, outside = free_endpoint(), f"localhost:{free_endpoint().port}"
    recipe = re.search(r"```caddyfile\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    recipe = recipe.replace("makao.example.org", outside).replace("127.0.0.1:8080", str(inside))
    stage = await make_stage(public_url=f"https://{outside}/makao/", public_listen=inside)
    anna = await on_turn(stage)
    async with caddy(tmp_path, recipe), chromium() as browser:
        match_id = match_of(stage, anna).id
        page = await open_page(browser, stage, anna, match_id, ignore_https_errors=True)
        await plays_a_card(stage, anna, page)


async def test_a_page_left_open_across_an_upgrade_reloads_itself(make_stage, tmp_path, monkeypatch):
    stage = await make_stage(live=True)
    anna = await on_turn(stage)
    async with chromium() as browser:
        page = await open_page(browser, stage, anna, match_of(stage, anna).id)
        await expect(page.get_by_role("status")).to_contain_text("Your turn")
        upgraded = shutil.copytree(files._STATIC, tmp_path / "static")
        with (upgraded / "main.js").open("a") as script:
            script.write('document.title = "Upgraded";')
        monkeypatch.setattr(files, "_STATIC", upgraded)
        await stage.restart()
        await expect(page).to_have_title("Upgraded")
        await plays_a_card(stage, anna, page)
