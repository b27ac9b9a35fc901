"""Whom a command is about."""

from telegram import MessageEntity, User

from tgbot.language import Language
from tgbot.routing.interactions import Command

_MENTIONS: list[str | None] = [MessageEntity.MENTION, MessageEntity.TEXT_MENTION]


def named_in(command: Command) -> tuple[User | str | None, str]:
    """The user or username that a command mentions or replies to, and the rest of its text."""
    for entity, text in command.message.parse_entities(_MENTIONS).items():
        return entity.user or text.removeprefix("@"), command.text.replace(text, " ", 1).strip()
    return command.replied_to.from_user if command.replied_to else None, command.text


def unknown_username(username: str, language: Language) -> str:
    return language.say(
        "I know a username only once its owner has used me, and {name} is new to me. Send the "
        "command as a reply to one of their messages.",
        name=f"@{username}",
    )
