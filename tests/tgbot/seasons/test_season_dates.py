"""A term in the chat. It is Monday 1 March 2027."""

from datetime import date

import pytest

from ladder import groups
from ladder.tournaments.schedule.endings import read_spans
from tests.harness import play
from tests.harness.stage import has_button
from tests.tgbot.seasons.test_seasons import DAY, closings
from tests.tgbot.tournaments.evening import tap, texts
from tgbot.language import CODES, speak


def spaced(text):
    return " ".join(text.split())


async def reply(stage, user, group, text):
    return await stage.say(user, group, text, reply_to=stage.last(user, group))


async def game(stage, users, group):
    await play.deal(stage, users, group)
    await play.play_out(stage, users, group)


async def test_a_term_from_its_tapped_dates_to_its_title_across_a_restart(stage):
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    await game(stage, users, group)
    winner = anna if "Anna wins" in stage.last(anna, group).text else bela
    await stage.say(bela, group, "/top season")
    assert "admins" in (await tap(stage, bela, group, "Season dates")).text
    await tap(stage, anna, group, "Season dates", "From Mon 1 Mar", "April")
    await stage.restart()
    await tap(stage, anna, group, "Tue 20 Apr")
    assert "keeps its points" in stage.last(anna, group).text
    assert "21 – 30 Apr 2027 A season of under 21 days" in spaced(stage.last(anna, group).text)
    assert "admins" in (await tap(stage, bela, group, "Save")).text
    await tap(stage, anna, group, "Save")
    term = "1 Mar – 20 Apr 2027"
    assert f"Anna set the dates of a season: {term}" in spaced(texts(stage, bela, group))

    await stage.restart(down_for=40 * DAY)
    assert not closings(stage, anna, group)
    top = await stage.say(bela, group, "/top season")
    assert (term in spaced(top.text), f"🥇 {winner.name}" in top.text) == (True, True)
    await stage.restart(down_for=11 * DAY)
    (closing,) = closings(stage, anna, group)
    assert f"The season is over: {term}" in spaced(closing.text)
    assert f"1 season won: {term}" in spaced((await stage.say(winner, group, "/me")).text)
    assert f"{winner.name} · {term}" in spaced((await stage.say(anna, group, "/champions")).text)
    top = await stage.say(bela, group, "/top season")
    assert ("21 – 30 Apr 2027" in spaced(top.text), "gives no title" in top.text) == (True, True)
    group_id = stage.read(groups.info_at, group.id).id
    await stage.answered(stage.telegram.send_data(bela, top, f"1|ss|{group_id}|202704|0"))
    assert f"{term} This season is over." in spaced(top.text)


async def test_typed_dates_follow_a_season_that_is_well_under_way(stage):
    anna, _ = users = stage.people(2)
    group = stage.group(users)
    await game(stage, users, group)
    await stage.say(anna, group, "/settings")
    await tap(stage, anna, group, "Season dates")
    await stage.restart()
    for text, shown in (
        ("until 31 June", "is not a date"),
        ("from 5 April until 6 April", "from four weeks to a year"),
        ("from 5/4 until 30 June", "Which do you mean?"),
        ("20 March", "The season begins on 20 Mar 2027"),
        ("from 15 March", "Which is its last day?"),
        ("30 June", "The running season becomes: 1 – 14 Mar 2027 A season of under 21 days"),
    ):
        assert shown in spaced((await reply(stage, anna, group, text)).text)

    stale = stage.last(anna, group).button("Save").data
    await stage.restart(down_for=7 * DAY)
    page = await stage.say(anna, group, "/top season")
    await stage.answered(stage.telegram.send_data(anna, page, stale))
    assert "New dates: 1 Apr – 30 Jun 2027 ⚠️ It cannot begin" in spaced(page.text)
    await tap(stage, anna, group, "Save")
    assert "Running: March 2027 Planned: 1 Apr – 30 Jun 2027" in spaced(page.text)
    await stage.say(anna, group, "/settings")
    await tap(stage, anna, group, "Season dates", "Back to months", "Save")
    assert "Anna went back to a season each month." in texts(stage, anna, group)
    assert not has_button(await stage.say(anna, anna.private, "/top season"), "Season dates")


@pytest.mark.parametrize("code", CODES)
def test_the_example_is_understood_and_may_have_begun_already(code):
    text = speak(code).say_as(
        "an example that the bot must understand", "from 6 September until 20 December"
    )
    today = date(2027, 10, 10)
    assert read_spans(text, today, None, today) == [
        (date(year, 9, 6), date(year, 12, 20)) for year in (2028, 2027)
    ]
