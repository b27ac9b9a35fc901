"""A forum's admins keep the bot to chosen topics."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from ladder import groups, topics
from tests.harness.play import deal, match_of, panel_of, play_out, tap_once
from tests.harness.stage import has_button
from tests.tgbot.tournaments.evening import tap
from tgbot.delivery.buttons import encode
from tgbot.general.group_settings import Page, Setting
from tgbot.general.topic_settings import AddThisTopic, AllowAllTopics, DropTopic

HOUR = 3600


class Forum(SimpleNamespace):
    def __init__(self, stage):
        anna, bela, cili = stage.people(3, started=True)
        chat = stage.group([anna, bela, cili], kind="forum")
        cards, news = (stage.telegram.add_topic(chat, n, by=anna) for n in ("<Cards>", "News"))
        super().__init__(stage=stage, chat=chat, anna=anna, bela=bela, cili=cili)
        self.cards, self.news = cards, news

    async def say(self, user, text, thread=None, **details):
        """The bot's new messages, in any topic."""
        before = self.stage.seen(user, self.chat)
        await self.stage.say(user, self.chat, text, thread=thread, **details)
        return [each for each in self.stage.seen(user, self.chat) if each not in before]

    async def page(self, thread):
        (menu,) = await self.say(self.anna, "/settings", thread)
        await self.stage.press(self.anna, menu, "Topics")
        return menu

    async def choose(self, thread):
        page = await self.page(thread)
        await self.stage.press(self.anna, page, page.buttons[0])
        return page

    async def resign(self, user):
        for _ in ("asked", "confirmed"):
            panel = panel_of(self.stage, user, self.chat)
            await self.stage.press(user, panel, "Resign")
            await self.stage.advance(2)
        return self.stage.find(user, self.chat, "Record")

    @property
    def chosen(self):
        return [each.thread_id for each in self.stage.read(groups.info_at, self.chat.id).topics]


@pytest.fixture
def forum(stage):
    return Forum(stage)


async def test_elsewhere_the_bot_points_to_its_topic_silently_and_rarely(stage, forum):
    page = await forum.choose(forum.cards)
    assert "In this group I keep to: <Cards>." in page.text
    await stage.restart()

    (pointer,) = await forum.say(forum.bela, "/play")
    assert (pointer.thread, pointer.is_silent) == (None, True)
    assert f'/{forum.cards}">&lt;Cards&gt;</a>' in pointer.html
    for name in [*stage.app.routes.commands, f"nothing@{stage.telegram.bot.username}"] * 2:
        assert await forum.say(forum.bela, f"/{name}") == []
    assert match_of(stage, forum.bela) is None
    await stage.advance(601)
    assert pointer.deleted
    assert len(await forum.say(forum.bela, "/top")) == 1
    (lobby,) = await forum.say(forum.bela, "/play", forum.cards)
    assert (lobby.thread, has_button(lobby, "Join")) == (forum.cards, True)


async def test_an_admin_adds_and_removes_topics_from_any_topic(stage, forum):
    await forum.choose(forum.cards)
    await forum.say(forum.bela, "/settings")
    page = await forum.choose(None)
    assert "I keep to: <Cards>, General." in page.text
    await stage.press(forum.anna, page, "✕ <Cards>")
    assert forum.chosen == [None]

    (menu,) = await forum.say(forum.anna, "/settings", forum.news, disguise="anonymous admin")
    assert "Topics: General" in menu.text
    await tap(stage, forum.anna, forum.chat, "Topics", "All topics")

    assert ("I answer in every topic" in menu.text, forum.chosen) == (True, [])


async def test_a_member_cannot_change_the_topics(stage, forum):
    await forum.choose(forum.cards)
    page = await forum.page(forum.news)

    for action in (AddThisTopic(), DropTopic(str(forum.cards)), AllowAllTopics()):
        press = await stage.answered(stage.telegram.send_data(forum.bela, page, encode(action)))
        assert "Only a group’s admins" in press.text
        await stage.advance(2)
    assert forum.chosen == [forum.cards]


async def test_no_more_topics_are_taken_than_the_limit(stage, forum, monkeypatch):
    monkeypatch.setattr(topics, "MOST_CHOSEN", 1)
    await forum.choose(forum.cards)

    press = await stage.press(forum.anna, await forum.page(forum.news), "Also in News")

    assert ("at most 1" in press.text, forum.chosen) == (True, [forum.cards])


async def test_a_group_that_is_no_forum_sees_none_of_it(stage):
    (anna,) = stage.people(1)
    group = stage.group([anna])
    menu = await stage.say(anna, group, "/settings")

    for action in (Setting(Page.TOPICS), AddThisTopic()):
        await stage.answered(stage.telegram.send_data(anna, menu, encode(action)))
        await stage.advance(2)
        assert ("Topics" in menu.text, has_button(menu, "Topics")) == (False, False)
        assert "This group’s defaults" in menu.text
    assert stage.read(groups.info_at, group.id).topics == ()


async def test_a_forum_that_switches_its_topics_off_has_the_bot_back(forum):
    await forum.choose(forum.cards)
    forum.chat.is_forum = False

    (lobby,) = await forum.say(forum.bela, "/play")

    assert (lobby.thread, has_button(lobby, "Join"), forum.chosen) == (None, True, [])


async def test_the_pointer_follows_a_renamed_topic(stage, forum):
    await forum.choose(forum.cards)
    stage.telegram.rename_topic(forum.chat, forum.cards, "Makaó", by=forum.anna)
    await stage.settle()

    (pointer,) = await forum.say(forum.bela, "/help")

    assert "I keep to: Makaó." in pointer.text


async def test_a_game_under_way_ends_where_it_is_and_its_rematch_moves(stage, forum):
    players = [forum.bela, forum.cili]
    await deal(stage, players, forum.chat, thread=forum.news)
    await forum.say(forum.anna, "/play", forum.news)
    await forum.choose(forum.cards)
    await stage.restart()

    offer = stage.find(forum.anna, forum.chat, "Another table")
    for button in offer.buttons:
        assert "I keep to: <Cards>" in (await stage.press(forum.anna, offer, button)).text
    (board,) = await forum.say(forum.bela, "/table", forum.news)
    assert (board.thread, has_button(board, "My hand")) == (forum.news, True)
    result = await forum.resign(forum.bela)
    assert result.thread == forum.news
    await stage.press(forum.cili, result, "Rematch")

    assert stage.find(forum.bela, forum.chat, "Join").thread == forum.cards


async def test_the_welcomes_button_opens_no_table_outside_the_chosen_topics(stage, forum):
    (welcome,) = await forum.say(forum.bela, "/start")
    await forum.choose(forum.cards)

    press = await stage.press(forum.bela, welcome, "Open a table")

    assert ("I keep to: <Cards>" in press.text, match_of(stage, forum.bela)) == (True, None)


@pytest.mark.parametrize("fate", ["dropped", "closed", "deleted"])
async def test_a_scheduled_tournament_moves_from_a_topic_that_is_lost(stage, forum, fate):
    await forum.say(forum.anna, "/tournament daily 21:00", forum.news)
    await tap(stage, forum.anna, forum.chat, "Budapest", "Save")
    await forum.choose(forum.cards)
    if fate != "dropped":
        await forum.choose(forum.news)
        getattr(stage.telegram, f"{fate[:-1]}_topic")(forum.chat, forum.news)
    await stage.restart()

    call = await stage.until(lambda: stage.find(forum.bela, forum.chat, "Ready"), 2 * HOUR, 60)

    assert (call.thread, call.is_silent) == (forum.cards, False)
    assert (forum.news in forum.chosen) == (fate == "closed")


async def test_a_season_closes_in_the_chosen_topic(make_stage):
    stage = await make_stage(start=datetime(2027, 3, 31, 12, tzinfo=UTC))
    forum = Forum(stage)
    players = [forum.bela, forum.cili]
    await deal(stage, players, forum.chat, thread=forum.news)
    await play_out(stage, players, forum.chat)
    await forum.choose(forum.cards)

    await stage.restart(down_for=24 * HOUR)

    assert stage.find(forum.anna, forum.chat, "Stop these messages").thread == forum.cards


async def test_a_game_outlives_the_only_chosen_topic(stage, forum):
    await forum.choose(forum.cards)
    await deal(stage, [forum.bela, forum.cili], forum.chat, thread=forum.cards, private=True)
    stage.telegram.delete_topic(forum.chat, forum.cards)

    result = await forum.resign(forum.bela)

    assert (result.thread, forum.chosen) == (None, [])


@pytest.mark.parametrize("has_own_table", [False, True])
async def test_commands_find_a_table_that_has_left_a_deleted_topic(stage, forum, has_own_table):
    players = [forum.bela, forum.cili]
    await deal(stage, players, forum.chat, thread=forum.cards, private=True)
    if has_own_table:
        await forum.say(forum.anna, "/play")
    stage.telegram.delete_topic(forum.chat, forum.cards)
    await tap_once(stage, players, forum.chat)
    await stage.restart()

    (board,) = [each for each in await forum.say(forum.anna, "/table") if "pile" in each.text]
    (question,) = await forum.say(forum.anna, "/stop", reply_to=board)
    await stage.press(forum.anna, question, "Stop the game")

    assert (board.thread, match_of(stage, forum.bela)) == (None, None)


async def test_an_admin_gets_the_bot_out_of_a_topic_that_was_deleted_unnoticed(stage, forum):
    await forum.choose(forum.cards)
    stage.telegram.delete_topic(forum.chat, forum.cards)
    (pointer,) = await forum.say(forum.bela, "/play")
    assert "An admin can change that with /settings" in pointer.text

    await stage.press(forum.anna, await forum.page(None), "✕ <Cards>")

    assert has_button((await forum.say(forum.bela, "/play"))[0], "Join")


async def test_nothing_spills_into_general_while_the_only_chosen_topic_is_closed(stage, forum):
    await forum.choose(forum.cards)
    await deal(stage, [forum.bela, forum.cili], forum.chat, thread=forum.cards, private=True)
    stage.telegram.close_topic(forum.chat, forum.cards)

    await forum.resign(forum.bela)

    assert match_of(stage, forum.cili) is None
    assert {each.thread for each in stage.seen(forum.anna, forum.chat)} == {forum.cards}
