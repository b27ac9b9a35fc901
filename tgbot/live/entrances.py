"""The ways in that are not on a table's own messages: the bot's menu button and `/start` links."""

import logging

from telegram import Bot, MenuButtonDefault, MenuButtonWebApp, WebAppInfo
from telegram.error import TelegramError

from ladder import link_key
from tgbot.delivery.screens import Screen
from tgbot.live.refusals import Refusal
from tgbot.routing.interactions import Command
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.routing.table_links import LINK_KIND
from tgbot.runtime.share import RedrawAll

log = logging.getLogger(__name__)

# Telegram shows one label in every language.
_MENU_LABEL = "🃏 Makaó"


class Entrances:
    def __init__(self, services: Services, bot: Bot) -> None:
        self._services = services
        self._bot = bot
        self._has_set_menu_button = False

    def register(self, routes: Routes) -> None:
        routes.link(LINK_KIND, self._lead_on)
        self._services.events.on(RedrawAll, lambda _: self._set_menu_button_once())

    async def _lead_on(self, command: Command, parameter: str) -> None:
        """Only a button in the private chat opens a Mini App that is not registered."""
        links, say = self._services.table_links, command.language.say
        if not self._services.settings.offers_live_table:
            command.reply(
                say("The live table is switched off. The buttons in the chat still work.")
            )
        elif (named := links.read(parameter)) is None:
            command.reply(say(Refusal.NO_SUCH_TABLE.value))
        else:
            screen = Screen(say("One more tap takes you to the table."))
            row_id, target = named
            command.reply(
                links.with_way_in(screen, row_id, command.language, in_private=True, target=target)
            )

    async def _set_menu_button_once(self) -> None:
        if not self._has_set_menu_button:
            self._has_set_menu_button = True
            self._services.tasks.spawn(self._set_menu_button())

    async def _set_menu_button(self) -> None:
        """Telegram keeps the button, so a bot whose live table has been switched off removes it."""
        settings = self._services.settings
        try:
            if settings.public_url and settings.offers_live_table:
                button = MenuButtonWebApp(_MENU_LABEL, WebAppInfo(settings.public_url))
                await self._bot.set_chat_menu_button(menu_button=button)
            elif await self._services.store.read(link_key.exists):
                present = await self._bot.get_chat_menu_button()
                if isinstance(present, MenuButtonWebApp) and present.text == _MENU_LABEL:
                    await self._bot.set_chat_menu_button(menu_button=MenuButtonDefault())
        except TelegramError as error:
            log.warning("The menu button stays as it was: %s", error)
