"""Links into the live table. Each names a match and is signed, so that none can be guessed."""

import hmac
import re
from dataclasses import replace

from telegram import Bot

from ladder import link_key
from tgbot.delivery.screens import Button, MiniApp, Screen
from tgbot.language import Language
from tgbot.runtime.settings import Settings
from tgbot.runtime.store import Store

LINK_KIND = "live"
_SIGNATURE_DIGITS = 24
# A phone cuts longer labels off where two share a row.
_LONGEST_OF_TWO = 20


class TableLinks:
    def __init__(self, bot: Bot, settings: Settings, store: Store) -> None:
        self._bot = bot
        self._url = settings.public_url
        self._is_offered = settings.offers_live_table
        self._store = store
        self._key = b""

    async def load(self) -> None:
        if self._url:
            self._key = await self._store.write(link_key.obtain)

    def parameter(self, match_id: int) -> str:
        """The start parameter. Links stay in people's chats, so its form must not change."""
        signature = hmac.digest(self._key, b"match %d" % match_id, "sha256").hex()
        return f"m{match_id}_{signature[:_SIGNATURE_DIGITS]}"

    def match_in(self, parameter: str) -> int | None:
        found = re.fullmatch(r"m([0-9]{1,9})_[0-9a-f]+", parameter)
        if found and hmac.compare_digest(parameter, self.parameter(int(found[1]))):
            return int(found[1])
        return None

    def with_way_in(
        self, screen: Screen, match_id: int, language: Language, *, in_private: bool
    ) -> Screen:
        """Adds `Open the table` at the end, if there is a live table."""
        if not self._is_offered:
            return screen
        page = MiniApp(f"{self._url}?tgWebAppStartParam={self.parameter(match_id)}")
        target = page if in_private else self.share(match_id)
        button = Button(language.say("Open the table"), target)
        rows = [row for row in screen.keyboard if row]
        # Each further row pushes the hand or the pile further off a phone.
        has_room = rows and len(rows[-1]) == 1 and len(rows[-1][0].label) <= _LONGEST_OF_TWO
        last = [*rows.pop(), button] if has_room else [button]
        return replace(screen, keyboard=[*rows, last])

    def share(self, match_id: int) -> str:
        """A link that works in any chat. Without a Main Mini App it goes by the private chat."""
        bot, parameter = self._bot.bot, self.parameter(match_id)
        if bot.has_main_web_app:
            return f"https://t.me/{bot.username}?startapp={parameter}"
        return f"https://t.me/{bot.username}?start={LINK_KIND}-{parameter}"
