import pytest
from telegram.error import BadRequest, RetryAfter, TelegramError

pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


@pytest.fixture
async def press(bot, telegram, group, anna):
    board = await bot.send_message(group.id, "board")
    return telegram.send_data(anna, group.messages[board.id], "hand")


@pytest.fixture
def send(bot, group, anna, press):
    async def send_panel(receiver=anna, name="ephemeral_message_parameters"):
        parameters = {"receiver_user_id": receiver.id, "callback_query_id": press.id}
        return await bot.send_message(group.id, "panel", api_kwargs={name: parameters})

    return send_panel


@pytest.fixture
def change(bot, group, anna):
    async def change_panel(panel, method="editEphemeralMessageText", receiver=anna, **fields):
        address = {
            "chat_id": group.id,
            "receiver_user_id": receiver.id,
            "ephemeral_message_id": panel.api_kwargs["ephemeral_message_id"],
        }
        return await bot.do_api_request(method, address | fields)

    return change_panel


@pytest.fixture
def seen(telegram, group):
    return lambda user: [message.text for message in telegram.messages(user, group)]


async def test_only_its_receiver_sees_an_ephemeral_message(send, change, seen, group, anna, bela):
    panel = await send()
    assert (panel.message_id, panel.api_kwargs["receiver_user"]["id"]) == (0, anna.id)
    assert await change(panel, text="cards") is True
    markup = {"inline_keyboard": [[{"text": "Draw", "callback_data": "d"}]]}
    await change(panel, "editEphemeralMessageReplyMarkup", reply_markup=markup)
    assert (seen(anna), seen(bela)) == (["board", "cards"], ["board"])
    assert [version.text for version in group.shown] == ["board"]
    with pytest.raises(BadRequest, match="not found"):
        await change(panel, receiver=bela, text="x")
    await change(panel, "deleteEphemeralMessage")
    assert seen(anna) == ["board"]


async def test_a_bot_needs_a_fresh_press_unless_it_is_an_admin(
    send, telegram, group, anna, bela, clock
):
    with pytest.raises(BadRequest):
        await send(bela)
    clock.time += 15
    await send()
    clock.time += 1
    with pytest.raises(BadRequest):
        await send()
    telegram.add_bot(group, by=anna, admin=True)
    assert (await send(bela)).message_id == 0


async def test_misspelt_or_ignored_parameters_post_in_public(send, change, seen, telegram, bela):
    panel = await send()
    await send(name="ephemeral_parameters")
    telegram.quirks.ephemeral = "ignored"
    await send()
    assert seen(bela) == ["board", "panel", "panel"]
    with pytest.raises(TelegramError):
        await change(panel, text="cards")
    assert telegram.calls[-1].status == 404


async def test_sends_can_be_refused_or_silently_lost(send, change, seen, telegram, anna):
    telegram.quirks.ephemeral_lost = True
    assert await change(await send(), text="cards") is True
    telegram.quirks.ephemeral = "refused"
    with pytest.raises(BadRequest):
        await send()
    assert seen(anna) == ["board"]


async def test_edits_can_be_refused_after_a_while(send, change, telegram, clock):
    telegram.quirks.ephemeral_edit_seconds = 30
    panel = await send()
    clock.time += 29
    await change(panel, text="one")
    clock.time += 1
    with pytest.raises(BadRequest):
        await change(panel, text="two")


async def test_calls_are_counted_or_free(send, telegram):
    telegram.allowances.group_per_minute = 2
    await send()
    with pytest.raises(RetryAfter):
        await send()
    telegram.quirks.ephemeral_counted = False
    assert (await send()).text == "panel"


async def test_an_id_can_be_reused(send, change, telegram):
    telegram.quirks.ephemeral_ids_reused = True
    first = await send()
    await change(first, "deleteEphemeralMessage")
    assert (await send()).api_kwargs == first.api_kwargs


async def test_a_press_can_lack_its_chat_or_message(send, telegram, group, anna, bela, fetch):
    await send()
    panel = telegram.messages(anna, group)[-1]
    for lacks in (None, "chat", "message"):
        telegram.quirks.ephemeral_press_lacks = lacks
        telegram.send_data(anna, panel, "draw")
    _, whole, chatless, bare = (update.callback_query.message for update in await fetch())
    assert (whole.chat.id, chatless.chat, bare) == (group.id, None, None)
    with pytest.raises(ValueError, match="cannot see"):
        telegram.press(bela, panel, "Draw")


async def test_an_edit_can_be_lost_and_a_message_vanish_with_no_error(
    send, change, seen, telegram, anna
):
    panel = await send()
    telegram.quirks.ephemeral_edits_lost = True
    assert await change(panel, text="cards") is True
    assert seen(anna) == ["board", "panel"]
    telegram.restart_app(anna)
    assert await change(panel, text="cards") is True
    assert seen(anna) == ["board"]


async def test_a_hasty_poll_is_stretched_unless_an_update_waits(bot, telegram, anna, clock):
    telegram.quirks.polls_stretched = True
    start = clock.time
    await bot.get_updates()
    assert clock.time == start
    await bot.get_updates()
    assert clock.time == start + 3
    await bot.get_updates()
    telegram.say(anna, anna.private, "hello")
    assert len(await bot.get_updates()) == 1
    assert clock.time == start + 3
