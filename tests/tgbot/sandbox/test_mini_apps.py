import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo
from telegram.error import BadRequest

APP = "https://example.org/"


def opening(url):
    return InlineKeyboardMarkup([[InlineKeyboardButton("Open", web_app=WebAppInfo(url))]])


async def test_a_web_app_button_needs_a_private_chat_and_https(bot, anna, group):
    sent = await bot.send_message(anna.id, "Hello", reply_markup=opening(APP))
    assert sent.reply_markup == opening(APP)
    with pytest.raises(BadRequest, match=r"(?i)BUTTON_TYPE_INVALID"):
        await bot.send_message(group.id, "Hello", reply_markup=opening(APP))
    with pytest.raises(BadRequest, match=r"(?i)only HTTPS"):
        await bot.send_message(anna.id, "Hello", reply_markup=opening("http://example.org/"))


async def test_a_startapp_link_needs_the_registration(bot, telegram, anna):
    link = f"https://t.me/{telegram.bot.username}?startapp=abc"
    assert not (await bot.get_me()).has_main_web_app
    with pytest.raises(ValueError, match="no Mini App"):
        telegram.open_app(anna, link)

    telegram.main_web_app = APP
    assert (await bot.get_me()).has_main_web_app
    assert telegram.open_app(anna, link).startswith(f"{APP}?tgWebAppStartParam=abc#tgWebAppData=")
