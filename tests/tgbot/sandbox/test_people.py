async def test_privacy_mode_passes_commands_and_replies_to_the_bot(
    bot, telegram, group, anna, fetch
):
    own = f"/top@{telegram.bot.username}"
    sent = await bot.send_message(group.id, "Name?")
    for text in ("chatter", "say /play", "/play@other_bot", "/play", own):
        telegram.say(anna, group, text)
    telegram.say(anna, group, "reply", reply_to=group.messages[sent.id])
    telegram.quirks.bare_commands_lost = True
    telegram.say(anna, group, "/help")
    updates = await fetch()
    assert [update.message.text for update in updates] == ["/play", own, "reply"]
    reply = updates[-1].message
    assert (reply.message_thread_id, reply.is_topic_message) == (sent.id, None)


async def test_commands_and_mentions_are_marked(telegram, group, anna, bela, fetch):
    telegram.say(anna, group, "/duel 🃏 @anna Béla a@b.c", mention=[bela])
    [update] = await fetch()
    marked = {entity.type: text for entity, text in update.message.parse_entities().items()}
    assert marked == {"bot_command": "/duel", "mention": "@anna", "text_mention": "Béla"}


async def test_a_disguised_sender_is_a_stand_in(telegram, group, anna, fetch):
    for disguise in ("anonymous admin", "channel", "linked channel"):
        telegram.say(anna, group, "/play", disguise=disguise)
    senders = [(u.message.from_user.id, u.message.sender_chat.type) for u in await fetch()]
    assert senders == [(1087968824, "supergroup"), (136817688, "channel"), (777000, "channel")]


async def test_leaving_and_banning_are_announced(bot, telegram, group, anna, bela, fetch):
    telegram.leave(bela, group)
    assert (await bot.get_chat_member(group.id, bela.id)).status == "left"
    telegram.join(bela, group)
    telegram.rename(bela, "<b>")
    telegram.ban(bela, group, by=anna)
    assert (await bot.get_chat_member(group.id, bela.id)).status == "kicked"
    left, _, banned = (update.message for update in await fetch())
    assert (left.left_chat_member.first_name, banned.left_chat_member.first_name) == ("Béla", "<b>")
    assert [admin.user.id for admin in await bot.get_chat_administrators(group.id)] == [anna.id]


async def test_a_user_is_offered_the_narrowest_menu(bot, telegram, group, anna, bela):
    groups, admins = {"type": "all_group_chats"}, {"type": "all_chat_administrators"}
    await bot.set_my_commands([("start", "Start")])
    await bot.set_my_commands([("play", "Play")], groups)
    await bot.set_my_commands([("play", "Játék")], groups, "hu")
    await bot.set_my_commands([("stop", "Stop")], admins)

    def offered(user, chat):
        return telegram.menu(user, chat)[0]["description"]

    assert offered(anna, anna.private) == "Start"
    assert (offered(anna, group), offered(bela, group)) == ("Stop", "Játék")
    await bot.delete_my_commands(admins)
    assert offered(anna, group) == "Play"
    assert (await bot.get_my_commands(groups, "hu"))[0].description == "Játék"
