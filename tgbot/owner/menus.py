"""Each owner's private chat has a command menu of its own, with the owners' commands in it."""

import logging
from contextlib import suppress
from math import inf

from telegram import Bot, BotCommandScopeChat
from telegram.error import TelegramError

from ladder import owners
from ladder.owners import OwnersChanged
from tgbot.language import speak
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.runtime.timekeeper import Tick

log = logging.getLogger(__name__)

# Nothing announces that a listed owner has met the bot.
_CHECK_SECONDS = 60


class OwnerMenus:
    def __init__(self, services: Services, bot: Bot) -> None:
        self._services = services
        self._bot = bot
        self._languages: dict[int, str] = {}
        """Of the menus that have been set, by chat id."""
        self._checked_at = -inf

    def register(self, routes: Routes) -> None:
        self._routes = routes
        self._services.events.on(OwnersChanged, lambda _: self._check())
        self._services.events.on(Tick, self._check_if_due)

    def remove(self, chat_id: int) -> None:
        self._languages.pop(chat_id, None)
        self._services.tasks.spawn(self._delete(chat_id))

    def _check_if_due(self, _: Tick) -> None:
        if self._services.clock.seconds() - self._checked_at >= _CHECK_SECONDS:
            self._check()

    def _check(self) -> None:
        self._checked_at = self._services.clock.seconds()
        if self._services.share.leads:
            self._services.tasks.spawn(self._bring_up_to_date())

    async def _bring_up_to_date(self) -> None:
        services = self._services
        found = await services.store.read_when_idle(owners.everyone, services.settings.owners)
        wanted = {it.telegram_id: it.language for it in found if it.telegram_id and it.reachable}
        for chat_id in self._languages.keys() - wanted.keys():
            self.remove(chat_id)
        for chat_id, code in wanted.items() - self._languages.items():
            listed = [
                (name, speak(code).say(route.summary))
                for name, route in self._routes.commands.items()
                if route.menu & (Menu.PRIVATE | Menu.OWNERS)
            ]
            try:
                await self._bot.set_my_commands(listed, BotCommandScopeChat(chat_id))
            except TelegramError as error:
                log.info("An owner's command menu has to wait: %s", error)
            else:
                self._languages[chat_id] = code

    async def _delete(self, chat_id: int) -> None:
        with suppress(TelegramError):
            await self._bot.delete_my_commands(BotCommandScopeChat(chat_id))
