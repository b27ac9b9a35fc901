"""What a failed call means."""

import warnings
from datetime import timedelta

from telegram.error import BadRequest, Forbidden, NetworkError, RetryAfter, TelegramError

# The library warns that `retry_after` will change its type; `seconds_to_wait` takes both.
warnings.filterwarnings("ignore", ".*`retry_after` will be")

LONGEST_BACKOFF_SECONDS = 15.0
_GONE = ("message to edit not found", "can't be edited", "message_id_invalid")
_ABOUT_THE_CHAT = ("not enough rights", "chat not found", "thread not found", "topic_", "chat_")
_ABOUT_THE_CONTENT = ("entit", "too long", "too_long", "is empty", "button", "markup")
_ABOUT_THE_PICTURE = ("photo", "image", "file", "media")


def is_transient(error: TelegramError) -> bool:
    """Whether the same call may work later. The library counts a 400 among its network errors."""
    if type(error) is TelegramError:  # an answer that cannot be parsed
        return True
    return isinstance(error, NetworkError) and not isinstance(error, BadRequest)


def is_gone(error: TelegramError) -> bool:
    return _mentions(error, *_GONE)


def is_unchanged(error: TelegramError) -> bool:
    return _mentions(error, "not modified")


def has_no_text(error: TelegramError) -> bool:
    return _mentions(error, "no text in the message")


def is_too_late(error: TelegramError) -> bool:
    return _mentions(error, "query is too old")


def is_too_old_to_delete(error: TelegramError) -> bool:
    return _mentions(error, "can't be deleted")


def is_closed_chat(error: TelegramError) -> bool:
    return isinstance(error, Forbidden) or _mentions(error, "chat not found")


def is_deleted_topic(error: TelegramError) -> bool:
    return _mentions(error, "thread not found", "topic_deleted")


def is_closed_topic(error: TelegramError) -> bool:
    return _mentions(error, "topic_closed")


def is_about_the_picture(error: TelegramError) -> bool:
    return _mentions(error, *_ABOUT_THE_PICTURE) and not _mentions(error, *_ABOUT_THE_CONTENT)


def is_stale_file(error: TelegramError) -> bool:
    """A send says "wrong file identifier", and an edit "MEDIA_EMPTY"."""
    return _mentions(error, "file", "media_empty")


def is_our_fault(error: TelegramError, *, is_ephemeral: bool) -> bool:
    """An ephemeral call can be refused at any time, in words that nobody knows beforehand."""
    if not isinstance(error, BadRequest):
        return False
    if is_ephemeral:
        return _mentions(error, *_ABOUT_THE_CONTENT)
    return not _mentions(error, *_ABOUT_THE_CHAT)


def backoff(failures: int) -> float:
    return min(0.5 * 2.0 ** min(failures - 1, 8), LONGEST_BACKOFF_SECONDS)


def seconds_to_wait(error: RetryAfter) -> float:
    """A second more than Telegram says, since it rounds down."""
    wait = error.retry_after
    return 1 + (wait.total_seconds() if isinstance(wait, timedelta) else wait)


def _mentions(error: TelegramError, *words: str) -> bool:
    reason = error.message.lower()
    return any(word in reason for word in words)
