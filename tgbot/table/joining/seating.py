"""Opening a table, and the presses in its lobby."""

from core.computer import Level
from core.variants import VARIANTS
from ladder import groups, practice
from ladder.matches import lobby, queries, usual
from ladder.matches.models import Kind, Refusal, Status
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.outbox import Address
from tgbot.delivery.screens import Button, Screen, rows_of
from tgbot.language import phrase, speak
from tgbot.language.text import tidy
from tgbot.language.variants import find_variant, variant_name
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import number_in
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.rules import picker
from tgbot.table.buttons import actions
from tgbot.table.joining import configuring
from tgbot.table.joining.admission import Admission
from tgbot.table.joining.group_play import GroupPlay, in_use
from tgbot.table.joining.rematching import Rematching
from tgbot.table.leaving.asking import Asking
from tgbot.table.playing.panel_opener import PanelOpener
from tgbot.table.playing.rules_pages import rules_link
from tgbot.table.screens.lobby import Page, ReadRules
from tgbot.table.screens.questions import Confirm, Deed
from tgbot.table.setups import find_level, practice_setup
from tgbot.table.showing.chat_table import ChatTable
from tgbot.table.showing.tables import Tables

_SIT_LINK = "sit"


class Seating:
    def __init__(
        self,
        services: Services,
        tables: Tables,
        opener: PanelOpener,
        asking: Asking,
        admission: Admission,
        group_play: GroupPlay,
        rematching: Rematching,
    ) -> None:
        self._services = services
        self._store = services.store
        self._tables = tables
        self._opener = opener
        self._asking = asking
        self._admission = admission
        self._group_play = group_play
        self._rematching = rematching

    def register(self, routes: Routes) -> None:
        routes.command("play", self._play, phrase("Start a game"), Menu.EVERYWHERE)
        routes.button(actions.OpenLobby, self._open_lobby)
        routes.button(actions.Join, self._join)
        routes.link(_SIT_LINK, self._follow_link)
        routes.button(actions.Leave, self._leave)
        routes.button(actions.SetComputers, self._set_computers)
        routes.button(actions.SetLevel, self._set_level)
        routes.button(ReadRules, self._read_rules)
        routes.button(actions.TurnPage, self._turn_page)
        routes.button(actions.Configure, self._configure)
        routes.refusals({refusal: refusal.value for refusal in configuring.Refusal})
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
            await self._group_play.play(command, command.group, variant, names_level=bool(levels))
        elif command.person:
            await self._practise(command.person, command.to, variant, levels[0] if levels else None)

    async def _open_lobby(self, press: Press, action: actions.OpenLobby) -> None:
        variant = action.variant if action.variant in VARIANTS else None
        if press.to and press.to.chat_id > 0:
            await self._practise(press.person, press.to, variant, None)
        elif press.to and (group := await self._store.read(groups.info_at, press.to.chat_id)):
            await self._group_play.open(press, group, press.to, variant)

    async def _practise(
        self, person: PlayerInfo, to: Address, variant: str | None, level: Level | None
    ) -> None:
        present, write = await self._practice_table(person), self._store.write
        if present is None:
            rules = await self._store.read(usual.rules_of, person.id, variant)
            setup = practice_setup(rules, self._services.settings)
            await write(practice.start, setup, person.id, level)
            return
        match = present.match
        if (variant or level) and match.status is Status.PLAYING:
            wanted = (
                variant or await self._store.read(usual.variant_of, person.id),
                level or (Level.EASY if match.is_lesson else Level.MEDIUM),
            )
            yes = Confirm(match.id, person.id, Deed.REPLACE, *wanted)
            await self._asking.ask(yes, to, speak(person.language))
            return
        if variant:
            await write(lobby.configure, match.id, person.id, variant=variant)
        if level:
            count = sum(seat.level is not None for seat in match.seats) or 1
            await write(lobby.set_computers, match.id, person.id, count, level)
        self._tables.redrawing.show_private_panel(present, present.seat(person), again=True)

    async def _practice_table(self, person: PlayerInfo) -> ChatTable | None:
        found = map(self._tables.find, await self._tables.seats_of(person))
        return next((t for t in found if t and t.match.kind is Kind.PRACTICE), None)

    async def _rematch(self, press: Press, action: actions.Rematch) -> None:
        old = await self._store.read(queries.view, action.match)
        person = press.person
        if old.kind is not Kind.PRACTICE or not old.seat_of(person.id):
            await self._rematching.rematch(press, old)
        elif present := await self._practice_table(person):
            self._tables.redrawing.show_private_panel(present, present.seat(person), again=True)
            press.answer(in_use(present.match, press.language))
        else:
            await self._store.write(practice.rematch, old, person.id, in_lobby=action.in_lobby)

    async def _join(self, asker: Press | Command, action: actions.Join) -> None:
        match = await self._store.read(queries.view, action.match)
        is_open = match.has_board or match.is_aside
        person = await self._admission.require_member(asker, match.group if is_open else None)
        needs_private_chat = match.is_aside and match.status is Status.LOBBY
        if needs_private_chat and self._admission.sends_to_private(asker, _SIT_LINK, match.id):
            return
        await self._store.write(lobby.join, match.id, person.id)
        self._admission.welcome(asker, person, match.id)

    async def _follow_link(self, command: Command, value: str) -> None:
        await self._join(command, actions.Join(number_in(value)))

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
            if action.page == Page.PLAYERS:
                raise RefusedError(Refusal.HOST_ONLY)
            press.answer(
                press.language.say("Only the host changes the rules. “How to play” shows them.")
            )
            return
        table.page = next((page for page in Page if page == action.page), Page.SEATS)
        self._show_page(table, press.person, options_page=0)

    def _show_page(self, table: ChatTable, host: PlayerInfo, *, options_page: int) -> None:
        table.options_page = options_page
        self._tables.redrawing.show_board(table)
        self._tables.redrawing.show_panel(table, table.seat(host))

    async def _configure(self, press: Press, action: actions.Configure) -> None:
        table = self._tables.pressed(press, action.match)
        match = table.match
        if table.page is Page.OPTIONS and press.person.id == match.host_id:
            # Before the write, whose redraw then shows the change and the page in one edit.
            table.options_page = picker.page_after(action.key, action.value)
        rules = await configuring.configure(self._store, match, press.person.id, action)
        if rules is match.rules:  # so the write has redrawn nothing
            self._show_page(table, press.person, options_page=table.options_page)
        if action.key != picker.PAGE:
            after = rules or match.rules
            press.answer(picker.what_changed(match.rules, after, action.key, press.language))

    async def _start(self, press: Press, action: actions.Start) -> None:
        table = self._tables.pressed(press, action.match)
        await self._store.write(lobby.start, action.match, press.person.id)
        self._opener.ensure(press, table, press.language.say("The cards are dealt."))


def _which_variant(typed: str, command: Command) -> Screen:
    language = command.language
    buttons = [Button(variant_name(name, language), actions.OpenLobby(name)) for name in VARIANTS]
    text = language.say("I know no variant called “{name}”. Pick one:", name=tidy(typed))
    return Screen(text, rows_of(buttons, 3))
