"""A press comes with its whole message, which takes longer to parse than a move to make."""

from typing import Any

from telegram import CallbackQuery

from ladder.posts import Post
from tgbot.delivery.jobs import Address

_PLACE = "pressed_on"


def with_place_for_message(update: Any) -> Any:
    """The library passes a field that it does not know on, unparsed."""
    query = update.get("callback_query", {})
    message = query.pop("message", None) or {}
    if chat := message.get("chat"):
        is_accessible = message.get("date") != 0
        query[_PLACE] = [
            int(chat["id"]),
            message.get("message_thread_id") if message.get("is_topic_message") else None,
            message.get("message_id") if is_accessible else None,
            bool(message.get("photo")),
        ]
    return update


def place_of(query: CallbackQuery) -> tuple[Address | None, Post | None]:
    """An ephemeral message has no post, and may not say where it is."""
    if _PLACE not in query.api_kwargs:
        return None, None
    chat_id, thread_id, message_id, has_photo = query.api_kwargs[_PLACE]
    post = Post(chat_id, message_id, has_photo=has_photo) if message_id else None
    return Address(chat_id, thread_id), post
