import pytest
from telegram import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputTextMessageContent,
    WebAppInfo,
)
from telegram.error import BadRequest, RetryAfter

JOIN = InlineKeyboardMarkup([[InlineKeyboardButton("Join", callback_data="join")]])


def article(keyboard=JOIN):
    content = InputTextMessageContent("Play?")
    return InlineQueryResultArticle("1", "A game", content, reply_markup=keyboard)


@pytest.fixture
def pair(telegram, anna, bela):
    telegram.inline_mode = True
    return telegram.add_pair(anna, bela)


@pytest.fixture
def send(bot, telegram, anna):
    async def sent_to(chat):
        query = telegram.type_query(anna, chat)
        await bot.answer_inline_query(query.id, [article()], cache_time=0)
        return telegram.choose(query, query.results[0])

    return sent_to


async def test_a_press_on_a_result_names_no_chat_and_its_message_can_be_edited(
    bot, telegram, pair, bela, send, fetch
):
    message = await send(pair)
    telegram.press(bela, message, "Join")
    asked, pressed = await fetch()
    assert asked.inline_query.chat_type == "private"
    assert pressed.callback_query.message is None
    inline_id = pressed.callback_query.inline_message_id
    assert await bot.edit_message_text("Béla is in", inline_message_id=inline_id) is True
    assert message.text == "Béla is in"
    telegram.delete(message)
    with pytest.raises(BadRequest, match=r"(?i)message_id_invalid"):
        await bot.edit_message_text("Gone", inline_message_id=inline_id)


async def test_edits_of_a_result_use_up_the_allowance_of_its_chat(bot, telegram, pair, group, send):
    message = await send(group)
    telegram.allowances.group_per_minute = 1
    await bot.edit_message_text("One", inline_message_id=message.inline_id)
    with pytest.raises(RetryAfter):
        await bot.send_message(group.id, "Two")


@pytest.mark.parametrize("is_personal", [False, True])
async def test_an_answer_is_cached_for_everybody_unless_it_is_personal(
    bot, telegram, clock, pair, anna, bela, is_personal
):
    query = telegram.type_query(anna, pair)
    await bot.answer_inline_query(query.id, [article()], is_personal=is_personal)
    assert telegram.type_query(anna, pair).results == query.results
    assert (telegram.type_query(bela, pair).results is None) == is_personal
    clock.time += 300
    assert telegram.type_query(anna, pair).results is None


async def test_a_result_cannot_open_a_mini_app(bot, telegram, pair, anna):
    app = InlineKeyboardButton("Open", web_app=WebAppInfo("https://example.org"))
    with pytest.raises(BadRequest, match=r"(?i)button_type_invalid"):
        await bot.answer_inline_query(
            telegram.type_query(anna, pair).id, [article(InlineKeyboardMarkup([[app]]))]
        )


async def test_a_forwarded_result_loses_its_buttons(telegram, pair, group, bela, send):
    copy = telegram.forward(bela, await send(pair), group)
    assert (copy.text, copy.rows, copy.inline_id) == ("Play?", (), None)
