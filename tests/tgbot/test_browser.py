"""A newcomer's first minute: `makao sandbox`, its page in Chromium, and a game."""

import os
import re
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.harness.process import Makao

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_MS = 30_000


@pytest.fixture
async def page(tmp_path):
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("no chromium on the PATH")
    expect.set_options(timeout=PATIENCE_MS)
    sandbox = Makao(tmp_path, "sandbox", "--port", "0")
    async with sandbox, async_playwright() as playwright:
        url = re.search(r"http\S+", await sandbox.says("Play at"))[0]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(url)
        yield page
        await browser.close()


async def test_two_friends_play_a_rated_game_in_the_page(page):
    chat, panel = page.get_by_role("log"), page.get_by_role("article", name="Only you see this")

    async def be(name):
        await page.get_by_role("button", name=name).first.click()

    await chat.get_by_role("button", name="Open a table").click()
    await expect(panel).to_contain_text("You have a seat")
    await be("Béla")
    await expect(panel).to_have_count(0)
    await chat.get_by_role("button", name="Join").click()
    await expect(panel).to_contain_text("You have a seat")
    await be("Anna")
    await chat.get_by_role("button", name="Start").click()
    await expect(chat).to_contain_text("On the pile")
    mover = "Anna" if "▶️ Anna" in await chat.inner_text() else "Béla"
    await be(mover)
    await panel.get_by_role("button", name="Draw").click()
    await expect(page.get_by_role("status")).to_contain_text("You drew")
    await expect(chat).to_contain_text(f"{mover} drew a card")
    await panel.get_by_role("button", name="Resign").click()
    await expect(panel).to_contain_text("Resign?")
    await panel.get_by_role("button", name="Resign").click()

    await expect(chat).to_contain_text(f"{mover} · resigned · 1480 (−20)")
    assert await page.evaluate("document.documentElement.scrollWidth") <= 390


async def test_two_friends_call_the_bot_to_their_own_chat(page):
    chat = page.get_by_role("log")

    async def tap(*names):
        for name in names:
            await page.get_by_role("button", name=name).first.click()

    await tap("Two friends")
    await page.get_by_label("Message", exact=True).fill("@")
    await tap("@makao_sandbox_bot", "Play Makaó: Polish", "Join")
    await expect(chat).to_contain_text("1. Anna")
    await tap("Béla", "Two friends", "Join")
    await expect(chat).to_contain_text("2. Béla")
    await tap("Anna", "Two friends", "Start")
    await expect(chat).to_contain_text("The game is on")
    await tap("My hand")
    await expect(chat).to_contain_text("On the pile")


async def test_one_group_challenges_the_other_in_the_page(page):
    chat, chooser = page.get_by_role("log"), page.get_by_role("dialog", name="Choose a chat")
    draft = page.get_by_label("Message", exact=True)

    await expect(chat).to_contain_text("Open a table")
    await draft.fill("/tournaments")
    await draft.press("Enter")
    for label in ("between groups", "Challenge a group", "Budapest", "Make the", "Send the"):
        # As slowly as a reader, since a quick second tap in a menu is taken for a slip.
        await chat.get_by_role("button", name=label).click(delay=1500)
    await chooser.get_by_role("button", name="Card night").click()
    await draft.press("Enter")
    await page.get_by_role("button", name="Cili").first.click()
    await chat.get_by_role("link", name="startgroup=versus").click()
    await chooser.get_by_role("button", name="Next door").click()
    await chat.get_by_role("button", name="Accept").click()

    await expect(chat).to_contain_text("Match against Card night")
    assert await page.evaluate("document.documentElement.scrollWidth") <= 390
