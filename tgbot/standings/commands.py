"""`/top`, `/me` and `/history`."""

from dataclasses import replace
from datetime import date

from telegram import User

from ladder import groups, players
from ladder.groups import GroupInfo
from ladder.players import PlayerInfo
from ladder.ratings import browsing, career, history, ladders
from ladder.ratings.browsing import Reader, TopView
from ladder.seasons import table as seasons
from ladder.seasons.table import SeasonPage
from ladder.tournaments.champions import titles_in, titles_of
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase, speak
from tgbot.language.text import paragraphs
from tgbot.moderation.result_actions import admins_button
from tgbot.routing.interactions import Command, Press
from tgbot.routing.mentions import named_in, unknown_username
from tgbot.routing.people import is_person
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.standings.actions import (
    OWN_PAGE,
    ShowCareer,
    ShowHistory,
    ShowSeason,
    ShowSeasonOfDay,
    ShowTop,
)
from tgbot.standings.history import history_screen, never_met
from tgbot.standings.me import Card, members_card, no_card, own_card
from tgbot.standings.season import day_in, season_screen
from tgbot.standings.top import top_screen
from tgbot.standings.top_words import SEASON, read_top_words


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
        routes.button(ShowSeason, self._turn_season)
        routes.button(ShowSeasonOfDay, self._turn_season)
        routes.button(ShowCareer, self._turn_career)
        routes.button(ShowHistory, self._turn_history)

    async def _top(self, command: Command) -> None:
        say, words = command.language.say, read_top_words(command.text)
        if words is None:
            usage = say(
                "I do not know that ladder. After {command} you can put “season”, “global”, "
                "“group”, “solo” or a variant, and a page number.",
                command=self._services.links.command("top", in_group=command.group is not None),
            )
            command.reply(usage)
            return
        reader, language = self._asker(command)
        wanted, page = words
        ladder = browsing.USUAL_GROUP if wanted == SEASON else wanted
        view = await self._top_view(reader, command.person, ladder, page)
        group_id = ladders.group_id(view.page.ladder)
        if ladder == browsing.USUAL_GROUP and group_id is None:
            command.reply(say("You are on the ladder of none of your groups yet."))
        elif wanted == SEASON and group_id:
            season = await self._season(reader, group_id, None, page)
            command.reply(season_screen(season, language, in_group=reader.group is not None))
        else:
            command.reply(top_screen(view, language))

    async def _me(self, command: Command) -> None:
        await self._own_or_head_to_head(command, "me")

    async def _history(self, command: Command) -> None:
        await self._own_or_head_to_head(command, "history")

    async def _own_or_head_to_head(self, command: Command, name: str) -> None:
        reader, language = self._asker(command)
        in_group = command.group is not None
        named, words = named_in(command)
        if isinstance(named, User) and not is_person(named):
            named = None
        who = named.id if isinstance(named, User) else named
        rival = await self._store.read(players.known, who) if who else None
        rival_id = rival.id if rival and rival.id != reader.player_id else 0
        if reader.player_id is None:
            unknown = language.say("I cannot tell who you are. Send that under your own name.")
            for_admins = [admins_button(rival_id, language)] if command.is_anonymous_admin else []
            command.reply(Screen(unknown, [for_admins]))
        elif words:
            usage = language.say(
                "Send {command} by itself. For a head-to-head score, mention a player after it or "
                "send it as a reply.",
                command=self._services.links.command(name, in_group=in_group),
            )
            command.reply(usage)
        elif isinstance(who, str) and rival is None:
            command.reply(unknown_username(who, language))
        elif who and rival is None:
            why = no_card(language) if in_group and name == "me" else None
            command.reply(paragraphs(why, never_met(language, in_group=in_group)))
        elif name == "me" and not rival_id:
            command.reply(await self._career_screen(reader, language, reader.player_id, None))
        elif name == "me" and rival and command.group:
            command.reply(
                await self._members_card(reader.player_id, rival, command.group, language)
            )
        else:
            wanted = ShowHistory(reader.player_id, rival_id, 0)
            command.reply(await self._history_screen(reader, language, wanted))

    async def _turn_top(self, press: Press, action: ShowTop) -> None:
        if (presser := await self._presser(press)) is None:
            return
        (reader, language), say = presser, press.language.say
        page = None if action.page == OWN_PAGE else action.page
        view = await self._top_view(reader, press.person, action.ladder, page)
        own = view.page.readers_own
        if view.page.ladder != action.ladder:
            press.answer(say("That ladder is for the members of its group."))
        elif page is None and own not in view.page.rows:
            press.answer(say("You are not listed on this ladder."))
        press.edit(top_screen(view, language))

    async def _turn_season(self, press: Press, action: ShowSeason | ShowSeasonOfDay) -> None:
        if (presser := await self._presser(press)) is None:
            return
        (reader, language), say, ladder = (
            presser,
            press.language.say,
            ladders.of_group(action.group),
        )
        if (await self._top_view(reader, press.person, ladder, 0)).page.ladder != ladder:
            press.answer(say("That ladder is for the members of its group."))
            return
        page = None if action.page == OWN_PAGE else action.page
        season = await self._season(reader, action.group, day_in(action), page)
        if page is None and season.readers_own is None:
            press.answer(say("You have no points in this season."))
        press.edit(season_screen(season, language, in_group=reader.group is not None))

    async def _turn_career(self, press: Press, action: ShowCareer) -> None:
        if _is_own(press, action.player) and (reader := await self._presser(press)):
            press.edit(await self._career_screen(*reader, action.player, action.ladder))

    async def _turn_history(self, press: Press, action: ShowHistory) -> None:
        is_rival = press.person.id == action.rival and press.to and press.to.chat_id < 0
        if (is_rival or _is_own(press, action.player)) and (reader := await self._presser(press)):
            press.edit(await self._history_screen(*reader, action))

    async def _top_view(
        self, reader: Reader, person: PlayerInfo | None, ladder: str | None, page: int | None
    ) -> TopView:
        """In private, a group's ladder is shown only to someone who is still in that group."""
        barred: set[str] = set()
        while True:
            view = await self._store.read(browsing.top, reader, ladder, page, barred)
            group_id = ladders.group_id(view.page.ladder)
            if reader.group or group_id is None or person is None:
                return view
            group = await self._store.read(groups.info, group_id)
            if await self._services.access.is_member(group, person):
                return view
            barred.add(view.page.ladder)

    async def _season(
        self, reader: Reader, group_id: int, day: date | None, page: int | None
    ) -> SeasonPage:
        return await self._store.read(
            seasons.page, group_id, day, page, reader.player_id, reader.now
        )

    async def _career_screen(
        self, reader: Reader, language: Language, player_id: int, ladder: str | None
    ) -> Screen:
        found = await self._store.read(
            career.career, player_id, ladder, reader.group_id, reader.now
        )
        titles = await self._store.read(titles_of, player_id, reader.group_id)
        months = await self._store.read(seasons.months_won, player_id, reader.group_id)
        return own_card(Card(found, titles, months), language, in_group=reader.group is not None)

    async def _members_card(
        self, asker_id: int, member: PlayerInfo, group: GroupInfo, language: Language
    ) -> Screen:
        read, services = self._store.read, self._services
        found = await read(career.in_group, member.id, group.id, services.clock.now())
        if found is None or not await services.access.is_member(group, member, if_unknown=True):
            reader = Reader(asker_id, group, services.clock.now())
            games = await self._history_screen(
                reader, language, ShowHistory(asker_id, member.id, 0)
            )
            return replace(games, text=paragraphs(no_card(language), games.text))
        titles = await read(titles_in, member.id, group.id)
        months = await read(seasons.months_won, member.id, group.id)
        asker = await read(players.name_of, asker_id, group.id)
        duel = await read(history.head_to_head, asker_id, member.id, group.id)
        return members_card(Card(found, titles, months), asker, duel, language)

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


def _is_own(press: Press, player_id: int) -> bool:
    if press.person.id != player_id:
        press.answer(press.language.say("That is someone else’s. Send the command for your own."))
    return press.person.id == player_id
