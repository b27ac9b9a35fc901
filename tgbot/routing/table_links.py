"""Links into the live table. Each names a screen and is signed, so that none can be guessed."""

import hmac
import re
from dataclasses import replace
from enum import Enum

from telegram import Bot

from ladder import link_key
from tgbot.delivery.screens import Button, MiniApp, Screen
from tgbot.language import Language, phrase
from tgbot.runtime.settings import Settings
from tgbot.runtime.store import Store

LINK_KIND = "live"
_SIGNATURE_DIGITS = 24
# A phone cuts longer labels off where two share a row.
_LONGEST_OF_TWO = 20


class Target(Enum):
    """What a link opens, by its first letter. The names are part of what is signed."""

    MATCH = "m"
    REPLAY = "r"
    TOURNAMENT = "t"


WAYS_IN = {
    Target.MATCH: phrase("Open the table"),
    Target.REPLAY: phrase("Replay"),
    Target.TOURNAMENT: phrase("Watch the tables"),
}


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

    def parameter(self, row_id: int, target: Target = Target.MATCH) -> str:
        """The start parameter. Links stay in people's chats, so its form must not change."""
        signed = f"{target.name.lower()} {row_id}".encode()
        signature = hmac.digest(self._key, signed, "sha256").hex()
        return f"{target.value}{row_id}_{signature[:_SIGNATURE_DIGITS]}"

    def read(self, parameter: str) -> tuple[int, Target] | None:
        if found := re.fullmatch(r"([mrt])([0-9]{1,9})_[0-9a-f]+", parameter):
            named = int(found[2]), Target(found[1])
            if hmac.compare_digest(parameter, self.parameter(*named)):
                return named
        return None

    def with_way_in(
        self,
        screen: Screen,
        row_id: int,
        language: Language,
        *,
        in_private: bool,
        target: Target = Target.MATCH,
    ) -> Screen:
        """Adds a button such as `Open the table` at the end, if there is a live table."""
        if not self._is_offered:
            return screen
        page = MiniApp(f"{self._url}?tgWebAppStartParam={self.parameter(row_id, target)}")
        way_in = page if in_private else self.share(row_id, target)
        button = Button(language.say(WAYS_IN[target]), way_in)
        rows = [row for row in screen.keyboard if row]
        # Each further row pushes the hand or the pile further off a phone.
        has_room = rows and len(rows[-1]) == 1 and len(rows[-1][0].label) <= _LONGEST_OF_TWO
        last = [*rows.pop(), button] if has_room else [button]
        return replace(screen, keyboard=[*rows, last])

    def share(self, row_id: int, target: Target = Target.MATCH) -> str:
        """A link that works in any chat. Without a Main Mini App it goes by the private chat."""
        bot, parameter = self._bot.bot, self.parameter(row_id, target)
        if bot.has_main_web_app:
            return f"https://t.me/{bot.username}?startapp={parameter}"
        return f"https://t.me/{bot.username}?start={LINK_KIND}-{parameter}"
