"""Opening a table, and the presses in its lobby."""

from core.computer import Level
from core.rules import Rules, RulesError, make_rules
from core.variants import VARIANTS
from ladder import groups
from ladder.groups import DEFAULT_VARIANT, GroupInfo
from ladder.matches import choices, lobby, queries
from ladder.matches.lobby import Setup
from ladder.matches.models import Kind, Refusal, Status
from ladder.matches.views import MatchView
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.outbox import Address
from tgbot.delivery.screens import Button, Screen, rows_of
from tgbot.language import Language, phrase, speak
from tgbot.language.text import tidy
from tgbot.language.variants import find_variant, variant_name
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.rules import picker
from tgbot.table import actions
from tgbot.table.asking import Asking
from tgbot.table.live_table import LiveTable
from tgbot.table.lobby import RATED, Page, ReadRules
from tgbot.table.panel_opener import PanelOpener
from tgbot.table.questions import Confirm, Deed
from tgbot.table.rules_pages import rules_link
from tgbot.table.setups import find_level, practice_setup, setup_like
from tgbot.table.tables import Tables


class Seating:
    def __init__(
        self, services: Services, tables: Tables, opener: PanelOpener, asking: Asking
    ) -> None:
        self._services = services
        self._store = services.store
        self._tables = tables
        self._opener = opener
        self._asking = asking

    def register(self, routes: Routes) -> None:
        routes.command("play", self._play, phrase("Start a game"), Menu.EVERYWHERE)
        routes.button(actions.OpenLobby, self._open_lobby)
        routes.button(actions.Join, self._join)
        routes.button(actions.Leave, self._leave)
        routes.button(actions.SetComputers, self._set_computers)
        routes.button(actions.SetLevel, self._set_level)
        routes.button(ReadRules, self._read_rules)
        routes.button(actions.TurnPage, self._turn_page)
        routes.button(actions.Configure, self._configure)
        routes.button(actions.Start, self._start)
        routes.button(actions.Rematch, self._rematch)

    async def _play(self, command: Command) -> None:
        words = command.text.split()
        levels = [level for word in words if (level := find_level(word))]
        typed = " ".join(word for word in words if not find_level(word))
        variant = find_variant(typed)
        if typed and variant is None:
            command.reply(_which_variant(typed, command))
        elif command.group:
            await self._play_in_group(command, command.group, variant, names_level=bool(levels))
        elif command.person:
            await self._practise(command.person, command.to, variant, levels[0] if levels else None)

    async def _play_in_group(
        self, command: Command, group: GroupInfo, variant: str | None, *, names_level: bool
    ) -> None:
        """Where there is a table already, it comes to the bottom of the chat instead."""
        host_id = command.person.id if command.person else None
        table, is_new = await self._open_in_group(group, command.to, host_id, variant)
        if variant not in (None, table.match.rules.name):
            command.reply(_in_use(table.match, command.language))
        elif names_level:
            command.reply(command.language.say("In a group, use “Add computer” in the lobby."))
        if not is_new:
            self._tables.show_board(table, again=True)

    async def _open_lobby(self, press: Press, action: actions.OpenLobby) -> None:
        variant = action.variant if action.variant in VARIANTS else None
        if press.to and press.to.chat_id > 0:
            await self._practise(press.person, press.to, variant, None)
        elif press.to and (group := await self._store.read(groups.info_at, press.to.chat_id)):
            await self._require_member(press, group)
            table, is_new = await self._open_in_group(group, press.to, press.person.id, variant)
            if not is_new:
                self._tables.show_board(table, again=True)
            match = table.match
            if match.status is Status.LOBBY and variant in (None, match.rules.name):
                await self._join(press, actions.Join(match.id))
            else:
                press.answer(_in_use(match, press.language))

    async def _open_in_group(
        self, group: GroupInfo, to: Address, host_id: int | None, variant: str | None
    ) -> tuple[LiveTable, bool]:
        """The host of a lobby that is already open changes its variant by naming another."""
        setup = Setup(
            kind=Kind.GROUP,
            rules=_rules_for(variant, group.rules),
            turn_seconds=group.turn_seconds or self._services.settings.turn_seconds,
            rated=True,
            group_id=group.id,
            thread_id=to.thread_id,
            has_board=True,
        )
        table, is_new = await self._lobby_or_present_table(setup, host_id, [])
        match = table.match
        is_theirs = match.status is Status.LOBBY and match.host_id == host_id
        if host_id and is_theirs and variant not in (None, match.rules.name):
            await self._store.write(lobby.configure, match.id, host_id, variant=variant)
        return table, is_new

    async def _lobby_or_present_table(
        self, setup: Setup, host_id: int | None, computers: list[Level]
    ) -> tuple[LiveTable, bool]:
        """The table, and whether it is new."""
        try:
            match = await self._store.write(lobby.open_lobby, setup, host_id, computers)
        except RefusedError as refusal:
            if refusal.reason is not Refusal.TABLE_IN_USE or setup.group_id is None:
                raise
            present = await self._store.read(queries.table_in, setup.group_id, setup.thread_id)
            return self._tables.get(present), False
        return self._tables.get(match.id), True

    async def _practise(
        self, person: PlayerInfo, to: Address, variant: str | None, level: Level | None
    ) -> None:
        present, write = await self._practice_table(person), self._store.write
        if present is None:
            setup = practice_setup(variant or DEFAULT_VARIANT, self._services.settings)
            await write(lobby.practise, setup, person.id, [level or Level.MEDIUM])
            return
        match = present.match
        if (variant or level) and match.status is Status.PLAYING:
            wanted = variant or DEFAULT_VARIANT, level or Level.MEDIUM
            yes = Confirm(match.id, person.id, Deed.REPLACE, *wanted)
            await self._asking.ask(yes, to, speak(person.language))
            return
        if variant:
            await write(lobby.configure, match.id, person.id, variant=variant)
        if level:
            count = sum(seat.level is not None for seat in match.seats) or 1
            await write(lobby.set_computers, match.id, person.id, count, level)
        self._tables.show_private_panel(present, present.seat(person), again=True)

    async def _practice_table(self, person: PlayerInfo) -> LiveTable | None:
        found = map(self._tables.find, await self._store.read(queries.tables_of, person.id))
        return next((t for t in found if t and t.match.kind is Kind.PRACTICE), None)

    async def _rematch(self, press: Press, action: actions.Rematch) -> None:
        old = await self._store.read(queries.view, action.match)
        person, computers = press.person, [s.level for s in old.seats if s.level and not s.person]
        if old.kind is Kind.PRACTICE and old.seat_of(person.id):
            if present := await self._practice_table(person):
                self._tables.show_private_panel(present, present.seat(person), again=True)
                press.answer(_in_use(present.match, press.language))
            else:
                opening = lobby.open_lobby if action.in_lobby else lobby.practise
                setup = setup_like(old, Kind.PRACTICE, rated=False)
                await self._store.write(opening, setup, person.id, computers)
        elif old.group and old.kind in (Kind.GROUP, Kind.CHALLENGE):
            await self._require_member(press, old.group, was_seated=bool(old.seat_of(person.id)))
            switch = await self._store.read(choices.rated_switch, old.id)
            # Matches from before the switch was kept have none, and it was on by default.
            rated = (old.rated or bool(computers)) if switch is None else switch
            setup = setup_like(old, Kind.GROUP, rated=rated)
            table, _ = await self._lobby_or_present_table(setup, person.id, computers)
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
        level = find_level(action.level)
        await self._store.write(lobby.set_computers, action.match, press.person.id, None, level)

    async def _read_rules(self, press: Press, action: ReadRules) -> None:
        rules = self._tables.pressed(press, action.match).match.rules
        press.answer(url=rules_link(rules, self._services.links))

    async def _turn_page(self, press: Press, action: actions.TurnPage) -> None:
        table = self._tables.pressed(press, action.match)
        if table.match.status is not Status.LOBBY:
            press.answer(press.language.say("The cards are dealt."))
            return
        if press.person.id != table.match.host_id:
            press.answer(
                press.language.say("Only the host changes the rules. “How to play” shows them.")
            )
            return
        table.page = next((page for page in Page if page == action.page), Page.SEATS)
        self._show_page(table, press.person, options_page=0)

    def _show_page(self, table: LiveTable, host: PlayerInfo, *, options_page: int) -> None:
        table.options_page = options_page
        self._tables.show_board(table)
        self._tables.show_panel(table, table.seat(host))

    async def _configure(self, press: Press, action: actions.Configure) -> None:
        table = self._tables.pressed(press, action.match)
        match = table.match
        rules, variant, rated, seconds = None, None, None, None
        if action.key == RATED:
            rated = bool(action.value)
        elif action.key == picker.VARIANT and action.value in VARIANTS:
            variant = action.value
        elif action.key == picker.CLOCK:
            seconds = picker.chosen_clock(action.value)
        else:
            try:
                rules = picker.chosen_rules(match.rules, action.key, action.value)
            except RulesError:
                press.answer(press.language.say("This variant does not have that rule."))
                return
        if table.page is Page.OPTIONS and press.person.id == match.host_id:
            # Before the write, whose redraw then shows the change and the page in one edit.
            table.options_page = picker.page_after(action.key, action.value)
        await self._store.write(
            lobby.configure,
            match.id,
            press.person.id,
            rules=rules,
            variant=variant,
            rated=rated,
            turn_seconds=seconds,
        )
        if rules is match.rules:  # so the write has redrawn nothing
            self._show_page(table, press.person, options_page=table.options_page)
        if action.key != picker.PAGE:
            after = rules or match.rules
            press.answer(picker.what_changed(match.rules, after, action.key, press.language))

    async def _start(self, press: Press, action: actions.Start) -> None:
        table = self._tables.pressed(press, action.match)
        await self._store.write(lobby.start, action.match, press.person.id)
        self._opener.ensure(press, table, press.language.say("The cards are dealt."))


def _rules_for(variant: str | None, usual: Rules) -> Rules:
    return usual if variant in (None, usual.name) else make_rules(variant or "")


def _in_use(match: MatchView, language: Language) -> str:
    variant = variant_name(match.rules.name, language)
    if match.status is Status.LOBBY:
        return language.say(
            "A lobby is already open here ({variant}). Its host can change the variant.",
            variant=variant,
        )
    return language.say("A game is already going on here ({variant}).", variant=variant)


def _which_variant(typed: str, command: Command) -> Screen:
    language = command.language
    buttons = [Button(variant_name(name, language), actions.OpenLobby(name)) for name in VARIANTS]
    text = language.say("I know no variant called “{name}”. Pick one:", name=tidy(typed))
    return Screen(text, rows_of(buttons, 3))
