"""The yardstick of the load benchmark: an answer and two edits a press, no game, no database.

python -m benchmarks.harness.bare_bot stock|ours TOKEN API_URL
"""

import asyncio
import sys

import uvloop
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.ext import Application, CallbackQueryHandler

from tgbot.delivery.transport import AiohttpRequest

_TEXT = "On the pile: <b>🌰 VII</b>\n" + "▫️ Player 100 · 5 cards\n" * 4 + "Move {}"


def _keyboard(rows: int) -> InlineKeyboardMarkup:
    row = [InlineKeyboardButton("▸ 🔔 VIII", callback_data="1|p|100|10|8B|1") for _ in range(3)]
    return InlineKeyboardMarkup([row] * rows)


async def on_press(update: Update, _context: object) -> None:
    query = update.callback_query
    assert query is not None
    assert query.data is not None
    text, (group_id, board_id) = _TEXT.format(query.id), map(int, query.data.split())
    await query.answer("You played 🔔 VIII")
    await query.edit_message_text(text, "HTML", _keyboard(3))
    await query.get_bot().edit_message_text(
        text, group_id, board_id, parse_mode="HTML", reply_markup=_keyboard(1)
    )


def main(transport: str, token: str, api_url: str) -> None:
    builder = Application.builder().token(token).base_url(f"{api_url}/bot").job_queue(None)
    if transport == "ours":
        builder = builder.request(AiohttpRequest()).get_updates_request(AiohttpRequest())
    application = builder.concurrent_updates(concurrent_updates=True).build()
    application.add_handler(CallbackQueryHandler(on_press))
    asyncio.set_event_loop(uvloop.new_event_loop())  # as the bot has
    application.run_polling()


if __name__ == "__main__":
    main(*sys.argv[1:])
