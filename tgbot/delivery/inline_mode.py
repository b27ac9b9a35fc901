"""Inline mode must be on before anybody can type the bot's name in another chat."""

import logging

from telegram import Bot
from telegram.error import TelegramError

from tgbot.delivery.transport import post_json

log = logging.getLogger(__name__)

HOW_TO_TURN_ON = "Send /setinline to @BotFather, and restart the bot."


async def turn_on(bot: Bot) -> None:
    """A server older than Bot API 10.5 lacks the method."""
    if bot.supports_inline_queries:
        return
    try:
        await post_json(bot, "setMySettings", {"supports_inline_queries": True})
        await bot.get_me()  # the library keeps the answer as the bot's profile
    except TelegramError as error:
        log.warning("Inline mode stays off (%s). %s", type(error).__name__, HOW_TO_TURN_ON)
