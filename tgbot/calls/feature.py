"""`Call me`, and the calls that follow."""

import asyncio

from ladder.calls import wishes
from ladder.groups import GroupInfo
from ladder.matches.gatherings import CALLS
from ladder.matches.models import Refusal
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.calls import screens
from tgbot.calls.screens import StopCalls
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import number_in
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.buttons.joining import CallMe

_LINK = "call"


class Calls:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.button(CallMe, self._call_me)
        routes.button(StopCalls, self._stop)
        routes.link(_LINK, self._follow_link)
        routes.notice(wishes.LOBBY_OPEN, screens.call)
        self._services.timekeeper.on_deadline(CALLS, self._call)

    async def _call_me(self, press: Press, action: CallMe) -> None:
        chat_id = press.to.chat_id if press.to else None
        group = await self._their_group(action.group, press.person, chat_id)
        if not press.person.reachable:  # a bot cannot write first
            press.answer(url=self._services.links.private_chat(_LINK, group.id))
            return
        await self._store.write(wishes.start, group.id, press.person.id)
        press.answer(screens.promise(group, press.language), alert=True)

    async def _follow_link(self, command: Command, value: str) -> None:
        if command.person:
            group = await self._their_group(number_in(value), command.person, None)
            await self._store.write(wishes.start, group.id, command.person.id)
            command.reply(screens.started(group, command.language))

    async def _stop(self, press: Press, action: StopCalls) -> None:
        group = await self._store.write(wishes.stop, action.group, press.person.id)
        press.answer(press.language.say("I will not call you to this group’s lobbies."))
        if group and press.is_in_private:
            press.edit(screens.stopped(group, press.language))

    async def _their_group(
        self, group_id: int, person: PlayerInfo, chat_id: int | None
    ) -> GroupInfo:
        group, access = (
            await self._store.read(wishes.group_known_as, group_id),
            self._services.access,
        )
        if group and await access.is_member(group, person, if_unknown=chat_id == group.chat_id):
            return group
        raise RefusedError(Refusal.NOT_A_MEMBER)

    async def _call(self, match_id: int) -> None:
        """The bot does not hear of everyone who leaves a group, so Telegram is asked each time."""
        members, outsiders = set[int](), set[int]()
        if due := await self._store.read(wishes.due, match_id, self._services.clock.now()):
            is_member = self._services.access.is_member
            answers = await asyncio.gather(*(is_member(due.group, each) for each in due.people))
            for person, is_in in zip(due.people, answers, strict=True):
                (members if is_in else outsiders).add(person.id)
        await self._store.write(wishes.call, match_id, members, outsiders)
