"""`/top`, `/me` and `/history`."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from core.variants import VARIANTS
from ladder import groups, players
from ladder.groups import DEFAULT_VARIANT, GroupInfo
from ladder.players import PlayerInfo
from ladder.ratings import career, history, ladders, standings
from ladder.tournaments.champions import titles_of
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase, speak
from tgbot.language.text import fold
from tgbot.language.variants import find_variant
from tgbot.routing.interactions import Command, Press
from tgbot.routing.people import is_person
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.standings.actions import OWN_PAGE, ShowCareer, ShowHistory, ShowTop
from tgbot.standings.me import me
from tgbot.standings.past import past
from tgbot.standings.top import top


@dataclass(frozen=True)
class _Reader:
    """Who asks, and where."""

    person: PlayerInfo | None
    group: GroupInfo | None
    language: Language
    now: datetime

    @property
    def group_id(self) -> int | None:
        return self.group.id if self.group else None


class Standings:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.command("top", self._top, phrase("The ladder"), Menu.EVERYWHERE)
        routes.command("me", self._me, phrase("Your rating and form"), Menu.EVERYWHERE)
        summary = phrase("Your games; as a reply, head to head")
        routes.command("history", self._history, summary, Menu.EVERYWHERE)
        routes.button(ShowTop, self._turn_top)
        routes.button(ShowCareer, self._turn_career)
        routes.button(ShowHistory, self._turn_history)

    async def _top(self, command: Command) -> None:
        variant = find_variant(command.text) if command.text else None
        # Any other word, such as "global" in the reader's language, asks for the usual global one.
        wanted = ladders.of_variant(variant or "") if fold(command.text) else None
        command.reply(await self._store.read(_top, self._asker(command), wanted, 0))

    async def _me(self, command: Command) -> None:
        if command.person and _rival_of(command) is None:
            reader = self._asker(command)
            command.reply(await self._store.read(_career, reader, command.person.id, None))
        else:
            await self._history(command)

    async def _history(self, command: Command) -> None:
        say, rival = command.language.say, None
        if command.person is None:
            command.reply(say("I cannot tell who you are. Send that under your own name."))
            return
        if telegram_id := _rival_of(command):
            rival = await self._store.read(players.known, telegram_id)
            if rival is None:
                command.reply(say("You two have not played each other yet."))
                return
        wanted = ShowHistory(command.person.id, rival.id if rival else 0, 0)
        command.reply(await self._store.read(_history, self._asker(command), wanted))

    async def _turn_top(self, press: Press, action: ShowTop) -> None:
        if reader := await self._presser(press):
            page = None if action.page == OWN_PAGE else action.page
            press.edit(await self._store.read(_top, reader, action.ladder, page))

    async def _turn_career(self, press: Press, action: ShowCareer) -> None:
        if _is_own(press, action.player) and (reader := await self._presser(press)):
            press.edit(await self._store.read(_career, reader, action.player, action.ladder))

    async def _turn_history(self, press: Press, action: ShowHistory) -> None:
        is_rival = press.person.id == action.rival and press.to and press.to.chat_id < 0
        if (is_rival or _is_own(press, action.player)) and (reader := await self._presser(press)):
            press.edit(await self._store.read(_history, reader, action))

    def _asker(self, command: Command) -> _Reader:
        return _Reader(command.person, command.group, command.language, self._services.clock.now())

    async def _presser(self, press: Press) -> _Reader | None:
        now = self._services.clock.now()
        if press.to and press.to.chat_id > 0:
            return _Reader(press.person, None, press.language, now)
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        return _Reader(press.person, group, speak(group.language), now) if group else None


def _rival_of(command: Command) -> int | None:
    """The Telegram id of the other person whom the command answers."""
    quoted = command.replied_to
    user = quoted.from_user if quoted else None
    return user.id if user and is_person(user) and user != command.message.from_user else None


def _is_own(press: Press, player_id: int) -> bool:
    if press.person.id != player_id:
        press.answer(press.language.say("That is someone else’s. Send the command for your own."))
    return press.person.id == player_id


def _top(session: Session, reader: _Reader, wanted: str | None, number: int | None) -> Screen:
    """A ladder that is not the reader's to see gives the usual global one."""
    player_id, group = reader.person.id if reader.person else None, reader.group
    own = standings.ladders_of(session, player_id, reader.group_id) if player_id else {}
    group_ladders = {key: title for key, title in own.items() if not ladders.is_global(key)}
    if group:
        group_ladders = {ladders.of_group(group.id): group.title}
    usual = next(filter(None, map(ladders.variant, own)), None)
    usual = usual or (group.rules.name if group else DEFAULT_VARIANT)
    ladder = wanted or next(iter(group_ladders if group else own), "")
    if ladder not in group_ladders and ladders.variant(ladder) not in VARIANTS:
        ladder = ladders.of_variant(usual)
    page = standings.page(session, ladder, number, player_id, reader.now)
    return top(page, group_ladders, usual, reader.language)


def _career(session: Session, reader: _Reader, player_id: int, ladder: str | None) -> Screen:
    figures = career.career(session, player_id, ladder, reader.group_id, reader.now)
    return me(figures, titles_of(session, player_id, reader.group_id), reader.language)


def _history(session: Session, reader: _Reader, wanted: ShowHistory) -> Screen:
    games = history.history(
        session, wanted.player, wanted.page, group_id=reader.group_id, rival_id=wanted.rival or None
    )
    return past(games, reader.language, in_group=reader.group is not None)
