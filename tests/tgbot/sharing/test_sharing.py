"""Sharing a result, a title or a solved puzzle to a chat that the bot is not in."""

import re
from datetime import UTC, datetime

import pytest

from ladder.ratings import sanctions
from ladder.tournaments import voiding
from tests.harness import live, play
from tests.harness.sight import has_button
from tests.harness.table_page import TablePage
from tests.ladder.ratings.league import credit_moves
from tests.ladder.test_privacy import everything_stored
from tests.tgbot.puzzle.test_puzzle import fail, made_here, make, solve, todays  # noqa: F401
from tests.tgbot.ranked.test_queueing import start_duel
from tests.tgbot.tournaments.evening import concede, let_the_first_win
from tests.tgbot.tournaments.test_evenings import by_buttons

DAY = 24 * 3600
CACHED_SECONDS = 5


async def offered(stage, user, text):
    await stage.advance(CACHED_SECONDS)
    return await offered_at_once(stage, user, text)


async def offered_at_once(stage, user, text):
    return [each.content.text for each in (await stage.query(user, user.private, text)).results]


def link_in(message):
    return re.search(r'href="(.+?)"', message.html)[1]


async def duel(stage):
    """Anna wins a ranked match."""
    anna, bela = stage.people(2, started=True)
    await start_duel(stage, anna, bela)
    match_id = play.match_of(stage, anna).id
    await concede(stage, bela)
    return anna, bela, match_id


async def test_a_result_goes_from_its_ending_to_a_friend_who_is_then_welcomed(stage):
    anna, bela, _ = await duel(stage)
    [friend] = stage.people(1)
    pair, ending = stage.telegram.add_pair(anna, friend), stage.find(anna, anna.private, "Share")
    assert [len(row) for row in ending.content.rows] == [3, 2]
    query = ending.button("Share").query
    await stage.restart()

    shared = await stage.send_inline(anna, pair, query)

    assert shared.text == (
        "🏆 Anna wins a game of Makaó!\nRanked match · Hungarian · 1 Mar 2027\n"
        "Place 1 of 2 · Rating 1520 (+20)\nEveryone else left the game.\n\n🃏 Play Makaó"
    )
    assert shared.inline_id is None  # so no made-up press can have it edited
    assert has_button(await stage.follow(friend, link_in(shared)), "Play the computer")
    [losers] = await offered(stage, bela, query)
    assert losers.startswith("🃏 Béla plays Makaó")
    assert ("Place 2 of 2 · Rating 1480 (−20)" in losers, "Anna" in losers) == (True, False)


async def test_only_ones_own_standing_result_is_offered_and_no_query_stores_anything(stage):
    anna, bela, match_id = await duel(stage)
    known, unknown = stage.people(2)
    await stage.say(known, known.private, "/start")
    await stage.advance(60)
    before = stage.read(everything_stored)
    for user in (known, unknown):
        for text in (f"result {match_id}", "result", "title", "title 1", "puzzle", "puzzle 1"):
            assert await offered_at_once(stage, user, text) == []
    for text in ("result 0", "result -1", "result x", f"result {10**30}", "result ١", "title <b>"):
        assert await offered_at_once(stage, anna, text) == []
    assert "Anna wins" in (await offered_at_once(stage, anna, ""))[-1]
    assert stage.read(everything_stored) == before

    await stage.write(sanctions.void, match_id)
    for user in (anna, bela):
        assert await offered(stage, user, f"result {match_id}") == []
        assert await offered(stage, user, "result") == []


async def test_a_groups_game_names_neither_the_group_nor_the_others(stage):
    users = [stage.telegram.add_user("<b>Eve</b> & co"), *stage.people(2)]
    group = stage.group(users)
    await play.deal(stage, users, group)
    assert await offered(stage, users[0], f"result {play.match_of(stage, users[0]).id}") == []
    await concede_in(stage, users[1:], group)
    assert not stage.find(users[0], group, "Share")
    [text] = await offered(stage, users[0], "result")
    assert text == (
        "🏆 <b>Eve</b> & co wins a game of Makaó!\nHungarian · 1 Mar 2027\nPlace 1 of 3\n"
        "Everyone else left the game."
        "\n\n🃏 Play Makaó"
    )


async def concede_in(stage, users, group):
    for user in users:
        for _ in ("asked", "confirmed"):
            await stage.press(user, play.panel_of(stage, user, group), "Resign")


async def test_a_champion_shares_the_title_until_it_is_taken_back(stage):
    anna, bela, *_ = users = stage.people(4)
    await by_buttons(stage, users)
    final = play.match_of(stage, anna).id
    await let_the_first_win(stage, users)
    await stage.advance(5)
    news = stage.last(anna, anna.private)
    assert "You are the champion" in news.text
    assert not has_button(stage.last(bela, bela.private), "Share")
    query = news.button("Share").query
    await stage.restart()

    text = "👑 Anna wins a Makaó tournament!\nKnockout · Hungarian\n4 players · 1 Mar 2027"
    text += "\n\n🃏 Play Makaó"
    assert await offered(stage, anna, query) == [text]
    card = await stage.say(anna, anna.private, "/me")
    assert await offered(stage, anna, card.button("Share my title").query) == [text]
    assert await offered(stage, bela, query) == []
    assert not has_button(await stage.say(bela, bela.private, "/me"), "Share")
    for banned in (True, False):
        await stage.write(sanctions.set_ban, f"tg:{anna.id}", banned=banned)
        assert await offered(stage, anna, query) == ([] if banned else [text])
    await stage.write(sanctions.void, final)
    await stage.write(voiding.take_back, final)
    assert await offered(stage, anna, query) == []


async def test_a_seasons_title_is_shared_once_it_closes_and_by_its_holder(make_stage):
    stage = await make_stage(start=datetime(2027, 3, 31, 20, tzinfo=UTC))
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    await play.deal(stage, users, group)
    match_id = play.match_of(stage, anna).id
    await stage.write(credit_moves, match_id)
    await concede_in(stage, [bela], group)
    assert await offered(stage, anna, "title") == []
    await stage.restart(down_for=DAY)

    query = stage.find(anna, group, "Share my title").button("Share my title").query
    assert await offered(stage, anna, query) == [
        "👑 Anna wins a group’s Makaó season!\nMarch 2027\n\n🃏 Play Makaó"
    ]
    assert await offered(stage, bela, query) == []
    await stage.write(sanctions.set_ban, f"tg:{anna.id}", banned=True)
    assert await offered(stage, anna, query) == []


@pytest.mark.usefixtures("made_here")
async def test_a_solved_puzzle_gives_nothing_away_and_leads_to_the_puzzle(stage):
    anna, bela, friend = stage.people(3)
    await solve(stage, anna)
    await stage.advance(DAY)
    query = (await solve(stage, anna)).button("Share").query
    await stage.restart()

    shared = await stage.send_inline(anna, stage.telegram.add_pair(anna, friend), query)

    assert shared.text == (
        "🧩 Anna solves the daily Makaó puzzle at the first try!\nPolish · 2 Mar 2027\n"
        "🔥 Streak: 2 days"
        "\n\n🧩 Today’s puzzle"
    )
    assert shared.inline_id is None
    assert (await offered(stage, anna, ""))[-1] == shared.text
    opened = await stage.follow(friend, link_in(shared))
    assert ("Polish" in opened.text, "Your turn" in opened.text) == (True, True)
    assert await offered(stage, friend, query) == []

    second_try = await fail(stage, bela)
    await stage.press(bela, second_try, "Try again")
    for move in todays(stage, "polish").solution:
        await make(stage, bela, second_try, move)
    assert ("Solved!" in second_try.text, has_button(second_try, "Share")) == (True, False)
    assert await offered(stage, bela, query) == []

    await stage.advance(DAY)
    assert await offered(stage, anna, query) == [shared.text.replace("\n🔥 Streak: 2 days", "")]


async def test_there_is_no_share_button_while_inline_mode_is_off(stage):
    stage.telegram.inline_mode = stage.telegram.quirks.has_settings = False
    await stage.restart()
    anna, _, _ = await duel(stage)
    assert stage.find(anna, anna.private, "Rematch")
    assert not stage.find(anna, anna.private, "Share")


@live.needs_chromium
async def test_the_live_table_hands_a_players_query_to_telegram_if_it_has_inline_mode(make_stage):
    stage = await make_stage(live=True)
    anna, _, match_id = await duel(stage)
    async with live.chromium() as browser:
        table = await TablePage.open(browser, stage, anna, match_id)
        await table.page.evaluate("void (Telegram.WebApp.switchInlineQuery = (q) => (asked = q))")
        await table.button("Share").click()
        [text] = await offered(stage, anna, await table.page.evaluate("asked"))
        assert "Anna wins" in text

        stage.telegram.inline_mode = False
        without = await TablePage.open(browser, stage, anna, match_id)
        await without.button("Replay").wait_for()
        assert await without.button("Share").count() == 0
    assert table.problems + without.problems == []
