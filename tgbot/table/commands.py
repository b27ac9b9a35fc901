"""Commands about a table that is already there, its record, and players who leave the group."""

from contextlib import suppress

from sqlmodel import Session
from telegram import ChatMemberUpdated, Message

from ladder import groups, play, players
from ladder.matches import queries
from ladder.matches.models import Kind, Refusal, Status
from ladder.matches.views import MatchView
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.screens import Button, File, Screen
from tgbot.language import phrase
from tgbot.language.text import code, lines
from tgbot.routing.access import is_in_chat
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.table.actions import Leave, SendRecord
from tgbot.table.live_table import LiveTable
from tgbot.table.refusals import SENTENCES
from tgbot.table.tables import Tables
from tgbot.wording.names import heading, seat_names


class TableCommands:
    def __init__(self, services: Services, tables: Tables) -> None:
        self._services = services
        self._store = services.store
        self._tables = tables

    def register(self, routes: Routes) -> None:
        routes.refusals(SENTENCES)
        routes.command("table", self._table, phrase("Show the table again"), Menu.EVERYWHERE)
        routes.command("leave", self._leave, phrase("Leave the table"), Menu.EVERYWHERE)
        routes.command("stop", self._stop, phrase("Stop the game"), Menu.EVERYWHERE)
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
        tables, say = await self._present(command), command.language.say
        if command.person is None:
            command.reply(say("I cannot tell who you are. Use the buttons instead."))
        elif command.group or (len(tables) == 1 and tables[0].match.is_always_private):
            await self._store.write(play.leave, tables[0].match.id, command.person.id)
        else:
            for table in tables:
                self._ask_about_leaving(table, command.person, command)

    def _ask_about_leaving(self, table: LiveTable, person: PlayerInfo, command: Command) -> None:
        """In private, /leave may have been meant for another table."""
        match, say = table.match, command.language.say
        if match.status is Status.LOBBY:
            name = heading(match, command.language, away_from_group=True)
            question = lines(name, say("Give up your seat at this table?"))
            command.reply(Screen(question, [[Button(say("Leave"), Leave(match.id))]]))
        else:
            table.resigning.add(person.id)
            self._tables.show_private_panel(table, table.seat(person), again=True)

    async def _stop(self, command: Command) -> None:
        tables = await self._present(command)
        practice = [table for table in tables if table.match.kind is Kind.PRACTICE]
        if command.group is None and not practice:
            command.reply(command.language.say("Only a practice game can be stopped from here."))
            return
        table = (practice or tables)[0]
        is_admin = await self._services.access.is_from_admin(command)
        if command.is_anonymous_admin and await self._may_be_a_player(table, command):
            say = command.language.say
            command.reply(say("An anonymous admin is playing, so I need to see who is asking."))
            return
        player_id = command.person.id if command.person else None
        await self._store.write(play.stop, table.match.id, player_id, is_admin=is_admin)

    async def _may_be_a_player(self, table: LiveTable, command: Command) -> bool:
        """Anonymity must not be a way out of a rated loss."""
        match = table.match
        if not match.rated or match.status is Status.LOBBY:
            return False
        hidden = await self._services.access.anonymous_admins(command.to.chat_id)
        return any(seat.person and seat.person.telegram_id in hidden for seat in match.seats)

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
        for match, player_id in await self._store.read(_seats_in, chat_id, telegram_id):
            if if_rated and not (match.rated and match.game):
                continue
            with suppress(RefusedError):  # they had already gone out
                await self._store.write(play.leave, match.id, player_id)


def _seats_in(session: Session, chat_id: int, telegram_id: int) -> list[tuple[MatchView, int]]:
    group, player = groups.find(session, chat_id), players.find(session, telegram_id)
    if group is None or player is None:
        return []
    matches = (queries.view(session, each) for each in queries.tables_of(session, player.id))
    return [
        (match, player.id)
        for match in matches
        if match.group and match.group.id == group.id and match.kind is not Kind.TOURNAMENT
    ]
