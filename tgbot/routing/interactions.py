"""A command, a press or an inline query, as its handler sees it."""

from dataclasses import dataclass
from typing import TypeVar

from telegram import Message, MessageEntity

from ladder.groups import GroupInfo, Topic
from ladder.players import PlayerInfo
from ladder.posts import Post
from tgbot.delivery.buttons import Action, decode
from tgbot.delivery.outbox import Address
from tgbot.delivery.replies import Replies
from tgbot.delivery.screens import Screen
from tgbot.language import Language

A = TypeVar("A", bound=Action)


@dataclass(frozen=True)
class Command:
    message: Message
    text: str
    """What follows the command's name."""
    person: PlayerInfo | None
    """None for an anonymous admin or a channel."""
    group: GroupInfo | None
    """None in a private chat."""
    language: Language
    """The chat's language, since everyone there reads the reply."""
    to: Address
    _replies: Replies

    @property
    def name(self) -> str:
        """Empty for plain text."""
        return command_name(self.message)

    @property
    def is_anonymous_admin(self) -> bool:
        sender = self.message.sender_chat
        return sender is not None and sender.id == self.message.chat.id

    @property
    def replied_to(self) -> Message | None:
        """In a forum every message formally replies to the one that opened its topic."""
        message = self.message.reply_to_message
        return None if message is None or message.forum_topic_created else message

    def actions_replied_to(self, kind: type[A]) -> list[A]:
        """Those of this kind among the buttons of the message that it replies to."""
        markup = self.replied_to.reply_markup if self.replied_to else None
        rows = markup.inline_keyboard if markup else ()
        actions = (decode(str(button.callback_data)) for row in rows for button in row)
        return [action for action in actions if isinstance(action, kind)]

    def reply(self, screen: Screen | str) -> None:
        """In a group it is silent and removes itself. What a group must hear of is a notice."""
        screen = Screen(screen) if isinstance(screen, str) else screen
        self._replies.send(self.to, screen, self.name)


@dataclass
class Press:
    id: str
    person: PlayerInfo
    language: Language
    """The player's language, since only they see a toast."""
    to: Address | None
    """Where the button was. A press on an ephemeral message may not say."""
    post: Post | None
    """The button's message, unless it is ephemeral."""
    _replies: Replies
    topic: Topic | None = None
    """That of `post`, in a forum."""
    inline: Post | None = None
    """The button's message if that is an inline one, which has neither `to` nor `post`."""
    answered: bool = False
    answers_later: bool = False
    """Set by a handler that returns before it answers."""

    @property
    def is_in_private(self) -> bool:
        return self.to is not None and self.to.chat_id == self.person.telegram_id

    def answer(
        self, text: str | None = None, *, url: str | None = None, alert: bool = False
    ) -> None:
        """Show a toast or open a link. Only the first answer counts."""
        if not self.answered:
            self.answered = True
            self._replies.toast(self.id, text, url=url, alert=alert)

    def edit(self, screen: Screen) -> None:
        """Change the message that holds the button."""
        if self.post:
            self._replies.edit(self.post, screen)

    def reply(self, screen: Screen) -> None:
        if self.to:
            self._replies.send(self.to, screen)


@dataclass(frozen=True)
class InlineQuery:
    """Its handler must write nothing, and read little: one comes with each keystroke."""

    text: str
    """What follows the bot's name, and the handler's `kind` if it has one."""
    telegram_id: int
    name: str
    person: PlayerInfo | None
    """None for somebody of whom nothing is stored."""
    language: Language
    chat_type: str | None
    """All that Telegram tells of the chat. The bot's own private chat is "sender"."""


def command_name(message: Message) -> str:
    first = message.entities[0] if message.entities else None
    if message.text and first and (first.type, first.offset) == (MessageEntity.BOT_COMMAND, 0):
        return message.text[1 : first.length].partition("@")[0].lower()
    return ""


def address_of(message: Message) -> Address:
    return Address(message.chat.id, message.message_thread_id if message.is_topic_message else None)
