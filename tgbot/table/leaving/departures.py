"""What it means for games and tournaments that a player, or the bot, is out of a group."""

from telegram import ChatMember, ChatMemberUpdated, Message

from ladder import leaving, withdrawals
from ladder.matches.models import Departure
from ladder.moderation import members
from ladder.storage.database import Transaction
from tgbot.routing.access import is_in_chat
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services


class Departures:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._access = services.access

    def register(self, routes: Routes) -> None:
        routes.on_service_message.append(self._on_service_message)
        routes.on_membership.append(self._on_membership)

    async def _on_service_message(self, message: Message) -> None:
        """This is all that a bot hears of it where it is no admin."""
        if gone := message.left_chat_member:
            by = message.from_user or gone
            await self._depart(message.chat.id, gone.id, by.id)

    async def _on_membership(self, change: ChatMemberUpdated) -> None:
        member, chat_id, by_id = change.new_chat_member, change.chat.id, change.from_user.id
        if member.user.id != change.get_bot().id:
            # Lifting a ban also arrives as a change to a status outside the chat.
            has_gone = is_in_chat(change.old_chat_member) and not is_in_chat(member)
            if has_gone or member.status == ChatMember.BANNED:
                await self._depart(chat_id, member.user.id, by_id)
        elif not (is_in_chat(member) and getattr(member, "can_send_messages", True)):
            # Silencing the bot would void the game, so from a player it is a resignation.
            await self._store.write(leaving.leave_group, chat_id, by_id, only_rated=True)

    async def _depart(self, chat_id: int, user_id: int, by_id: int) -> None:
        if by_id == user_id:
            await self._store.write(_leave, chat_id, user_id)
            return
        # An anonymous admin, or one who has another bot do it, may be at the table too.
        tables = await self._store.read(members.tables_in_chat, chat_id, user_id)
        admins = await self._access.admins_playing(tables)
        await self._store.write(_expel, chat_id, user_id, by_id, admins)


def _leave(tx: Transaction, chat_id: int, user_id: int) -> None:
    withdrawals.leave_group(tx, chat_id, user_id)
    leaving.leave_group(tx, chat_id, user_id)


def _expel(tx: Transaction, chat_id: int, user_id: int, by_id: int, admins: set[int]) -> None:
    leaving.forfeit_to(tx, chat_id, user_id, by_id)
    withdrawals.expel(tx, chat_id, user_id, by_id)
    leaving.leave_group(tx, chat_id, user_id, Departure.EXPELLED, seated_admins=admins)
