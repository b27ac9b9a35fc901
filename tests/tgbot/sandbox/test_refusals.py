"""Errors that the Bot API's reference does not mention."""

import pytest
from telegram.error import BadRequest, ChatMigrated

DAY = 24 * 3600


def refused(words):
    return pytest.raises(BadRequest, match=f"(?i){words}")


async def test_a_formatted_date_wraps_31_units_and_lies_within_1098_days(bot, group, clock):
    def send(text, days=0, style="wDT"):
        html = f'<tg-time unix="{clock.time + days * DAY}" format="{style}">{text}</tg-time>'
        return bot.send_message(group.id, html, parse_mode="HTML")

    await send("x" * 31, days=1098)
    await send("x" * 32, style="")
    with refused("ENTITY_DATE_TOO_LONG"):
        await send("🃏" * 16)
    with refused("ENTITY_DATE_INVALID"):
        await send("x", days=1099)


async def test_a_message_that_a_user_deleted_is_invalid_while_cached(bot, telegram, anna, clock):
    sent = await bot.send_message(anna.id, "x")
    telegram.delete(anna.private.messages[sent.id])
    with refused("MESSAGE_ID_INVALID"):
        await bot.edit_message_text("y", anna.id, sent.id)
    clock.time += telegram.quirks.deleted_cached_seconds
    with refused("message to edit not found"):
        await bot.edit_message_text("y", anna.id, sent.id)


async def test_only_an_admin_bot_is_sure_to_find_a_member(bot, telegram, group, anna, bela):
    telegram.faults.randomize(seed=0, failed_lookups=1)
    with refused("PARTICIPANT_ID_INVALID"):
        await bot.get_chat_member(group.id, bela.id)
    telegram.hide_members(group)
    with refused("CHAT_ADMIN_REQUIRED"):
        await bot.get_chat_member(group.id, bela.id)
    telegram.add_bot(group, by=anna, admin=True)
    assert (await bot.get_chat_member(group.id, bela.id)).status == "member"


async def test_only_an_admin_bot_sees_anonymous_admins(bot, telegram, group, anna):
    telegram.say(anna, group, "hello", disguise="anonymous admin")
    assert await bot.get_chat_administrators(group.id) == ()
    telegram.add_bot(group, by=anna, admin=True)
    admins = await bot.get_chat_administrators(group.id)
    assert [admin.user.id for admin in admins if admin.is_anonymous] == [anna.id]


async def test_sends_and_look_ups_tell_of_an_upgrade_but_edits_do_not(bot, telegram, anna):
    old = telegram.add_group("Small", admins=[anna], kind="group")
    sent = await bot.send_message(old.id, "x")
    telegram.upgrade(old, by=anna)
    for call in (bot.send_message(old.id, "y"), bot.get_chat_member(old.id, anna.id)):
        with pytest.raises(ChatMigrated):
            await call
    with refused("message to edit not found"):
        await bot.edit_message_text("y", old.id, sent.id)
