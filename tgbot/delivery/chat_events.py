"""What the outbox learns of a chat from Telegram's refusals."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ChatPaused:
    """Nothing can be shown there for a while."""

    chat_id: int


@dataclass(frozen=True)
class FloodWait:
    """A send or an edit has got a 429."""


@dataclass(frozen=True)
class ChatUpgraded:
    old_id: int
    new_id: int


@dataclass(frozen=True)
class PrivateChatClosed:
    user_id: int
