"""A knockout and a Swiss from the first round to the champion, in Chromium."""

import pytest
from playwright.async_api import expect

from tests.harness import live, play
from tests.tgbot.tournaments.evening import concede, enter

pytestmark = live.needs_chromium


@pytest.fixture
def stage(live_stage):
    return live_stage


async def begin(stage, count, words):
    users = stage.people(count, started=True)
    group = stage.group(users)
    await stage.say(users[0], group, f"/tournament now {words}")
    for user in users:
        await enter(stage, user, group, "Ready")
    await stage.advance(185)
    return users


def at_table_of(stage, user, users):
    names = [seat.person.name for seat in play.match_of(stage, user).seats]
    return [each for each in users if each.name in names and each is not user]


async def resign(table):
    await table.tap(table.button("Resign"))
    await table.tap(table.dialog.get_by_role("button", name="Resign"))


async def end_round(stage, users):
    for user in users:
        if play.match_of(stage, user):
            await concede(stage, user)
    await stage.advance(3)


async def test_a_knockout_says_who_goes_on_who_is_out_and_who_has_won(stage, open_table):
    anna, *others = users = await begin(stage, 7, "knockout")
    beaten = at_table_of(stage, anna, users)
    table = await open_table(anna, play.match_of(stage, anna).id)
    await concede(stage, *beaten)
    await stage.advance(3)
    await table.says("Round 1 of 2: You are through to the next round! Stay close")
    loser = await open_table(beaten[0], None)
    await loser.says("You are knocked out.")

    await end_round(stage, others)
    await stage.advance(25)
    await expect(table.hand).to_have_count(5)
    champion, *finalists = at_table_of(stage, anna, users)
    await resign(table)
    await stage.advance(3)
    await table.says("Round 2 of 2: Your table is still playing.")
    await expect(table.page.locator("body")).not_to_contain_text("I deal again")
    await expect(table.button("Withdraw")).to_have_count(0)

    await concede(stage, *finalists)
    await stage.advance(5)
    await table.says("Your place: 4 of 7.")
    await loser.says(champion.name)
    await loser.tap(loser.button("Standings"))
    await loser.says("Card night")


async def test_a_swiss_tells_of_a_bye_and_a_watcher_hears_how_it_ended(stage, open_table):
    users = await begin(stage, 5, "swiss")
    (resting,) = (user for user in users if not play.match_of(stage, user))
    others = [user for user in users if user is not resting]
    table = await open_table(resting, None)
    await table.says("Round 1 of 3: You have no game this round.")
    await end_round(stage, others)
    await stage.advance(25)
    await expect(table.hand).to_have_count(5)
    await resign(table)
    await stage.advance(3)
    await table.says("Round 2 of 3: You lose this round.")
    await end_round(stage, others)
    await stage.advance(25)
    await expect(table.hand).to_have_count(5)
    await resign(table)
    await stage.advance(3)
    await table.tap(table.button("Standings"))
    await table.tap(table.button("Watch"))
    await table.says("You have no game left to play")
    await end_round(stage, others)
    await stage.advance(5)
    await table.says("Your place: ")
