"""Who may do what: asked of Telegram at the moment it matters."""

from telegram import Bot, ChatMember, ChatMemberAdministrator, ChatMemberOwner, ChatMemberRestricted
from telegram.error import BadRequest, TelegramError

from ladder import groups
from ladder.groups import GroupInfo
from ladder.players import PlayerInfo
from tgbot.routing.interactions import Command
from tgbot.runtime.settings import Settings
from tgbot.runtime.store import Store


def is_in_chat(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


class Access:
    def __init__(self, bot: Bot, settings: Settings, store: Store) -> None:
        self._bot = bot
        self._settings = settings
        self._store = store
        self._served = set(settings.allowed_chats)

    async def load(self) -> None:
        """A listed group stays served when an upgrade gives it a new id."""
        if self._served:
            self._served |= await self._store.read(groups.successors, self._settings.allowed_chats)

    def serves(self, chat_id: int) -> bool:
        return chat_id > 0 or not self._served or chat_id in self._served

    def is_owner(self, person: PlayerInfo | None) -> bool:
        return person is not None and person.telegram_id in self._settings.owners

    async def is_admin(self, group: GroupInfo, person: PlayerInfo) -> bool:
        try:
            member = await self._member(group, person)
        except BadRequest:
            return False
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)

    async def is_from_admin(self, command: Command) -> bool:
        if command.group is None or command.person is None:
            return command.is_anonymous_admin
        return await self.is_admin(command.group, command.person)

    async def is_member(
        self, group: GroupInfo, person: PlayerInfo, *, if_unknown: bool = False
    ) -> bool:
        """Telegram promises an answer only to a bot that is an admin of the group."""
        try:
            return is_in_chat(await self._member(group, person))
        except TelegramError:
            return if_unknown

    async def anonymous_admins(self, chat_id: int) -> set[int]:
        return {
            admin.user.id
            for admin in await self._bot.get_chat_administrators(chat_id)
            if isinstance(admin, ChatMemberAdministrator | ChatMemberOwner) and admin.is_anonymous
        }

    async def _member(self, group: GroupInfo, person: PlayerInfo) -> ChatMember:
        if group.chat_id is None or person.telegram_id is None:
            raise BadRequest("User not found")
        return await self._bot.get_chat_member(group.chat_id, person.telegram_id)
