"""A local Bot API server, as strict as Telegram, with a page that looks like a chat.

`Telegram` is the world and what its users can do; `Server` lets a bot and a browser into it.
"""

from tgbot.sandbox.allowances import Allowances
from tgbot.sandbox.demo import demo_world
from tgbot.sandbox.errors import ApiError
from tgbot.sandbox.model import Button, Call, Chat, Content, File, Message, Press, Query, User
from tgbot.sandbox.people import Telegram
from tgbot.sandbox.quirks import Quirks
from tgbot.sandbox.server import Server

__all__ = [
    "Allowances",
    "ApiError",
    "Button",
    "Call",
    "Chat",
    "Content",
    "File",
    "Message",
    "Press",
    "Query",
    "Quirks",
    "Server",
    "Telegram",
    "User",
    "demo_world",
]
