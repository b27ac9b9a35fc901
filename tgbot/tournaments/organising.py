"""`/tournaments` with what organisers can do there, and `/champions`."""

from dataclasses import replace

from ladder import groups
from ladder.groups import GroupInfo
from ladder.moderation import kicks
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from ladder.seasons import table as seasons
from ladder.tournaments import champions, followers, impromptu, series, views
from ladder.tournaments.models import Refusal
from ladder.tournaments.views import SeriesView
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase, speak
from tgbot.language.text import paragraphs
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.seasons.titles import season_champions
from tgbot.tournaments import actions, programme, series_pages
from tgbot.tournaments.permits import require_member, require_organiser


class Organising:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.command("tournaments", self._list, phrase("Coming tournaments"), Menu.EVERYWHERE)
        routes.command(
            "champions", self._champions, phrase("Tournament and season winners"), Menu.EVERYWHERE
        )
        routes.button(actions.ShowProgramme, self._show_programme)
        routes.button(actions.ShowSeries, self._show_series)
        routes.button(actions.AskToSkip, self._ask_to_skip)
        routes.button(actions.AskToPause, self._ask_to_pause)
        routes.button(actions.Skip, self._skip)
        routes.button(actions.Pause, self._pause)
        routes.button(actions.Delete, self._delete)
        routes.button(actions.CallOff, self._call_off)
        routes.button(actions.LetMembersStart, self._let_members_start)
        routes.button(actions.ChooseInvitations, self._choose_invitations)

    async def _list(self, command: Command) -> None:
        command.reply(await self._listing(command.group, command.person, command.language))

    async def _champions(self, command: Command) -> None:
        group, links = command.group, self._services.links
        hall = await self._store.read(champions.hall_of_fame, group.id if group else None)
        titles = await self._store.read(seasons.champions, group.id) if group else ()
        screen = programme.champions(hall, links, command.language, in_group=bool(group))
        person = None if group else command.person
        won = await self._store.read(champions.titles_in_groups, person.id) if person else []
        own = programme.own_titles(won, command.language)
        text = paragraphs(season_champions(titles, command.language), own, screen.text)
        command.reply(replace(screen, text=text))

    async def _show_programme(self, press: Press, _action: actions.ShowProgramme) -> None:
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        press.edit(await self._listing(group, press.person, _language(group, press)))

    async def _show_series(self, press: Press, action: actions.ShowSeries) -> None:
        shown = await self._store.read(views.of_series, action.series)
        await require_member(self._services.access, shown.group, press.person, press.to)
        may_organise = await self._shows_controls(shown.group, press.person)
        language = _language(shown.group, press)
        press.edit(
            series_pages.series_page(shown, press.person.id, language, may_organise=may_organise)
        )

    async def _ask_to_skip(self, press: Press, action: actions.AskToSkip) -> None:
        found = await self._organised(press, action.series)
        if found.coming and found.coming.id == action.tournament:
            language = _language(found.group, press)
            press.edit(series_pages.confirm_skip(found, found.coming, language))
        else:
            press.answer(press.language.say("That one is no longer the next. Nothing was skipped."))
            await self._show_series(press, actions.ShowSeries(found.id))

    async def _skip(self, press: Press, action: actions.Skip) -> None:
        skipped = await self._store.read(views.tournament, action.tournament)
        await require_organiser(self._services.access, skipped.group, press.person)
        await self._store.write(series.skip, skipped.id)
        day = press.language.date_and_time(skipped.starts_at, skipped.zone)
        press.answer(press.language.say("Skipped: {start}", start=day))
        await self._show_series(press, actions.ShowSeries(action.series))

    async def _ask_to_pause(self, press: Press, action: actions.AskToPause) -> None:
        found = await self._organised(press, action.series)
        if found.coming and found.coming.entrants:
            press.edit(series_pages.confirm_pause(found, _language(found.group, press)))
        else:
            await self._pause(press, actions.Pause(found.id, paused=True))

    async def _pause(self, press: Press, action: actions.Pause) -> None:
        await self._organised(press, action.series)
        await self._store.write(series.pause if action.paused else series.resume, action.series)
        await self._show_series(press, actions.ShowSeries(action.series))

    async def _delete(self, press: Press, action: actions.Delete) -> None:
        doomed = await self._organised(press, action.series)
        language = _language(doomed.group, press)
        if action.sure:
            await self._store.write(series.delete, doomed.id)
            press.answer(press.language.say("The schedule is deleted."))
            press.edit(await self._listing(doomed.group, press.person, language))
        else:
            press.edit(series_pages.confirm_deletion(doomed, language))

    async def _call_off(self, press: Press, action: actions.CallOff) -> None:
        doomed = await self._store.read(views.tournament, action.tournament)
        await require_organiser(self._services.access, doomed.group, press.person)
        language = _language(doomed.group, press)
        if doomed.phase.is_over:
            raise RefusedError(Refusal.GONE)
        if action.sure:
            await self._store.write(kicks.call_off, doomed.id, press.person.id)
            press.edit(await self._listing(doomed.group, press.person, language))
        else:
            press.edit(series_pages.confirm_calling_off(doomed, language))

    async def _let_members_start(self, press: Press, action: actions.LetMembersStart) -> None:
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        if group is None:
            raise RefusedError(Refusal.GONE)
        await require_organiser(self._services.access, group, press.person)
        await self._store.write(impromptu.let_members_start, group.id, allowed=action.allowed)
        await self._show_programme(press, actions.ShowProgramme())

    async def _choose_invitations(self, press: Press, action: actions.ChooseInvitations) -> None:
        await self._store.write(followers.choose, press.person.id, wanted=action.wanted)
        await self._show_programme(press, actions.ShowProgramme())

    async def _organised(self, press: Press, series_id: int) -> SeriesView:
        found = await self._store.read(views.of_series, series_id)
        await require_organiser(self._services.access, found.group, press.person)
        return found

    async def _listing(
        self, group: GroupInfo | None, person: PlayerInfo | None, language: Language
    ) -> Screen:
        if group:
            listed = await self._store.read(views.programme, group.id)
        elif person:
            listed = await self._store.read(views.public_programme, person.id)
        else:
            raise RefusedError(Refusal.GONE)
        links, may_organise = self._services.links, await self._shows_controls(group, person)
        return programme.listing(
            listed, links, language, in_group=bool(group), may_organise=may_organise
        )

    async def _shows_controls(self, group: GroupInfo | None, person: PlayerInfo | None) -> bool:
        """A group's message is for everyone there, so its buttons check who presses them."""
        return group is not None or await self._services.access.is_owner(person)


def _language(group: GroupInfo | None, press: Press) -> Language:
    return speak(group.language) if group else press.language
