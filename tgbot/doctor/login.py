"""Asks Telegram whose a token is. It only reads, so it is safe beside a running bot."""

from dataclasses import dataclass

from telegram import Bot, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from tgbot.app import login_problem, make_bot
from tgbot.runtime.settings import Settings, SetupError


class UnknownTokenError(SetupError):
    """Telegram has answered, and refuses the token."""


@dataclass(frozen=True)
class Login:
    bot: Bot
    """It knows its own name and rights. Its connection is closed."""
    webhook: WebhookInfo


async def log_in(settings: Settings) -> Login:
    bot = make_bot(settings)
    try:
        await bot.initialize()
        return Login(bot, await bot.get_webhook_info())
    except TelegramError as error:
        kind = UnknownTokenError if isinstance(error, InvalidToken) else SetupError
        raise kind(login_problem(error)) from None
    finally:
        await bot.shutdown()
