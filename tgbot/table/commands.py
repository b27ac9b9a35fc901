"""Commands about a table that is already there, its record, and players who leave the group."""

from telegram import ChatMemberUpdated, Message

from ladder import leaving
from ladder.matches import queries
from ladder.matches.models import Kind, Refusal, Status
from ladder.matches.views import MatchView
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.screens import File, Screen
from tgbot.language import phrase
from tgbot.language.text import code
from tgbot.routing.access import is_in_chat
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.table.actions import SendRecord
from tgbot.table.asking import Asking
from tgbot.table.live_table import LiveTable
from tgbot.table.questions import ANY_ADMIN, Confirm, Deed, Question
from tgbot.table.refusals import SENTENCES
from tgbot.table.tables import Tables
from tgbot.wording.names import seat_names


class TableCommands:
    def __init__(self, services: Services, tables: Tables, asking: Asking) -> None:
        self._services = services
        self._store = services.store
        self._tables = tables
        self._asking = asking

    def register(self, routes: Routes) -> None:
        routes.refusals(SENTENCES)
        routes.command("table", self._table, phrase("Show the table again"), Menu.EVERYWHERE)
        routes.command("leave", self._leave, phrase("Leave the table, or resign"), Menu.EVERYWHERE)
        routes.command(
            "stop", self._stop, phrase("Stop the game, or resign a rated one"), Menu.EVERYWHERE
        )
        routes.button(SendRecord, self._send_record)
        routes.on_service_message.append(self._on_service_message)
        routes.on_membership.append(self._on_membership)

    async def _present(self, command: Command) -> list[LiveTable]:
        tables = await self._tables.meant_by(command)
        if not tables:
            play_command = self._services.links.command("play", in_group=command.group is not None)
            raise RefusedError(Refusal.NO_TABLE, command=play_command)
        return tables

    async def _table(self, command: Command) -> None:
        for table in await self._present(command):
            if command.group:
                self._tables.show_board(table, again=True)
            elif command.person:
                self._tables.show_private_panel(table, table.seat(command.person), again=True)

    async def _leave(self, command: Command) -> None:
        matches, person = [table.match for table in await self._present(command)], command.person
        if person is None:
            command.reply(
                command.language.say("I cannot tell who you are. Use the buttons instead.")
            )
            return
        if command.group:
            matches = [_meant_in_group(matches, person)]
        # In private, /leave may have been meant for another table.
        is_clear = command.group or (len(matches) == 1 and matches[0].is_always_private)
        if is_clear and await self._store.write(leaving.leave_if_free, matches[0].id, person.id):
            if self._tables.find(matches[0].id):  # otherwise its ending says so
                name = command.language.name(person.name)
                command.reply(command.language.say("{name} has left the table.", name=name))
            return
        for match in matches:
            deed = Deed.UNSEAT if match.status is Status.LOBBY and not is_clear else Deed.RESIGN
            if not (is_clear or Question(match.id, person.id, deed).applies_to(match)):
                command.reply(command.language.say(SENTENCES[Refusal.ALREADY_OUT]))
                continue
            await self._asking.ask(Confirm(match.id, person.id, deed), command.to, command.language)

    async def _stop(self, command: Command) -> None:
        matches, person = [table.match for table in await self._present(command)], command.person
        say = command.language.say
        if command.group:
            match = _meant_in_group(matches, person)
        elif practice := [each for each in matches if each.kind is Kind.PRACTICE]:
            match = practice[0]
        else:
            command.reply(say("Only a practice game can be stopped from here."))
            return
        if match.kind is Kind.TOURNAMENT and not (person and match.seat_of(person.id)):
            command.reply(say("This game is part of a tournament, so it cannot be stopped."))
            return
        is_admin = await self._services.access.is_from_admin(command)
        player_id = person.id if person else None
        if not await self._store.write(
            leaving.stop_if_free, match.id, player_id, is_admin=is_admin
        ):
            yes = Confirm(match.id, player_id or ANY_ADMIN, Deed.RESIGN if person else Deed.VOID)
            await self._asking.ask(yes, command.to, command.language)

    async def _send_record(self, press: Press, action: SendRecord) -> None:
        match = await self._store.read(queries.view, action.match)
        in_its_group = press.to and match.group and press.to.chat_id == match.group.chat_id
        if not (in_its_group or match.seat_of(press.person.id)):
            raise RefusedError(Refusal.NOT_SEATED)
        names = seat_names(match, press.language)
        record = await self._store.read(queries.record, match.id, names)
        file = File(f"makao-{match.id}.jsonl", record.encode())
        caption = press.language.say(
            "Every move, and the seed of the deal. {command} checks it against the hash.",
            command=code("makao replay"),
        )
        press.reply(Screen(caption, file=file))

    async def _on_service_message(self, message: Message) -> None:
        if message.left_chat_member:
            await self._left_the_group(message.chat.id, message.left_chat_member.id)

    async def _on_membership(self, change: ChatMemberUpdated) -> None:
        member = change.new_chat_member
        if member.user.id != change.get_bot().id:
            if not is_in_chat(member):
                await self._left_the_group(change.chat.id, member.user.id)
        elif not (is_in_chat(member) and getattr(member, "can_send_messages", True)):
            # Silencing the bot would void the game, so from a player it is a resignation.
            await self._left_the_group(change.chat.id, change.from_user.id, if_rated=True)

    async def _left_the_group(
        self, chat_id: int, telegram_id: int, *, if_rated: bool = False
    ) -> None:
        await self._store.write(leaving.leave_group, chat_id, telegram_id, only_rated=if_rated)


def _meant_in_group(matches: list[MatchView], sender: PlayerInfo | None) -> MatchView:
    """Where a final is shown beside the group's own table: the one at which the sender sits."""
    return next((match for match in matches if sender and match.seat_of(sender.id)), matches[0])
