"""Commands about a table that is already there, and its record."""

from enum import Enum, auto
from functools import partial

from ladder import leaving, play
from ladder.matches import queries
from ladder.matches.models import Kind, Refusal, Status
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError
from tgbot.delivery.screens import File, Screen
from tgbot.language import phrase
from tgbot.language.text import code, lines
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.table.buttons.actions import SendRecord
from tgbot.table.leaving.asking import Asking
from tgbot.table.leaving.places import Places
from tgbot.table.screens.board import deal_hash
from tgbot.table.screens.panels.refusals import SENTENCES
from tgbot.table.screens.questions import ANY_ADMIN, Confirm, Deed, Question
from tgbot.table.showing.chat_table import ChatTable
from tgbot.table.showing.quoting import is_reply, quotes
from tgbot.table.showing.side_tables import Aside
from tgbot.table.showing.tables import Tables
from tgbot.wording.names import heading, seat_names

# /table must not use up the group's calls.
_MOST_SIGNS = 3
_RECORD_REST_SECONDS, _RECORD_REST_IN_GROUP_SECONDS = 5, 24 * 3600
_NOT_A_TABLE = phrase(
    "That message is not an open table, so nothing has changed. Reply to the table that you "
    "mean, or send the command by itself."
)


class Misdirected(Enum):
    NOT_A_TABLE = auto()


class TableCommands:
    def __init__(self, services: Services, tables: Tables, asking: Asking, aside: Aside) -> None:
        self._places = Places(services)
        self._services = services
        self._store = services.store
        self._tables = tables
        self._asking = asking
        self._aside = aside
        self._records_sent: set[tuple[int, int]] = set()  # chats, each with a match

    def register(self, routes: Routes) -> None:
        self._places.register(routes)
        routes.refusals(SENTENCES)
        routes.refusals({Misdirected.NOT_A_TABLE: _NOT_A_TABLE})
        routes.command("table", self._table, phrase("Show the table again"), Menu.EVERYWHERE)
        routes.command("leave", self._leave, phrase("Leave the table, or resign"), Menu.EVERYWHERE)
        routes.command(
            "stop", self._stop, phrase("Stop the game, or resign a rated one"), Menu.EVERYWHERE
        )
        routes.button(SendRecord, self._send_record)

    async def _present(
        self, command: Command, among: list[int] | None = None, *, always_tells: bool = True
    ) -> list[ChatTable]:
        """The tables meant. The sender is told what else they are in, and refused if in nothing."""
        tables = await self._tables.meant_by(command)
        tables = [each for each in tables if among is None or each.match.id in among]
        shown = [table.match.id for table in tables]
        tells = not tables or (always_tells and not (among and is_reply(command)))
        if not ((tells and await self._places.tell(command, shown)) or tables):
            play_command = self._services.links.command("play", in_group=command.group is not None)
            raise RefusedError(Refusal.NO_TABLE, command=play_command)
        return tables

    async def _ids_within_reach(self, command: Command) -> list[int]:
        """The open tables that a command may act on. A reply reaches only the one it quotes."""
        match_ids = await self._tables.ids_meant_by(command)
        if not is_reply(command):
            return match_ids
        if shown := [each for each in match_ids if quotes(command, each, self._services.live)]:
            return shown
        raise RefusedError(Misdirected.NOT_A_TABLE)

    async def _table(self, command: Command) -> None:
        tables, person = await self._present(command), command.person
        if command.group is None and person:
            for table in tables:
                self._tables.redrawing.show_private_panel(table, table.seat(person), again=True)
            return
        aside = [table.match for table in tables if table.board_address is None]
        aside.sort(key=lambda match: (bool(person and match.seat_of(person.id)), match.id))
        for match in aside[-_MOST_SIGNS:]:
            self._aside.show_sign(match, again=True)
        for table in tables:
            self._tables.redrawing.show_board(table, again=True)

    async def _leave(self, command: Command) -> None:
        match_ids = await self._ids_within_reach(command)
        if await self._places.leave_only_wait(command):
            return
        if not (tables := await self._present(command, match_ids)):
            return
        matches, person = [table.match for table in tables], command.person
        if person is None:
            command.reply(
                command.language.say("I cannot tell who you are. Use the buttons instead.")
            )
            return
        if command.group:
            if (meant := self._meant_in_group(command, matches, "leave")) is None:
                return
            matches = [meant]
        # In private, /leave may have been meant for another table.
        is_clear = command.group or (len(matches) == 1 and matches[0].is_always_private)
        if is_clear and await self._store.write(leaving.leave_if_free, matches[0].id, person.id):
            if self._tables.find(matches[0].id):  # otherwise its ending says so
                name = await self._services.people.name_in(command.group, person, command.language)
                command.reply(command.language.say("{name} has left the table.", name=name))
            return
        for match in matches:
            deed = Deed.UNSEAT if match.status is Status.LOBBY and not is_clear else Deed.RESIGN
            if not (is_clear or Question(match.id, person.id, deed).applies_to(match)):
                which = heading(match, command.language, away_from_group=True)
                command.reply(lines(which, command.language.say(SENTENCES[Refusal.ALREADY_OUT])))
                continue
            await self._asking.ask(Confirm(match.id, person.id, deed), command.to, command.language)

    async def _stop(self, command: Command) -> None:
        match_ids = await self._ids_within_reach(command)
        if await self._clears_damaged_table(command, match_ids):
            return
        if not (tables := await self._present(command, match_ids, always_tells=False)):
            return
        matches = [table.match for table in tables]
        say, person = command.language.say, command.person
        if command.group:
            match = self._meant_in_group(command, matches, "stop")
        elif not (match := _stoppable_in_private(matches)):
            command.reply(say("Only a practice game can be stopped from here."))
        if match is None:
            return
        if match.kind is Kind.TOURNAMENT and not (person and match.seat_of(person.id)):
            command.reply(say("This game is part of a tournament, so it cannot be stopped."))
            return
        is_admin = await self._services.access.is_from_admin(command)
        player_id = person.id if person else None
        if not await self._store.write(
            leaving.stop_if_free, match.id, player_id, is_admin=is_admin
        ):
            if person and match.seat_of(person.id):
                yes = Confirm(match.id, person.id, Deed.RESIGN)
            else:
                yes = Confirm(match.id, ANY_ADMIN, Deed.VOID)
            await self._asking.ask(yes, command.to, command.language)

    async def _clears_damaged_table(self, command: Command, match_ids: list[int]) -> bool:
        """Whoever has a seat at one of these tables means no other."""
        own = await self._tables.seats_of(command.person)
        meant = [each for each in match_ids if each in own] or match_ids
        damaged = await self._store.read(queries.unreadable, meant)
        if damaged:
            is_admin = await self._services.access.is_from_admin(command)
            player_id = command.person.id if command.person else None
            await self._store.write(play.clear_unreadable, damaged[0], player_id, is_admin=is_admin)
        return bool(damaged)

    def _meant_in_group(
        self, command: Command, matches: list[MatchView], name: str
    ) -> MatchView | None:
        """The sender's table, or else the only one. Where that is unclear, it asks."""
        sender = command.person
        seated = [each for each in matches if sender and each.seat_of(sender.id)]
        still_in = [each for each in seated if sender and each.is_still_in(sender.id)]
        stoppable = [each for each in matches if each.kind is not Kind.TOURNAMENT]
        # Who has no seat gets the same refusal to leave from every table.
        anywhere = (name == "stop" and stoppable) or matches[:1]
        meant = still_in or seated or anywhere
        if len(meant) == 1:
            return meant[0]
        link = partial(self._services.links.command, in_group=True)
        request = command.language.say(
            "There are several tables here. Send {command} as a reply to the one that you mean. "
            "{table} shows them.",
            command=link(name),
            table=link("table"),
        )
        command.reply(request)
        return None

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
        hashes = map(deal_hash, await self._store.read(queries.commitments, match.id))
        sent = press.to.chat_id if press.to else 0, match.id
        if sent in self._records_sent:
            press.answer(press.language.say("That record is in this chat already."))
            return
        self._records_sent.add(sent)
        rest = _RECORD_REST_SECONDS if press.is_in_private else _RECORD_REST_IN_GROUP_SECONDS
        self._services.clock.call_later(rest, partial(self._records_sent.discard, sent))
        press.reply(Screen(lines(caption, *hashes), file=file))


def _stoppable_in_private(matches: list[MatchView]) -> MatchView | None:
    """A friendly table has other people, so it is taken only where no other can be meant."""
    if len(matches) == 1 and matches[0].kind is Kind.FRIENDLY:
        return matches[0]
    return next((each for each in matches if each.kind is Kind.PRACTICE), None)
