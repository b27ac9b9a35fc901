"""The bot is added, removed or blocked, or its group becomes a supergroup."""

from telegram import Bot, Chat, ChatMemberUpdated, Message

from ladder import groups, notices, players
from ladder.storage.database import Transaction
from tgbot.general.screens import group_welcome
from tgbot.language import speak
from tgbot.routing.access import is_in_chat
from tgbot.routing.people import is_person, storable
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services

_WELCOME = "welcome"


class Membership:
    def __init__(self, services: Services, bot: Bot) -> None:
        self._services = services
        self._bot = bot
        services.outbox.on_migration = self._migrate_soon

    def register(self, routes: Routes) -> None:
        routes.on_membership.append(self._on_membership)
        routes.on_service_message.append(self._on_service_message)
        routes.notice(_WELCOME, lambda _, language: group_welcome(language, self._services.links))

    async def _on_membership(self, change: ChatMemberUpdated) -> None:
        chat, services = change.chat, self._services
        if change.new_chat_member.user.id != self._bot.id or chat.type == Chat.CHANNEL:
            return
        is_in = is_in_chat(change.new_chat_member)
        if chat.type == Chat.PRIVATE:
            await services.store.write(_set_reachable, chat.id, reachable=is_in)
        elif not is_in:
            await services.store.write(_note_removal, chat.id)
        elif services.access.serves(chat.id) and not is_in_chat(change.old_chat_member):
            by = change.from_user
            tag = (await services.people.meet(by)).language if is_person(by) else None
            await services.store.write(
                _welcome, chat.id, storable(chat.title or ""), speak(tag).code
            )

    async def _on_service_message(self, message: Message) -> None:
        if message.migrate_to_chat_id:
            await self._migrate(message.chat.id, message.migrate_to_chat_id)
        elif message.migrate_from_chat_id:
            await self._migrate(message.migrate_from_chat_id, message.chat.id)

    def _migrate_soon(self, old_chat_id: int, new_chat_id: int) -> None:
        self._services.tasks.spawn(self._migrate(old_chat_id, new_chat_id))

    async def _migrate(self, old_chat_id: int, new_chat_id: int) -> None:
        await self._services.store.write(groups.migrate, old_chat_id, new_chat_id)
        await self._services.access.load()


def _welcome(tx: Transaction, chat_id: int, title: str, language: str) -> None:
    notices.tell_group(tx, groups.meet(tx, chat_id, title, language).id, None, _WELCOME)


def _note_removal(tx: Transaction, chat_id: int) -> None:
    if (group := groups.find(tx.session, chat_id)) and group.chat_id == chat_id:
        groups.update(tx, group.id, has_bot=False)


def _set_reachable(tx: Transaction, telegram_id: int, *, reachable: bool) -> None:
    if player := players.find(tx.session, telegram_id):
        players.update(tx, player.id, reachable=reachable)
