"""Who may do what: asked of Telegram at the moment it matters."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import BadRequest, TelegramError

from ladder import groups, membership, owners
from ladder.groups import GroupInfo
from ladder.matches.views import MatchView
from ladder.players import PlayerInfo
from tgbot.delivery.presses import inline_chat_id
from tgbot.routing.interactions import Command
from tgbot.routing.people import note_presence
from tgbot.runtime.settings import Settings
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks


def is_in_chat(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


class Access:
    def __init__(self, bot: Bot, settings: Settings, store: Store, tasks: Tasks) -> None:
        self._bot = bot
        self._settings = settings
        self._store = store
        self._tasks = tasks
        self._served = set(settings.allowed_chats)
        self._seen_today: set[tuple[int, int]] = set()
        self._today = date.min
        self._with_known_instance: set[int] = set()
        store.events.on(PlayerInfo, self._forget_if_erased)
        store.events.on(GroupInfo, self._follow_upgrade)

    async def load(self) -> None:
        """A listed group stays served when an upgrade gives it a new id."""
        if self._served:
            self._served |= await self._store.read(groups.successors, self._settings.allowed_chats)

    def serves(self, chat_id: int) -> bool:
        return chat_id > 0 or not self._served or chat_id in self._served

    async def is_owner(self, person: PlayerInfo | None) -> bool:
        listed = self._settings.owners
        return person is not None and await self._store.read(owners.includes, listed, person)

    def saw(self, chat_id: int, telegram_id: int, today: date) -> None:
        """Someone acted in a chat, which proves them a member where Telegram will not say.

        It is stored once a day, and not with every press.
        """
        if today != self._today:
            self._today, self._seen_today = today, set()
        if chat_id > 0 or (chat_id, telegram_id) in self._seen_today:
            return
        self._seen_today.add((chat_id, telegram_id))
        self._store.write_later(note_presence, chat_id, telegram_id)

    def learn_instance(self, chat_id: int, chat_instance: str) -> None:
        """Inline messages share a group's allowance, and only this tells which group's."""
        if chat_id < 0 and chat_id not in self._with_known_instance:
            self._with_known_instance.add(chat_id)
            self._store.write_later(
                groups.note_inline_chat_id, chat_id, inline_chat_id(chat_instance)
            )

    def saw_leave(self, chat_id: int, telegram_id: int) -> None:
        self._seen_today.discard((chat_id, telegram_id))
        self._store.write_later(membership.note_departure, chat_id, telegram_id)

    async def is_admin(self, group: GroupInfo, person: PlayerInfo) -> bool:
        if group.chat_id is None or person.telegram_id is None:
            return False
        try:
            member = await self._bot.get_chat_member(group.chat_id, person.telegram_id)
        except BadRequest:
            return await self._is_listed_as_admin(group.chat_id, person.telegram_id)
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)

    async def admins_playing(self, tables: Iterable[MatchView]) -> set[int]:
        """The players in these of a group's games who are its admins. Only rated games matter."""
        seated = {
            seat.person.id: (match.group, seat.person)
            for match in tables
            for seat in match.seats
            if match.group and match.game and match.rated and seat.person
        }
        answers = await asyncio.gather(*(self.is_admin(*each) for each in seated.values()))
        return {player_id for player_id, answer in zip(seated, answers, strict=True) if answer}

    async def is_from_admin(self, command: Command) -> bool:
        if command.group is None or command.person is None:
            return command.is_anonymous_admin
        return await self.is_admin(command.group, command.person)

    async def is_member(
        self, group: GroupInfo, person: PlayerInfo, *, if_unknown: bool = False
    ) -> bool:
        """Telegram promises an answer only to a bot that is an admin of the group.

        Without one, a recent sighting or a place among the admins will do.
        """
        chat_id, telegram_id = group.chat_id, person.telegram_id
        if chat_id is None or telegram_id is None:
            return if_unknown
        try:
            is_in = is_in_chat(await self._bot.get_chat_member(chat_id, telegram_id))
        except TelegramError:
            if if_unknown or await self._store.write(membership.was_seen, group.id, person.id):
                return True
            with suppress(TelegramError):
                return await self._is_listed_as_admin(chat_id, telegram_id)
            return False
        if not is_in:
            self._seen_today.discard((chat_id, telegram_id))
            self._store.write_later(membership.note_absence, chat_id, telegram_id)
        return is_in

    async def _is_listed_as_admin(self, chat_id: int, telegram_id: int) -> bool:
        try:
            admins = await self._bot.get_chat_administrators(chat_id)
        except BadRequest:
            return False
        return any(admin.user.id == telegram_id for admin in admins)

    def _follow_upgrade(self, group: GroupInfo) -> None:
        if group.chat_id and not self.serves(group.chat_id):
            self._tasks.spawn(self.load())

    def _forget_if_erased(self, person: PlayerInfo) -> None:
        if person.telegram_id is None:
            self._seen_today.clear()  # the erased player's Telegram id is no longer known
