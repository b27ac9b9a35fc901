"""Tries in a real group the calls that a table needs besides ephemeral messages."""

from collections.abc import Awaitable
from contextlib import suppress
from io import BytesIO

from PIL import Image
from telegram import Bot, InputMediaPhoto
from telegram.error import BadRequest, TelegramError

from tgbot.doctor.finding import Finding, ill, well
from tgbot.runtime.clock import Clock

_PICTURE_SIZE, _FELT = (320, 160), "#1f6b45"


async def probe(what: str, call: Awaitable[object]) -> Finding:
    try:
        await call
    except BadRequest as error:
        return ill(f"{what}: refused ({error.message}).")
    return well(f"{what}: works.")


async def probe_board(bot: Bot, chat_id: int, clock: Clock) -> list[Finding]:
    """A message goes through the forms that a board takes, and is deleted."""
    message = await bot.send_message(chat_id, "A trial of the board.", disable_notification=True)
    time = f'<b>Now:</b> <tg-time unix="{clock.now().timestamp():.0f}" format="T">now</tg-time>'
    keys = {"inline_keyboard": [[{"text": "Wait", "callback_data": "trial", "style": "primary"}]]}
    edit = {"chat_id": chat_id, "message_id": message.id, "text": time, "parse_mode": "HTML"}
    picture = BytesIO()
    Image.new("RGB", _PICTURE_SIZE, _FELT).save(picture, "PNG")
    try:
        return [
            await probe(
                "An edit with a local time and a coloured button",
                bot.do_api_request("editMessageText", edit | {"reply_markup": keys}),
            ),
            await probe(
                "Turning a message into a picture",
                message.edit_media(InputMediaPhoto(picture.getvalue())),
            ),
        ]
    finally:
        with suppress(TelegramError):
            await message.delete()
