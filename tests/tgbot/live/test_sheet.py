"""A newcomer's first minute at the live table: `makao sandbox`, and the sheet over its chat."""

import re

from playwright.async_api import expect

from tests.harness.live import PHONE, chromium, needs_chromium
from tests.harness.process import Makao


@needs_chromium
async def test_one_seat_plays_in_the_sheet_and_another_on_buttons(tmp_path):
    expect.set_options(timeout=30_000)
    sandbox = Makao(tmp_path, "sandbox", "--port", "0", "--ephemeral", "free")
    async with sandbox, chromium() as browser:
        page = await browser.new_page(viewport=PHONE, color_scheme="dark")
        await page.goto(re.search(r"http\S+", await sandbox.says("Play at"))[0])
        chat, app = page.get_by_role("log"), page.frame_locator("iframe")
        panel = page.get_by_role("article", name="Only you see this")

        async def tap(where, name):
            await where.get_by_role("button", name=name).first.click()

        await tap(chat, "Open a table")
        await tap(chat, "Open the table")
        await expect(app.locator("html")).to_have_attribute("data-theme", "dark")
        await tap(page, "Béla")
        await tap(page, "Card night")
        await tap(chat, "Join")
        await expect(panel).to_contain_text("You have a seat")
        await tap(page, "Anna")
        await tap(app, "Start")
        hand = app.get_by_label("Your hand").get_by_role("button")
        await expect(hand).to_have_count(5)

        if "Your turn" in await app.get_by_role("status").inner_text():
            await tap(app, "Draw")
            await expect(hand).to_have_count(6)
            await tap(page, "Béla")
            await expect(chat).to_contain_text("Anna drew a card")
        else:
            await tap(page, "Béla")
            await tap(panel, "Draw")
            await expect(chat).to_contain_text("Béla drew a card")
            await tap(page, "Anna")
            await expect(app.get_by_role("log")).to_contain_text("Béla drew a card")

        await tap(page, "Anna")
        await tap(page, "Close the app")
        await expect(page.locator("iframe")).to_have_count(0)
        await tap(page, "private chat")
        await tap(page, "🃏 Makaó")
        await expect(app.get_by_role("heading").first).to_be_visible()
