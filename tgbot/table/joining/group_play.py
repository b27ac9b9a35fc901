"""The ways to a group's table, `/play` and a call, and what is offered while it is taken."""

from dataclasses import dataclass

from core.variants import VARIANTS
from ladder.groups import GroupInfo
from ladder.matches import group_tables, lobby, next_game, queries
from ladder.matches.models import Refusal, Status
from ladder.matches.views import MatchView
from ladder.offers import seats
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.buttons import Action
from tgbot.delivery.outbox import Address
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import lines
from tgbot.language.variants import variant_name
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import number_in
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.buttons.joining import AnotherTable, DealMeIn, deal_me_in
from tgbot.table.joining.admission import Admission
from tgbot.table.setups import group_setup
from tgbot.table.showing.in_group import address_in_group
from tgbot.table.showing.side_tables import Aside
from tgbot.table.showing.tables import Tables
from tgbot.wording.names import heading

_LINK = "another"
_TOO_LATE = (
    Refusal.DEALT_WITHOUT_YOU,
    Refusal.MATCH_OVER,
    Refusal.TABLE_FULL,
    Refusal.LOBBY_LOCKED,
)


@dataclass(frozen=True)
class AnswerCall(Action, code="cj"):
    match: int


@dataclass(frozen=True)
class OpenLobbyAgain(Action, code="co"):
    match: int


class GroupPlay:
    def __init__(
        self, services: Services, tables: Tables, admission: Admission, aside: Aside
    ) -> None:
        self._services = services
        self._store = services.store
        self._tables = tables
        self._admission = admission
        self._aside = aside

    def register(self, routes: Routes) -> None:
        routes.button(AnswerCall, self._answer_call)
        routes.button(OpenLobbyAgain, self._open_again)
        routes.button(DealMeIn, self._deal_me_in)
        routes.button(AnotherTable, self._another_table)
        routes.link(_LINK, self._follow_link)

    async def play(
        self, command: Command, group: GroupInfo, variant: str | None, *, names_level: bool
    ) -> None:
        match = await self._lobby(group, command.to, command.person, variant)
        if match is None:
            return
        if variant not in (None, match.rules.name):
            command.reply(in_use(match, command.language))
        elif names_level:
            command.reply(command.language.say("In a group, use “Add computer” in the lobby."))
        self._bring_down(match)

    async def open(self, press: Press, group: GroupInfo, to: Address, variant: str | None) -> None:
        """Unlike the command, the button also takes a seat."""
        await self._admission.require_member(press, group)
        match = await self._lobby(group, to, press.person, variant)
        if match is None:
            press.answer(press.language.say("There is already a table here."))
            return
        self._bring_down(match)
        if variant not in (None, match.rules.name):
            press.answer(in_use(match, press.language))
        elif match.is_aside:
            await self._another_table(press, AnotherTable(match.id, match.rules.name))
        else:
            await self._store.write(lobby.join, match.id, press.person.id)
            self._admission.welcome(press, press.person, match.id)

    async def _lobby(
        self, group: GroupInfo, to: Address, person: PlayerInfo | None, variant: str | None
    ) -> MatchView | None:
        """None where no seat is to be had, and another table has been offered instead."""
        setup = group_setup(group, to.thread_id, variant, self._services.settings)
        match = await self._store.write(
            group_tables.find_or_open, setup, person.id if person else None, variant
        )
        has_seat = person is not None and match.is_still_in(person.id)
        has_room = not match.why_no_seat(person.id if person else None)
        if match.status is Status.LOBBY and (has_seat or has_room):
            return match
        if person:
            await self._store.write(seats.offer_other_table, match.id, person.id, setup.rules)
        self._aside.offer(match, "" if person else setup.rules.name)
        if has_seat:
            self._bring_down(match)
        return None

    def _bring_down(self, match: MatchView) -> None:
        """A lobby that is not in the chat yet is posted once all the same."""
        if table := self._tables.find(match.id):
            self._tables.redrawing.show_board(table, again=True)

    async def _answer_call(self, press: Press, action: AnswerCall) -> None:
        """A call is often read late, and no second one comes within the hour."""
        called = await self._store.read(queries.view, action.match)
        is_open = press.is_in_private and (called.has_board or called.is_aside)
        await self._admission.require_member(press, called.group if is_open else None)
        try:
            await self._store.write(lobby.join, called.id, press.person.id)
        except RefusedError as refusal:
            if refusal.reason not in _TOO_LATE:
                raise
            instead = await self._store.read(next_game.instead_of, called, press.person.id)
            if instead is None:
                press.reply(_nothing_open(called, press.language))
                raise
            if instead.is_still_in(press.person.id):
                self._admission.welcome(press, press.person, instead.id)
            else:
                press.reply(_instead(instead, press.language))
        else:
            self._admission.welcome(press, press.person, called.id)

    async def _open_again(self, press: Press, action: OpenLobbyAgain) -> None:
        missed = await self._store.read(queries.view, action.match)
        if not (missed.group and missed.group.has_bot and (to := address_in_group(missed))):
            raise RefusedError(Refusal.NOT_A_MEMBER)
        await self.open(press, missed.group, to, None)

    async def _deal_me_in(self, press: Press, action: DealMeIn) -> None:
        match = await self._store.read(queries.view, action.match)
        await self._admission.require_member(press, match.group)
        waiting = await self._store.write(seats.wait_for_next, match.id, press.person.id)
        promise = press.language.say(
            "When this game ends, I will seat you in the next lobby and mention you. "
            "Waiting so far: {n}. Send /leave in the group if you change your mind.",
            n=waiting,
        )
        press.answer(promise, alert=True)

    async def _another_table(self, asker: Press | Command, action: AnotherTable) -> None:
        taken = await self._store.read(queries.view, action.match)
        person = await self._admission.require_member(asker, taken.group)
        assert taken.group
        variant = action.variant if action.variant in VARIANTS else ""
        if self._admission.sends_to_private(asker, _LINK, f"{taken.id}-{variant}"):
            return
        setup = group_setup(taken.group, taken.thread_id, variant or None, self._services.settings)
        match_id = await self._store.write(
            seats.take_other_table, taken.id, person.id, setup, is_named=bool(variant)
        )
        self._admission.welcome(asker, person, match_id)

    async def _follow_link(self, command: Command, value: str) -> None:
        match_id, _, variant = value.partition("-")
        await self._another_table(command, AnotherTable(number_in(match_id), variant))


def _nothing_open(missed: MatchView, language: Language) -> Screen:
    state = language.say("You are too late for that lobby, and no other is open.")
    again = Button(language.say("Open a new lobby"), OpenLobbyAgain(missed.id), "primary")
    return Screen(lines(heading(missed, language, away_from_group=True), state), [[again]])


def _instead(match: MatchView, language: Language) -> Screen:
    say = language.say
    if match.status is Status.LOBBY:
        state = say("You are too late for that lobby, but this one is open.")
        row = [Button(say("Join"), AnswerCall(match.id), "primary")]
    else:
        state = say("A game has begun. Wait for the next, or play at another table, in private.")
        usual = match.group.rules.name if match.group else ""
        another = Button(say("Another table"), AnotherTable(match.id, usual), "primary")
        row = [deal_me_in(match.id, language), another]
    return Screen(lines(heading(match, language, away_from_group=True), state), [row])


def in_use(match: MatchView, language: Language) -> str:
    variant = variant_name(match.rules.name, language)
    if match.status is Status.LOBBY:
        return language.say(
            "A lobby is already open here ({variant}). Its host can change the variant.",
            variant=variant,
        )
    return language.say("A game is already going on here ({variant}).", variant=variant)
