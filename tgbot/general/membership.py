"""The bot is added, removed or blocked, a member leaves, or a group becomes a supergroup."""

from telegram import Bot, Chat, ChatMemberUpdated, Message

from ladder import groups, membership
from tgbot.delivery.chat_events import ChatUpgraded, PrivateChatClosed
from tgbot.delivery.jobs import Priority
from tgbot.general.screens import group_welcome
from tgbot.language import speak
from tgbot.routing.access import is_in_chat
from tgbot.routing.people import is_person, storable
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services


class Membership:
    def __init__(self, services: Services, bot: Bot) -> None:
        self._services = services
        self._bot = bot
        services.events.on(ChatUpgraded, lambda chat: self._migrate_soon(chat.old_id, chat.new_id))
        services.events.on(PrivateChatClosed, lambda chat: self._note_unreachable(chat.user_id))

    def register(self, routes: Routes) -> None:
        routes.on_membership.append(self._on_membership)
        routes.on_service_message.append(self._on_service_message)
        routes.notice(
            membership.WELCOME,
            lambda _, language: group_welcome(language, self._services.links),
            Priority.MESSAGE,
        )

    async def _on_membership(self, change: ChatMemberUpdated) -> None:
        chat, services = change.chat, self._services
        if chat.type == Chat.CHANNEL:
            return
        user, is_in = change.new_chat_member.user, is_in_chat(change.new_chat_member)
        if user.id != self._bot.id:
            if not is_in:
                services.access.saw_leave(chat.id, user.id)
        elif chat.type == Chat.PRIVATE:
            await services.store.write(membership.set_reachable, chat.id, reachable=is_in)
        elif not is_in:
            await services.store.write(membership.note_removal, chat.id)
        elif services.access.serves(chat.id) and not is_in_chat(change.old_chat_member):
            by = change.from_user
            tag = (await services.people.meet(by)).language if is_person(by) else None
            await services.store.write(
                membership.welcome, chat.id, storable(chat.title or ""), speak(tag).code
            )

    async def _on_service_message(self, message: Message) -> None:
        if message.migrate_to_chat_id:
            await self._migrate(message.chat.id, message.migrate_to_chat_id)
        elif message.migrate_from_chat_id:
            await self._migrate(message.migrate_from_chat_id, message.chat.id)
        elif message.left_chat_member:
            self._services.access.saw_leave(message.chat.id, message.left_chat_member.id)
        elif message.write_access_allowed:
            await self._services.store.write(
                membership.set_reachable, message.chat.id, reachable=True
            )

    def _note_unreachable(self, telegram_id: int) -> None:
        self._services.store.write_later(membership.set_reachable, telegram_id, reachable=False)

    def _migrate_soon(self, old_chat_id: int, new_chat_id: int) -> None:
        self._services.tasks.spawn(self._migrate(old_chat_id, new_chat_id))

    async def _migrate(self, old_chat_id: int, new_chat_id: int) -> None:
        await self._services.store.write(groups.migrate, old_chat_id, new_chat_id)
        await self._services.access.load()
