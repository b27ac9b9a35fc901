"""Takes each update to its handler, and sees that whoever asked gets an answer."""

import logging
from contextlib import nullcontext
from functools import partial
from typing import Any

from telegram import Bot, Chat, Message, MessageEntity, Update
from telegram.error import TelegramError
from telegram.ext import (
    Application,
    CallbackQueryHandler,
    ChatMemberHandler,
    CommandHandler,
    InlineQueryHandler,
    MessageHandler,
    filters,
)

from ladder import deal_stop, groups, receipts, topics
from ladder.receipts import CommandKey, Progress
from ladder.refusal import RefusedError
from ladder.unreadable import Damage
from tgbot.delivery.buttons import InlineAction, decode
from tgbot.delivery.presses import Spot, inline_post_of, place_of, spot_of, topic_of
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase, speak
from tgbot.routing.double_taps import DoubleTaps
from tgbot.routing.inline_queries import InlineQueries
from tgbot.routing.interactions import Command, Press, address_of, command_name
from tgbot.routing.limits import RateLimit
from tgbot.routing.once import Once, Repeat
from tgbot.routing.people import is_person, storable
from tgbot.routing.routes import CommandHandler as Handler
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.routing.topics import TopicGate

log = logging.getLogger(__name__)

COMMANDS_PER_MINUTE = 30
_DAMAGE = {
    Damage.MATCH: phrase("This game is damaged and cannot go on. /stop clears the table, unrated."),
    Damage.OTHER: phrase("Some of my data for this is damaged. Please tell whoever runs this bot."),
}
_INTERRUPTED = phrase(
    "I was interrupted while answering a command, and will not carry it out twice. "
    "If my answer is missing, send it again."
)
AnyApplication = Application[Any, Any, Any, Any, Any, Any]


class Router:
    def __init__(self, bot: Bot, routes: Routes, services: Services) -> None:
        self._bot = bot
        self._routes = routes
        self._services = services
        routes.refusals(_DAMAGE)
        routes.refusals({Repeat.HANDLED_BEFORE: _INTERRUPTED})
        self._command_limit = RateLimit(COMMANDS_PER_MINUTE, services.clock)
        self._double_taps = DoubleTaps(services.clock)
        self._topics = TopicGate(services)

    def attach(self, application: AnyApplication) -> None:
        # An edited command does nothing, and an inline result is not said to the bot.
        new = filters.UpdateType.MESSAGE & ~filters.VIA_BOT
        application.add_handlers(
            [
                CallbackQueryHandler(self._on_press),
                InlineQueryHandler(InlineQueries(self._routes, self._services).answer),
                CommandHandler(list(self._routes.commands), self._on_command, filters=new),
                MessageHandler(new & filters.TEXT, self._on_text),
                MessageHandler(new & filters.StatusUpdate.ALL, self._on_service_message),
                ChatMemberHandler(self._on_membership, ChatMemberHandler.ANY_CHAT_MEMBER),
            ]
        )
        application.add_error_handler(self._on_error)

    def turn_away(self, update: Update) -> None:
        """Someone sends faster than we handle it."""
        if query := update.callback_query:
            language = speak(query.from_user.language_code)
            self._services.replies.toast(query.id, language.say("Too many taps. Try again."))

    async def _on_press(self, update: Update, _context: object) -> None:
        query = update.callback_query
        if query is None:
            return
        to, post = place_of(query)
        language = speak(query.from_user.language_code)
        try:
            in_private = to is not None and to.chat_id == query.from_user.id
            person = await self._services.people.meet(query.from_user, in_private=in_private)
        except Exception as error:
            self._services.replies.toast(query.id, self._apology(error, language))
            return
        language = speak(person.language)
        press = Press(query.id, person, language, to, post, self._services.replies, topic_of(query))
        press.inline = inline_post_of(query)
        if to:
            self._services.access.learn_instance(to.chat_id, query.chat_instance)
        try:
            await self._handle_press(press, query.data or "", spot_of(query))
        except Exception as error:
            # A toast fades before the owner's line can be read.
            is_stopped = getattr(error, "reason", None) is deal_stop.Refusal.DEALS_STOPPED
            press.answer(self._apology(error, language), alert=is_stopped)
        if not press.answers_later:
            press.answer()

    async def _handle_press(self, press: Press, data: str, spot: Spot | None) -> None:
        action, access = decode(data), self._services.access
        if press.to and not access.serves(press.to.chat_id):
            press.answer(press.language.say("This bot does not serve this group."))
            return
        if press.to and press.person.telegram_id:
            access.saw(
                press.to.chat_id, press.person.telegram_id, self._services.clock.now().date()
            )
        is_misplaced = isinstance(action, InlineAction) != (press.inline is not None)
        if action is None or is_misplaced or type(action) not in self._routes.buttons:
            press.answer(press.language.say("This button no longer works."))
        elif (
            press.post
            and spot
            and self._double_taps.is_stray(press.person.id, press.post, action, spot)
        ):
            press.answer(
                press.language.say("That looked like a double tap. Tap again if you meant it.")
            )
        elif not action.begins_game or await self._topics.admits_new_game(press):
            await self._routes.buttons[type(action)](press, action)

    async def _on_command(self, update: Update, _context: object) -> None:
        if (message := update.message) and message.text:
            end = message.entities[0].length
            handler = self._routes.commands[command_name(message)].handler
            await self._handle(update.update_id, message, message.text[end:], handler)

    async def _on_text(self, update: Update, _context: object) -> None:
        if (message := update.message) and message.text:
            quoted = message.reply_to_message
            to_us = quoted and quoted.from_user and quoted.from_user.id == self._bot.id
            if self._is_command_by_our_name(message):
                await self._handle(update.update_id, message, message.text, self._point_to_help)
            elif message.chat.type == Chat.PRIVATE or to_us:
                await self._handle(update.update_id, message, message.text, self._offer_text)

    def _is_command_by_our_name(self, message: Message) -> bool:
        return any(
            entity.offset == 0 and text.lower().endswith(f"@{self._bot.username.lower()}")
            for entity, text in message.parse_entities([MessageEntity.BOT_COMMAND]).items()
        )

    async def _point_to_help(self, command: Command) -> None:
        help_command = self._services.links.command("help", in_group=command.group is not None)
        command.reply(
            command.language.say(
                "I do not know that command. {help} shows what I can do.", help=help_command
            )
        )

    async def _offer_text(self, command: Command) -> None:
        for handler in self._routes.on_text:
            if await handler(command):
                return
        if command.group is None:
            say = command.language.say
            command.reply(say("I did not understand that. /help shows what I can do."))

    async def _handle(self, update_id: int, message: Message, text: str, handler: Handler) -> None:
        user, to = message.from_user, address_of(message)
        language = speak(user.language_code if user else None)
        sender = message.sender_chat or user or message.chat
        excess = self._command_limit.excess(sender.id)
        if excess > 1 or (excess and await self._topics.kept_out_by(to)):
            return
        if excess:
            problem = language.say("That is a lot of commands. Give me a minute.")
        elif not self._services.access.serves(to.chat_id):
            problem = language.say("This bot does not serve this group.")
        else:
            await self._run_once(CommandKey(message.date, update_id), message, text, handler)
            return
        self._services.replies.send(to, Screen(problem))

    async def _run_once(
        self, key: CommandKey, message: Message, text: str, handler: Handler
    ) -> None:
        """A command that changed nothing may run again for its answer, but may not write then."""
        store, user, to = self._services.store, message.from_user, address_of(message)
        language, once = speak(user.language_code if user else None), Once(key)
        try:
            progress = await store.read(receipts.progress_of, key)
            if progress is Progress.ANSWERED:
                return
            # A repeat must not store again somebody who has been forgotten since.
            with store.wrapping_writes(once) if progress else nullcontext():
                command = await self._command(message, storable(text).strip())
            language = command.language
            if user and command.person and progress is None:
                self._services.access.saw(to.chat_id, user.id, self._services.clock.now().date())
            if progress is Progress.APPLIED:
                command.reply(language.say(_INTERRUPTED))
            elif await self._topics.admits(command):
                with store.wrapping_writes(once):
                    await handler(command)
        except Exception as error:
            self._services.replies.send(to, Screen(self._apology(error, language)))
        store.write_unlocked_later(receipts.issue, key, Progress.READ)
        answered = partial(store.write_unlocked_later, receipts.note_answered, key)
        self._services.outbox.when_caught_up(to.chat_id, answered)

    async def _command(self, message: Message, text: str) -> Command:
        services, chat, user = self._services, message.chat, message.from_user
        person, group = None, None
        if user and is_person(user) and message.sender_chat is None:
            person = await services.people.meet(user, in_private=chat.type == Chat.PRIVATE)
        language = speak(person.language if person else None)
        if chat.type != Chat.PRIVATE:
            title = storable(chat.title or "")
            group = await services.store.read(groups.unchanged, chat.id, title)
            group = group or await services.store.write(groups.meet, chat.id, title, language.code)
            if group.topics and not chat.is_forum:  # its topics have been switched off
                group = await services.store.write(topics.drop_all, group.id)
            language = speak(group.language)
        return Command(
            message, text, person, group, language, address_of(message), services.replies
        )

    async def _on_service_message(self, update: Update, _context: object) -> None:
        for handler in self._routes.on_service_message:
            if update.message:
                await handler(update.message)

    async def _on_membership(self, update: Update, _context: object) -> None:
        for handler in self._routes.on_membership:
            if change := update.my_chat_member or update.chat_member:
                await handler(change)

    async def _on_error(self, _update: object, context: Any) -> None:
        log.error("An update could not be handled", exc_info=context.error)

    def _apology(self, error: Exception, language: Language) -> str:
        if isinstance(error, RefusedError):
            return language.say(self._routes.reasons[error.reason], **error.details)
        if isinstance(error, TelegramError):
            log.warning("Telegram did not answer a question: %s", error)
        else:
            log.error("An update could not be handled", exc_info=error)
        return language.say("Something went wrong on my side. Please try again.")
