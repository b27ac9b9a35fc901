from datetime import UTC, datetime

import pytest

from ladder import groups, players
from tests.harness import play
from tests.harness.stage import has_button
from tgbot.language import CODES

DAY = 24 * 3600
LAST_EVENING = datetime(2027, 3, 31, 20, tzinfo=UTC)


@pytest.fixture
async def stage(make_stage):
    return await make_stage(start=LAST_EVENING)


@pytest.fixture
def club(stage, league):
    """A group whose games the league finishes. Returns it, and its players' ids."""

    def meet(users, **details):
        group = stage.group(users, **details)
        league.now = stage.clock.now()
        league.group = league.write(groups.meet, group.id, "Card night", "en").id
        return group, [league.write(players.meet, players.Profile(u.id, u.name)).id for u in users]

    return meet


def closings(stage, user, group):
    return [
        each for each in stage.seen(user, group) if "🥇" in each.text and "🔕" in str(each.buttons)
    ]


async def test_a_month_from_its_first_game_to_its_title_across_a_restart(stage):
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    await play.deal(stage, users, group)
    await play.play_out(stage, users, group)
    result = stage.last(anna, group).text
    winner, loser = (anna, bela) if "Anna wins" in result else (bela, anna)
    assert f"Season: {winner.name} +2, {loser.name} +1" in result
    top = await stage.say(anna, group, "/top")
    await stage.press(bela, top, "Season")
    assert "Card night · March 2027" in top.text
    assert f"🥇 {winner.name} · 2 points · 1 game\n🥈 {loser.name} · 1 point · 1 game" in top.text
    await stage.press(bela, top, "Ratings")
    assert f"🥇 {winner.name} · 1520?" in top.text
    assert "Season champions" not in (await stage.say(anna, group, "/champions")).text

    await stage.restart(down_for=DAY)
    await stage.restart()

    (closing,) = closings(stage, anna, group)
    assert f"March 2027\n1 game · 2 players\n\n🥇 {winner.name} · 2 points" in closing.text
    assert ("Biggest attack" in closing.text, closing.photo is not None) == (True, True)
    assert closing.is_silent
    champions = await stage.say(anna, group, "/champions")
    assert f"{winner.name} · March 2027 · 2 points" in champions.text
    assert "1 season won: March 2027" in (await stage.say(winner, group, "/me")).text
    assert "season won" not in (await stage.say(loser, group, "/me")).text
    season = await stage.say(anna, anna.private, "/top season")
    assert ("April 2027" in season.text, "Nobody has a point" in season.text) == (True, True)
    await stage.press(anna, season, "March 2027")
    assert f"This season is over.\n\n🥇 {winner.name}" in season.text


async def test_an_admin_stops_the_closing_message_and_brings_it_back(stage, league, club):
    admin, member = users = stage.people(2)
    group, ids = club(users)

    async def a_month_passes():
        league.now = stage.clock.now()
        league.game(*ids)
        await stage.restart(down_for=31 * DAY)
        return closings(stage, admin, group)

    (closing,) = await a_month_passes()
    assert "admins" in (await stage.press(member, closing, "Stop")).text
    assert not has_button(await stage.say(admin, group, "/top season"), "Announce")
    for _ in range(2):
        assert "without a message" in (await stage.press(admin, closing, "Stop")).text
    assert len(await a_month_passes()) == 1
    await stage.press(admin, await stage.say(admin, group, "/top season"), "Announce")
    assert len(await a_month_passes()) == 2
    assert "3 seasons won" in (await stage.say(admin, group, "/me")).text


@pytest.mark.parametrize("code", CODES)
async def test_the_longest_closing_keeps_its_picture_and_names_stay_text(stage, league, club, code):
    users = [stage.telegram.add_user(f"<b>{'W' * 30}") for _ in range(7)]
    group, (loser, *winners) = club(users)
    league.write(groups.update, league.group, language=code)
    for winner in winners * 2:
        league.game(winner, loser)
    await stage.restart(down_for=DAY)
    (closing,) = await stage.until(lambda: closings(stage, users[0], group))
    assert closing.photo
    assert closing.text.count("🥇 <b>WWW") == 6
    assert ("The season is over" in closing.text) == (code == "en")


async def test_the_result_says_who_is_beyond_the_days_ten_games(stage, league, club):
    anna, _ = users = stage.people(2)
    group, ids = club(users)
    for other in league.people(10):
        league.game(ids[0], other)
    await play.deal(stage, users, group)
    await play.arrange(stage, anna, ["9H", "10L KL"], "8H")
    await play.play_out(stage, users, group)
    told = "Season: Béla +1\n📅 Anna: no season points beyond 10 games a day that were given up"
    assert told in stage.last(anna, group).text


async def test_no_forged_button_shows_a_strangers_season(stage, league, club):
    *users, stranger = stage.people(3)
    group, ids = club(users)
    league.game(*ids)
    own = await stage.say(stranger, stranger.private, "/top")
    for data in (f"ss|{league.group}|0|0", "ss|0|0|0", "ss|-7|202703|-1", "za|0"):
        press = await stage.answered(stage.telegram.send_data(stranger, own, f"1|{data}"))
        assert press.text
        assert "Anna" not in own.text
    top = await stage.say(users[0], group, "/top szezon 9")
    for month in (202713, -5, 999999999, 999912):
        await stage.answered(
            stage.telegram.send_data(users[0], top, f"1|ss|{league.group}|{month}|9")
        )
        assert "March 2027" in top.text


async def test_someone_removed_from_the_group_is_off_its_lists_until_they_are_back(
    stage, league, club
):
    anna, bela = users = stage.people(2)
    group, ids = club(users)
    league.game(*reversed(ids))

    async def is_listed():
        lists = [await stage.say(anna, group, each) for each in ("/top", "/top season")]
        return ["Béla" in each.text for each in lists]

    assert await is_listed() == [True, True]
    stage.telegram.ban(bela, group, by=anna)
    await stage.settle()
    assert await is_listed() == [False, False]
    stage.telegram.join(bela, group)
    await stage.say(bela, group, "/me")
    assert await is_listed() == [True, True]
