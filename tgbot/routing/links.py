import re
from urllib.parse import quote, urlencode

from telegram import Bot


class Links:
    """Ways to point a player at the bot."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    @property
    def has_inline_mode(self) -> bool:
        """Without it, a `ChooseChat` button leads to no result."""
        return bool(self._bot.supports_inline_queries)

    def private_chat(self, kind: str, value: object) -> str:
        """Opens the private chat and reaches the handler that `Routes.link` has for `kind`."""
        return f"https://t.me/{self._bot.username}?start={kind}-{value}"

    def welcome(self) -> str:
        """Opens the private chat at the greeting, as any start parameter without a handler does."""
        return f"https://t.me/{self._bot.username}?start=welcome"

    def add_to_group(self, word: str = "play") -> str:
        return f"https://t.me/{self._bot.username}?startgroup={word}"

    def command(self, name: str, *, in_group: bool) -> str:
        """A bare command in a group may go to another bot."""
        return f"/{name}@{self._bot.username}" if in_group else f"/{name}"


def number_in(value: str) -> int:
    """The id that a link names. Anything else gives 0, which no row has."""
    return int(value) if re.fullmatch(r"[0-9]{1,9}", value) else 0


def share_url(link: str, words: str) -> str:
    """Telegram then asks to which chat the link should go."""
    return "https://t.me/share/url?" + urlencode({"url": link, "text": words}, quote_via=quote)
