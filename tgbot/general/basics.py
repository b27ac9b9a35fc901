"""`/start`, `/help`, `/language` and the command menus."""

import logging
from functools import partial

from telegram import (
    Bot,
    BotCommandScope,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
)
from telegram.error import TelegramError

from ladder import membership, players
from ladder.notices import Notice
from tgbot.general import screens
from tgbot.language import CODES, phrase, speak
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll

log = logging.getLogger(__name__)

_WELCOME_SECONDS = 10
_SCOPES: dict[Menu, BotCommandScope] = {
    Menu.PRIVATE: BotCommandScopeAllPrivateChats(),
    Menu.GROUP: BotCommandScopeAllGroupChats(),
    Menu.GROUP | Menu.ADMINS: BotCommandScopeAllChatAdministrators(),
}


class Basics:
    def __init__(self, services: Services, bot: Bot) -> None:
        self._services = services
        self._bot = bot
        self._just_welcomed: set[int | None] = set()
        self._has_set_menus = False
        services.events.on(Notice, self._note_welcome)

    def register(self, routes: Routes) -> None:
        self._routes = routes
        routes.command("start", self._start, "", Menu.NONE)
        routes.command("language", self._language, phrase("Change your language"), Menu.EVERYWHERE)
        routes.command("help", self._help, phrase("What I can do"), Menu.EVERYWHERE)
        routes.button(screens.ChooseLanguage, self._choose_language)
        routes.button(screens.WelcomeIn, self._choose_language)
        self._services.events.on(RedrawAll, lambda _: self._set_menus_once())

    async def _start(self, command: Command) -> None:
        kind, _, value = command.text.partition("-")
        if command.group and kind in self._routes.group_links:
            await self._routes.group_links[kind](command, value)
        elif command.group:
            # The link that adds the bot sends this too, whether or not the bot was there before.
            if command.text and command.to.chat_id in self._just_welcomed:
                self._just_welcomed.remove(command.to.chat_id)
            else:
                command.reply(screens.group_welcome(command.language, self._services.links))
        elif kind in self._routes.links:
            await self._routes.links[kind](command, value)
        else:
            command.reply(screens.private_welcome(command.language, self._services.links))

    def _note_welcome(self, notice: Notice) -> None:
        if notice.kind == membership.WELCOME:
            self._just_welcomed.add(notice.chat_id)
            expire = partial(self._just_welcomed.discard, notice.chat_id)
            self._services.clock.call_later(_WELCOME_SECONDS, expire)

    async def _help(self, command: Command) -> None:
        commands, links = self._routes.commands, self._services.links
        in_group = command.group is not None
        command.reply(screens.help_page(commands, command.language, links, in_group=in_group))

    async def _language(self, command: Command) -> None:
        language = speak(command.person.language) if command.person else command.language
        command.reply(screens.language_page(language))

    async def _choose_language(
        self, press: Press, action: screens.ChooseLanguage | screens.WelcomeIn
    ) -> None:
        language = speak(action.language)
        await self._services.store.write(players.update, press.person.id, language=language.code)
        press.answer(language.say("From now on I speak English to you."))
        if not press.is_in_private:
            return
        if isinstance(action, screens.WelcomeIn):
            press.edit(screens.private_welcome(language, self._services.links))
        else:
            press.edit(screens.language_page(language))

    async def _set_menus_once(self) -> None:
        if not self._has_set_menus:
            self._has_set_menus = True
            self._services.tasks.spawn(self._set_menus())

    async def _set_menus(self) -> None:
        for index, code in enumerate(CODES):
            for menu, scope in _SCOPES.items():
                listed = [
                    (name, speak(code).say(route.summary))
                    for name, route in self._routes.commands.items()
                    if route.menu & menu
                ]
                try:
                    # The first language is also that of everyone whose own we lack.
                    await self._bot.set_my_commands(listed, scope, code if index else None)
                except TelegramError as error:
                    log.warning("The command menus stay as they were: %s", error)
                    return
