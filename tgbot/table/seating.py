"""Opening a table, and the presses in its lobby."""

from core.computer import Level
from core.rules import Rules, RulesError, make_rules
from core.variants import VARIANTS
from ladder import groups, play
from ladder.groups import DEFAULT_VARIANT, GroupInfo
from ladder.matches import lobby, queries
from ladder.matches.lobby import Setup
from ladder.matches.models import Kind, Refusal, Status
from ladder.matches.views import MatchView
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.outbox import Address
from tgbot.delivery.screens import Button, Screen, rows_of
from tgbot.language import CODES, phrase, speak
from tgbot.language.text import fold, tidy
from tgbot.language.variants import find_variant, variant_name
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.rules import picker
from tgbot.table import actions
from tgbot.table.live_table import LiveTable
from tgbot.table.lobby import RATED, Page
from tgbot.table.panel_opener import PanelOpener
from tgbot.table.rules_pages import rules_link
from tgbot.table.tables import Tables
from tgbot.wording.names import LEVEL_NAMES


class Seating:
    def __init__(self, services: Services, tables: Tables, opener: PanelOpener) -> None:
        self._services = services
        self._store = services.store
        self._tables = tables
        self._opener = opener

    def register(self, routes: Routes) -> None:
        routes.command("play", self._play, phrase("Start a game"), Menu.EVERYWHERE)
        routes.button(actions.OpenLobby, self._open_lobby)
        routes.button(actions.Join, self._join)
        routes.button(actions.Leave, self._leave)
        routes.button(actions.SetComputers, self._set_computers)
        routes.button(actions.SetLevel, self._set_level)
        routes.button(actions.TurnPage, self._turn_page)
        routes.button(actions.Configure, self._configure)
        routes.button(actions.Start, self._start)
        routes.button(actions.Rematch, self._rematch)

    async def _play(self, command: Command) -> None:
        words = command.text.split()
        levels = [level for word in words if (level := _find_level(word))]
        typed = " ".join(word for word in words if not _find_level(word))
        variant = find_variant(typed)
        if typed and variant is None:
            command.reply(_which_variant(typed, command))
        elif command.group:
            host_id = command.person.id if command.person else None
            await self._open_in_group(command.group, command.to, host_id, variant)
        elif command.person:
            await self._practise(command.person, variant, levels[0] if levels else None)

    async def _open_lobby(self, press: Press, action: actions.OpenLobby) -> None:
        variant = action.variant if action.variant in VARIANTS else None
        if press.to and press.to.chat_id > 0:
            await self._practise(press.person, variant, None)
        elif press.to and (group := await self._store.read(groups.info_at, press.to.chat_id)):
            await self._require_member(press, group)
            table = await self._open_in_group(group, press.to, press.person.id, variant)
            if table.match.status is Status.LOBBY:
                await self._join(press, actions.Join(table.match.id))

    async def _open_in_group(
        self, group: GroupInfo, to: Address, host_id: int | None, variant: str | None
    ) -> LiveTable:
        """Where there is a table already, it comes to the bottom of the chat instead."""
        setup = Setup(
            kind=Kind.GROUP,
            rules=_rules_for(variant, group.rules),
            turn_seconds=group.turn_seconds or self._services.settings.turn_seconds,
            rated=True,
            group_id=group.id,
            thread_id=to.thread_id,
            has_board=True,
        )
        return await self._lobby_or_present_table(setup, host_id, [], bring_down=True)

    async def _lobby_or_present_table(
        self, setup: Setup, host_id: int | None, computers: list[Level], *, bring_down: bool
    ) -> LiveTable:
        try:
            match = await self._store.write(lobby.open_lobby, setup, host_id, computers)
        except RefusedError as refusal:
            if refusal.reason is not Refusal.TABLE_IN_USE or setup.group_id is None:
                raise
            present = await self._store.read(queries.table_in, setup.group_id, setup.thread_id)
            table = self._tables.get(present)
            self._tables.show_board(table, again=bring_down)
            return table
        return self._tables.get(match.id)

    async def _practise(self, person: PlayerInfo, variant: str | None, level: Level | None) -> None:
        present = await self._practice_table(person)
        if present and variant is None and level is None:
            self._tables.show_private_panel(present, present.seat(person), again=True)
            return
        if present:
            await self._store.write(play.stop, present.match.id, person.id, is_admin=False)
        setup = Setup(
            kind=Kind.PRACTICE,
            rules=make_rules(variant or DEFAULT_VARIANT),
            turn_seconds=self._services.settings.practice_turn_seconds,
            rated=False,
        )
        await self._store.write(lobby.practise, setup, person.id, [level or Level.MEDIUM])

    async def _practice_table(self, person: PlayerInfo) -> LiveTable | None:
        found = map(self._tables.find, await self._store.read(queries.tables_of, person.id))
        return next((t for t in found if t and t.match.kind is Kind.PRACTICE), None)

    async def _rematch(self, press: Press, action: actions.Rematch) -> None:
        old = await self._store.read(queries.view, action.match)
        person, computers = press.person, [s.level for s in old.seats if s.level and not s.person]
        if old.kind is Kind.PRACTICE and old.seat_of(person.id):
            if present := await self._practice_table(person):
                self._tables.show_private_panel(present, present.seat(person), again=True)
            else:
                opening = lobby.open_lobby if action.in_lobby else lobby.practise
                await self._store.write(opening, _like(old, Kind.PRACTICE), person.id, computers)
        elif old.group and old.kind in (Kind.GROUP, Kind.CHALLENGE):
            await self._require_member(press, old.group, was_seated=bool(old.seat_of(person.id)))
            setup = _like(old, Kind.GROUP)
            table = await self._lobby_or_present_table(
                setup, person.id, computers, bring_down=False
            )
            await self._store.write(lobby.join, table.match.id, person.id)
            toast = press.language.say("You have a seat in the group’s new lobby.")
            self._opener.ensure(press, table, toast)
        else:
            raise RefusedError(Refusal.NOT_SEATED)

    async def _join(self, press: Press, action: actions.Join) -> None:
        table = self._tables.pressed(press, action.match)
        group = table.match.group
        if group is None or not table.match.has_board:
            raise RefusedError(Refusal.NOT_A_MEMBER)
        await self._require_member(press, group)
        await self._store.write(lobby.join, action.match, press.person.id)
        self._opener.ensure(press, table, press.language.say("You have a seat."))

    async def _require_member(
        self, press: Press, group: GroupInfo, *, was_seated: bool = False
    ) -> None:
        """Outsiders can see a public group, and anyone can make up a press."""
        is_there = press.to is not None and press.to.chat_id == group.chat_id
        access = self._services.access
        if not await access.is_member(group, press.person, if_unknown=is_there or was_seated):
            raise RefusedError(Refusal.NOT_A_MEMBER)

    async def _leave(self, press: Press, action: actions.Leave) -> None:
        await self._store.write(lobby.leave, action.match, press.person.id)
        press.answer(press.language.say("You have left the table."))

    async def _set_computers(self, press: Press, action: actions.SetComputers) -> None:
        await self._store.write(lobby.set_computers, action.match, press.person.id, action.count)

    async def _set_level(self, press: Press, action: actions.SetLevel) -> None:
        level = _find_level(action.level)
        await self._store.write(lobby.set_computers, action.match, press.person.id, None, level)

    async def _turn_page(self, press: Press, action: actions.TurnPage) -> None:
        table = self._tables.pressed(press, action.match)
        if press.person.id != table.match.host_id or table.match.status is not Status.LOBBY:
            press.answer(url=rules_link(table.match.rules, self._services.links))
            return
        table.page = next((page for page in Page if page == action.page), Page.SEATS)
        self._tables.show_board(table)
        self._tables.show_panel(table, table.seat(press.person))

    async def _configure(self, press: Press, action: actions.Configure) -> None:
        match = self._tables.pressed(press, action.match).match
        rules, rated, seconds = None, None, None
        if action.key == RATED:
            rated = bool(action.value)
        elif action.key == picker.CLOCK:
            seconds = picker.chosen_clock(action.value)
        else:
            try:
                rules = picker.chosen_rules(match.rules, action.key, action.value)
            except RulesError:
                press.answer(press.language.say("This variant does not have that rule."))
                return
        await self._store.write(
            lobby.configure,
            match.id,
            press.person.id,
            rules=rules,
            rated=rated,
            turn_seconds=seconds,
        )
        press.answer(press.language.say("Changed."))

    async def _start(self, press: Press, action: actions.Start) -> None:
        table = self._tables.pressed(press, action.match)
        await self._store.write(lobby.start, action.match, press.person.id)
        self._opener.ensure(press, table, press.language.say("The cards are dealt."))


def _rules_for(variant: str | None, usual: Rules) -> Rules:
    return usual if variant in (None, usual.name) else make_rules(variant or "")


def _like(old: MatchView, kind: Kind) -> Setup:
    had_computers = any(seat.level and not seat.person for seat in old.seats)
    return Setup(
        kind=kind,
        rules=old.rules,
        turn_seconds=old.turn_seconds,
        rated=kind is Kind.GROUP and (old.rated or had_computers),
        group_id=old.group.id if old.group else None,
        thread_id=old.thread_id,
        has_board=old.has_board,
    )


def _find_level(word: str) -> Level | None:
    for level, name in LEVEL_NAMES.items():
        if fold(word) in {fold(speak(code).say(name)) for code in CODES}:
            return level
    return None


def _which_variant(typed: str, command: Command) -> Screen:
    language = command.language
    buttons = [Button(variant_name(name, language), actions.OpenLobby(name)) for name in VARIANTS]
    text = language.say("I know no variant called “{name}”. Pick one:", name=tidy(typed))
    return Screen(text, rows_of(buttons, 3))
