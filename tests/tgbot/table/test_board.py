import unicodedata

import pytest

from tests.harness import play
from tgbot.language.text import length


async def test_a_deleted_board_is_posted_again(game):
    """Situation 19."""
    game.stage.telegram.delete(game.board)

    await game.tap(game.users[0], "▸ 🔔 IX")

    assert "Anna played 🔔 IX" in game.board.text


async def test_table_posts_the_board_again(game):
    old = game.board

    new = await game.stage.say(game.users[2], game.group, "/table")

    assert old.deleted
    assert new.text == old.text


@pytest.mark.parametrize("in_topic", [True, False])
async def test_every_message_stays_in_its_topic(stage, in_topic):
    """Situation 14."""
    users = stage.people(4)
    forum = stage.group(users, kind="forum")
    topics = [stage.telegram.add_topic(forum, name, by=users[0]) for name in ("Cards", "Other")]
    thread = topics[0] if in_topic else None
    threads = []
    stage.telegram.on_message.append(lambda m: m.sender.is_bot and threads.append(m.thread))

    await play.deal(stage, users[:2], forum, thread=thread)
    await stage.advance(200)

    assert "void" in stage.last(users[0], forum).text
    assert set(threads) == {thread}


async def test_each_topic_has_a_table_of_its_own(stage):
    users = stage.people(2)
    forum = stage.group(users, kind="forum")
    topic = stage.telegram.add_topic(forum, "Cards", by=users[0])

    lobbies = [await stage.say(users[0], forum, "/play", thread=t) for t in (topic, None)]

    assert [(lobby.thread, lobby.deleted) for lobby in lobbies] == [(topic, False), (None, False)]


async def test_names_stay_text_fit_and_tell_players_apart(make_game):
    """Situation 17."""
    names = ["<b>Eve</b> &amp; {0}", "😀" * 64, "\u202eevil\u2066", "\u3164\u200b", "Sam", "Sam"]
    game = await make_game(["9B KL"] * 6)
    for user, name in zip(game.users, names, strict=True):
        game.stage.telegram.rename(user, name)
        await game.tap(user, "Makaó!")

    rows = [line for line in game.board.text.split("\n") if "2 cards" in line]
    shown = [row.partition(" ")[2].partition(" · ")[0] for row in rows]

    assert shown == ["<b>Eve</b> &amp; {0}", "😀" * 7 + "…😀😀", "evil", "Player", "Sam", "Sam 2"]
    assert max(map(length, shown)) <= 20
    assert not any(unicodedata.category(letter) == "Cf" for letter in game.board.text)


async def test_a_group_that_becomes_a_supergroup_keeps_its_game_and_ladder(make_game):
    """Situation 15."""
    game = await make_game(["9B 9L", "9H 10H KH"], kind="group")
    stage, (anna, bela) = game.stage, game.users
    await stage.say(anna, game.group, "/settings Budapest")

    game.group = stage.telegram.upgrade(game.group, by=anna)
    await stage.settle()
    for user, card in ((anna, "▸ 🔔 IX"), (bela, "▸ ❤️ IX"), (anna, "▸ 🍃 IX")):
        await play.open_hand(stage, user, game.group)
        await game.tap(user, card)

    assert "🥇 Anna · 1520 (+20)" in stage.last(anna, game.group).text
    assert "Anna" in (await stage.say(bela, game.group, "/top")).text
    assert "Europe/Budapest" in (await stage.say(anna, game.group, "/settings")).text


async def test_each_picture_is_uploaded_once_and_a_move_costs_one_edit(make_game):
    game = await make_game(["9B 9H KL", "9H 9B KH"], "9H")
    anna, bela = game.users
    board, first = game.board, game.board.photo
    await game.tap(anna, "▸ 🔔 IX")
    await game.stage.restart()
    edits = board.edits

    await game.tap(bela, "▸ ❤️ IX")

    assert board.photo is first
    assert board.edits == edits + 1


async def test_a_picture_that_telegram_has_lost_is_uploaded_again(make_game):
    game = await make_game(["9B 9H KL", "9H 9B KH"], "9H")
    first = game.board.photo
    await game.tap(game.users[0], "▸ 🔔 IX")
    game.stage.telegram.files.clear()

    await game.tap(game.users[1], "▸ ❤️ IX")

    assert game.board.photo.data == first.data
    assert game.board.photo.id != first.id


async def test_where_photos_are_forbidden_the_board_is_text(game):
    game.stage.telegram.forbid_photos(game.group)

    await game.tap(game.users[0], "▸ 🔔 IX")

    assert game.board.photo is None
    assert "On the pile: 🔔 IX" in game.board.text


async def test_a_group_can_switch_to_the_text_board(game):
    anna = game.users[0]
    settings = await game.stage.say(anna, game.group, "/settings")

    await game.stage.press(anna, settings, "Card pictures")

    assert game.board.photo is None
