from io import BytesIO

import pytest
from PIL import Image
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto
from telegram.error import BadRequest, ChatMigrated, Forbidden

from tgbot.sandbox import Button


def keyboard(*rows):
    return InlineKeyboardMarkup(
        [[InlineKeyboardButton(data, callback_data=data) for data in row] for row in rows]
    )


def picture(size=(40, 20)):
    file = BytesIO()
    Image.new("L", size).save(file, "PNG")
    return file.getvalue()


def refused(reason, kind=BadRequest):
    return pytest.raises(kind, match=f"(?i){reason}")


async def test_a_user_sees_what_the_bot_sent_and_each_version_is_kept(
    bot, telegram, group, anna, clock
):
    markup = InlineKeyboardMarkup([[InlineKeyboardButton("Go", None, "go", style="success")]])
    sent = await bot.send_message(group.id, "<b>1</b> &lt; 2", "HTML", reply_markup=markup)
    [seen] = telegram.messages(anna, group)
    assert (seen.text, seen.html, sent.text_html) == ("1 < 2", "<b>1</b> &lt; 2", seen.html)
    assert seen.rows == ((Button("Go", data="go", style="success"),),)

    clock.time += 5
    await bot.edit_message_text("later", group.id, sent.id)
    assert (seen.text, seen.rows, seen.changed_at) == ("later", (), clock.time)
    assert [version.text for version in group.shown] == ["1 < 2", "later"]


async def test_lengths_are_counted_in_utf16_after_parsing(bot, group):
    await bot.send_message(group.id, f"<b>{'🃏' * 2048}</b>", "HTML")
    with refused("message is too long"):
        await bot.send_message(group.id, "🃏" * 2048 + "x")
    with refused("caption is too long"):
        await bot.send_photo(group.id, picture(), "🃏" * 513)
    with refused("text is empty"):
        await bot.send_message(group.id, "<b> </b>", "HTML")


async def test_keyboards_have_limits(bot, group):
    await bot.send_message(group.id, "x", reply_markup=keyboard(["é" * 32] * 8, *[["a"]] * 92))
    for markup, reason in [
        (keyboard(["é" * 33]), "BUTTON_DATA_INVALID"),
        (keyboard(["a"] * 9), "reply markup is too long"),
        (keyboard(*[["a"]] * 101), "reply markup is too long"),
        (InlineKeyboardMarkup([[InlineKeyboardButton("a", "javascript:x")]]), "URL_INVALID"),
        (InlineKeyboardMarkup([[InlineKeyboardButton("a", None, "a", style="red")]]), "style"),
    ]:
        with refused(reason):
            await bot.send_message(group.id, "x", reply_markup=markup)


async def test_edits_and_deletions_are_refused_as_on_telegram(bot, telegram, group, anna, clock):
    sent = await bot.send_message(group.id, "<b>x</b>", "HTML")
    theirs = telegram.say(anna, group, "hello")
    with refused("not modified"):
        await bot.edit_message_text("<strong>x</strong> ", group.id, sent.id, parse_mode="HTML")
    with refused("can't be edited"):
        await bot.edit_message_text("y", group.id, theirs.id)
    with refused("can't be deleted"):
        await bot.delete_message(group.id, theirs.id)

    clock.time += 48 * 3600
    await bot.edit_message_reply_markup(group.id, sent.id, reply_markup=keyboard(["a"]))
    with refused("can't be deleted"):
        await bot.delete_message(group.id, sent.id)

    telegram.delete(group.messages[sent.id])
    with refused("MESSAGE_ID_INVALID"):
        await bot.edit_message_text("y", group.id, sent.id)
    with refused("message to delete not found"):
        await bot.delete_message(group.id, sent.id)


async def test_a_text_can_become_a_photo_but_not_the_reverse(bot, telegram, group, anna):
    text = await bot.send_message(group.id, "x")
    media = InputMediaPhoto(picture(), "<i>pile</i>", "HTML")
    photo = await bot.edit_message_media(media, group.id, text.id)
    assert (photo.caption_html, photo.photo[-1].width) == ("<i>pile</i>", 40)
    with refused("there is no text in the message to edit"):
        await bot.edit_message_text("y", group.id, text.id)

    await bot.edit_message_caption(group.id, text.id, caption="new")
    await bot.send_photo(group.id, photo.photo[-1].file_id)
    seen = [(message.text, message.photo.data) for message in telegram.messages(anna, group)]
    assert seen == [("new", picture()), ("", picture())]


async def test_bad_or_forbidden_photos_are_refused(bot, telegram, group):
    for photo, reason in [
        ("photo-999", "wrong file identifier"),
        (b"words", "IMAGE_PROCESS_FAILED"),
        (picture((210, 10)), "PHOTO_INVALID_DIMENSIONS"),
    ]:
        with refused(reason):
            await bot.send_photo(group.id, photo)
    telegram.forbid_photos(group)
    with refused("not enough rights to send photos"):
        await bot.send_photo(group.id, picture())


async def test_a_document_keeps_its_name_and_bytes(bot, telegram, anna):
    await bot.send_document(anna.id, b"\x00{}", filename="Makaó 1.json")
    [seen] = telegram.messages(anna, anna.private)
    assert (seen.document.name, seen.document.data) == ("Makaó 1.json", b"\x00{}")


async def test_a_private_chat_is_closed_until_started_and_while_blocked(bot, telegram, bela, fetch):
    with refused("can't initiate conversation", Forbidden):
        await bot.send_message(bela.id, "x")
    telegram.follow(bela, f"https://t.me/{telegram.bot.username}?start=t_1")
    await bot.send_message(bela.id, "x")
    telegram.block_bot(bela)
    with refused("blocked by the user", Forbidden):
        await bot.send_message(bela.id, "x")
    telegram.unblock_bot(bela)
    await bot.send_message(bela.id, "x")

    start, *changes = await fetch()
    assert start.message.text == "/start t_1"
    assert [u.my_chat_member.new_chat_member.status for u in changes] == ["kicked", "member"]


async def test_a_muted_or_removed_bot_cannot_write(bot, telegram, group, anna, fetch):
    telegram.mute_bot(group, by=anna)
    with refused("not enough rights to send text messages"):
        await bot.send_message(group.id, "x")
    telegram.remove_bot(group, by=anna)
    with refused("kicked from the supergroup chat", Forbidden):
        await bot.send_message(group.id, "x")
    telegram.add_bot(group, by=anna, admin=True)
    await bot.leave_chat(group.id)
    with refused("not a member of the supergroup chat", Forbidden):
        await bot.send_message(group.id, "x")

    changes = [update.my_chat_member for update in await fetch() if update.my_chat_member]
    statuses = [change.new_chat_member.status for change in changes]
    assert statuses == ["restricted", "kicked", "administrator", "left"]


async def test_messages_go_only_to_open_topics(bot, telegram, anna):
    forum = telegram.add_group("Forum", [anna], kind="forum")
    topic = telegram.add_topic(forum, "Cards", by=anna)
    sent = await bot.send_message(forum.id, "x", message_thread_id=topic)
    assert sent.is_topic_message
    assert forum.messages[sent.id].thread == topic
    with refused("message thread not found"):
        await bot.send_message(forum.id, "x", message_thread_id=1)
    telegram.close_topic(forum, topic)
    with refused("TOPIC_CLOSED"):
        await bot.send_message(forum.id, "x", message_thread_id=topic)
    assert not (await bot.send_message(forum.id, "General")).is_topic_message


async def test_an_upgrade_kills_the_old_ids(bot, telegram, anna, fetch):
    old = telegram.add_group("Club", [anna], kind="group")
    for _ in range(2):
        await bot.send_message(old.id, "first")
    sent = await bot.send_message(old.id, "second")
    new = telegram.upgrade(old, by=anna)
    to, origin = await fetch()
    assert (to.message.migrate_to_chat_id, origin.message.migrate_from_chat_id) == (new.id, old.id)
    with pytest.raises(ChatMigrated) as error:
        await bot.send_message(old.id, "y")
    assert error.value.new_chat_id == new.id
    with refused("message to edit not found"):
        await bot.edit_message_text("y", new.id, sent.id)


async def test_a_press_is_answered_once_briefly_and_in_time(bot, telegram, group, anna, clock):
    answered = []
    telegram.on_answer.append(answered.append)
    sent = await bot.send_message(group.id, "x", reply_markup=keyboard(["Join"]))
    press, late = (telegram.press(anna, group.messages[sent.id], "Join") for _ in range(2))
    with refused("MESSAGE_TOO_LONG"):
        await bot.answer_callback_query(press.id, "x" * 201)
    with refused("URL_INVALID"):
        await bot.answer_callback_query(press.id, url="https://t.me/other_bot?start=1")

    await bot.answer_callback_query(press.id, "Welcome", show_alert=True)
    assert (press.text, press.alert, press.answered_at) == ("Welcome", True, clock.time)
    with refused("query is too old"):
        await bot.answer_callback_query(press.id)
    clock.time += 16
    with refused("query is too old"):
        await bot.answer_callback_query(late.id)
    assert answered == [press]
