"""Bars and bans hold at a friendly table as they do at others."""

from ladder.ratings import sanctions
from tests.harness import play
from tests.harness.company import seated_with, tap, win_a_game
from tests.tgbot.invitations.test_any_chat import invite, join
from tests.tgbot.invitations.test_links import accept, calls, link_of
from tests.tgbot.moderation.admins import kick

BARRED = "You are barred from this group’s tables"


async def test_a_bar_holds_at_the_invitations_in_its_group_and_at_no_other(stage):
    anna, pest = users = stage.people(2, started=True)
    group = stage.group(users)
    await stage.say(anna, group, "/help")
    played, waiting = [await stage.send_inline(anna, group) for _ in range(2)]
    await join(stage, played, *users)
    await stage.press(anna, played, "Start")
    await win_a_game(stage, users)
    await join(stage, waiting, pest, anna)

    await kick(stage, anna, group, pest, "Bar for good")

    assert "1. Anna · host" in waiting.text
    assert "Béla" not in waiting.text
    assert BARRED in (await tap(stage, pest, pest.private, "Rematch")).text
    assert BARRED in (await join(stage, played, pest, label="Rematch")).text
    assert BARRED in (await join(stage, await stage.send_inline(pest, group), pest)).text
    await join(stage, await invite(stage, users), pest)
    assert seated_with(stage, pest) == ["Béla"]


async def test_a_banned_player_neither_accepts_a_link_nor_is_reached_by_their_own(stage):
    anna, pest = stage.people(2)
    annas, pests = await link_of(stage, anna), await link_of(stage, pest)
    await stage.write(sanctions.set_ban, f"tg:{pest.id}", banned=True)
    assert "banned" in (await accept(stage, pest, annas)).text
    assert "no longer works" in (await accept(stage, anna, pests)).text
    assert (play.match_of(stage, anna), calls(stage, anna)) == (None, [])
