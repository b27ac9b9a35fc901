"""Keeps the library from parsing a press's message, which would take longer than the move."""

from hashlib import sha256
from typing import Any, NamedTuple

from telegram import CallbackQuery

from ladder.groups import Topic
from ladder.posts import Post
from tgbot.delivery.jobs import Address

_PLACE, _SPOT, _TOPIC = "pressed_on", "pressed_at", "pressed_in"
# Telegram's chat ids have at most 52 bits, so none is this low.
_INLINE_CHAT_IDS = -(2**62)


class Spot(NamedTuple):
    """Where a button is in its keyboard. Its edges are fractions of the width."""

    rows_above: int
    rows_below: int
    left: float
    right: float

    def covers(self, other: "Spot") -> bool:
        """A message that is redrawn keeps its top in place or its bottom, by how it is scrolled."""
        is_level = self.rows_above == other.rows_above or self.rows_below == other.rows_below
        return is_level and self.left < other.right and other.left < self.right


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
        if chat.get("is_forum"):
            opening = message.get("reply_to_message", {}).get("forum_topic_created", {})
            query[_TOPIC] = opening.get("name", "")
        rows = message.get("reply_markup", {}).get("inline_keyboard", ())
        for above, row in enumerate(rows):
            for number, button in enumerate(row):
                if button.get("callback_data") == query.get("data"):
                    edges = number / len(row), (number + 1) / len(row)
                    query[_SPOT] = [above, len(rows) - above - 1, *edges]
    return update


def spot_of(query: CallbackQuery) -> Spot | None:
    """None if the message no longer has that button."""
    return Spot(*query.api_kwargs[_SPOT]) if _SPOT in query.api_kwargs else None


def topic_of(query: CallbackQuery) -> Topic | None:
    """None outside a forum, and where a deleted message no longer says in which topic it was."""
    to, post = place_of(query)
    if to and post and _TOPIC in query.api_kwargs:
        return Topic(to.thread_id, query.api_kwargs[_TOPIC])
    return None


def inline_chat_id(chat_instance: str) -> int:
    """A made-up id for the chat of an inline message, of which Telegram tells only this."""
    return _INLINE_CHAT_IDS - int.from_bytes(sha256(chat_instance.encode()).digest()[:7], "big")


def inline_post_of(query: CallbackQuery) -> Post | None:
    if query.inline_message_id is None:
        return None
    return Post(inline_chat_id(query.chat_instance), 0, inline_id=query.inline_message_id)


def place_of(query: CallbackQuery) -> tuple[Address | None, Post | None]:
    """An ephemeral message has no post, and may not say where it is."""
    if _PLACE not in query.api_kwargs:
        return None, None
    chat_id, thread_id, message_id, has_photo = query.api_kwargs[_PLACE]
    post = Post(chat_id, message_id, has_photo=has_photo) if message_id else None
    return Address(chat_id, thread_id), post
