"""`/top`, `/me` and `/history`."""

from ladder import groups, players
from ladder.ratings import browsing, career, history, ladders
from ladder.ratings.browsing import Reader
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
from tgbot.standings.history import history_screen
from tgbot.standings.me import career_screen
from tgbot.standings.top import top_screen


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
        command.reply(await self._top_screen(*self._asker(command), wanted, 0))

    async def _me(self, command: Command) -> None:
        if command.person and _rival_of(command) is None:
            command.reply(await self._career_screen(*self._asker(command), command.person.id, None))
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
        command.reply(await self._history_screen(*self._asker(command), wanted))

    async def _turn_top(self, press: Press, action: ShowTop) -> None:
        if reader := await self._presser(press):
            page = None if action.page == OWN_PAGE else action.page
            press.edit(await self._top_screen(*reader, action.ladder, page))

    async def _turn_career(self, press: Press, action: ShowCareer) -> None:
        if _is_own(press, action.player) and (reader := await self._presser(press)):
            press.edit(await self._career_screen(*reader, action.player, action.ladder))

    async def _turn_history(self, press: Press, action: ShowHistory) -> None:
        is_rival = press.person.id == action.rival and press.to and press.to.chat_id < 0
        if (is_rival or _is_own(press, action.player)) and (reader := await self._presser(press)):
            press.edit(await self._history_screen(*reader, action))

    async def _top_screen(
        self, reader: Reader, language: Language, ladder: str | None, page: int | None
    ) -> Screen:
        return top_screen(await self._store.read(browsing.top, reader, ladder, page), language)

    async def _career_screen(
        self, reader: Reader, language: Language, player_id: int, ladder: str | None
    ) -> Screen:
        found = await self._store.read(
            career.career, player_id, ladder, reader.group_id, reader.now
        )
        titles = await self._store.read(titles_of, player_id, reader.group_id)
        return career_screen(found, titles, language)

    async def _history_screen(
        self, reader: Reader, language: Language, wanted: ShowHistory
    ) -> Screen:
        games = await self._store.read(
            history.history,
            wanted.player,
            wanted.page,
            group_id=reader.group_id,
            rival_id=wanted.rival or None,
        )
        return history_screen(games, language, in_group=reader.group is not None)

    def _asker(self, command: Command) -> tuple[Reader, Language]:
        player_id = command.person.id if command.person else None
        return Reader(player_id, command.group, self._services.clock.now()), command.language

    async def _presser(self, press: Press) -> tuple[Reader, Language] | None:
        now = self._services.clock.now()
        if press.to and press.to.chat_id > 0:
            return Reader(press.person.id, None, now), press.language
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        return (Reader(press.person.id, group, now), speak(group.language)) if group else None


def _rival_of(command: Command) -> int | None:
    """The Telegram id of the other person whom the command answers."""
    quoted = command.replied_to
    user = quoted.from_user if quoted else None
    return user.id if user and is_person(user) and user != command.message.from_user else None


def _is_own(press: Press, player_id: int) -> bool:
    if press.person.id != player_id:
        press.answer(press.language.say("That is someone else’s. Send the command for your own."))
    return press.person.id == player_id
