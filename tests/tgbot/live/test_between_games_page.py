"""Home, the waits and a replay in Chromium, at the size of a phone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.async_api import expect

from tests.harness import live, play
from tests.harness.company import tap
from tests.tgbot.ranked.test_queueing import enqueue
from tgbot.matches.search_pool import Worker

pytestmark = live.needs_chromium


@pytest.fixture
def stage(live_stage, monkeypatch):
    monkeypatch.setattr(Worker, "start", lambda _: ThreadPoolExecutor(1))
    return live_stage


async def has_back_button(table):
    return await table.page.evaluate("Telegram.WebApp.BackButton.isVisible")


async def test_home_leads_to_a_game_and_telegrams_back_button_leads_home(stage, open_table):
    table = await open_table(*stage.people(1), None)
    assert not await has_back_button(table)
    await table.tap(table.button("easy"))
    await expect(table.hand).to_have_count(5)
    await table.tap(table.button("Rules"))
    await live.tell_page(table.page, "back_button_pressed")
    await expect(table.dialog).to_have_count(0)
    assert await has_back_button(table)
    await live.tell_page(table.page, "back_button_pressed")
    await expect(table.page.get_by_role("region", name="Where you are")).to_contain_text("Practice")
    assert not await has_back_button(table)


async def test_a_ranked_match_is_queued_for_and_answered_by_keyboard(stage, open_table):
    anna, bela = stage.people(2, started=True)
    table = await open_table(anna, None, theme=live.DARK)
    await table.button("Find a match").press("Enter")
    await table.says("I am looking for an opponent")
    await enqueue(stage, bela)
    await expect(table.page.get_by_role("timer")).to_contain_text(":")
    await table.button("Ready").press("Enter")
    await table.says("as soon as everyone has agreed")
    await tap(stage, bela, bela.private, "Ready")
    await expect(table.hand).to_have_count(5)
    await expect(table.button("Take it back")).to_have_count(0)


async def test_a_replay_goes_by_buttons_keys_and_slider_and_outlasts_a_restart(stage, open_table):
    anna, _ = users = stage.people(2)
    await play.deal(stage, users, group := stage.group(users))
    match_id = play.match_of(stage, anna).id
    for _ in range(6):
        await play.tap_once(stage, users, group)
    table = await open_table(anna, match_id)
    await table.tap(table.button("Resign"))
    await table.tap(table.dialog.get_by_role("button", name="Resign"))
    await table.tap(table.button("Replay"))
    await expect(table.page.get_by_label("Players").get_by_role("img")).to_have_count(5)
    await table.says("Your chances of winning")

    await table.button("Next move").click()
    for _ in range(3):
        await table.page.keyboard.press("ArrowRight")
    await expect(table.status).to_contain_text("Move 4 of")
    await table.page.get_by_role("slider").fill("2")
    await expect(table.status).to_contain_text("Move 2 of")
    await stage.kill()
    await table.says("No connection")
    await stage.start()
    await expect(table.page.locator("body")).not_to_contain_text("No connection")
    await expect(table.status).to_contain_text("Move 2 of")
    await table.button("Previous move").click()
    await expect(table.status).to_contain_text("Move 1 of")
    await live.tell_page(table.page, "back_button_pressed")
    await table.says("Béla wins!")
