"""The presses and replies that set a season's dates. The buttons hold all that is chosen so far."""

from contextlib import suppress
from datetime import date

from ladder import groups
from ladder.groups import GroupInfo
from ladder.moderation import season_dates
from ladder.refusal import RefusedError
from ladder.seasons import terms
from ladder.seasons.periods import Period
from ladder.seasons.terms import Calendar, Refusal
from ladder.tournaments.schedule.endings import read_spans
from ladder.tournaments.schedule.problems import UnreadableScheduleError
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase, speak
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.seasons import date_pages as pages
from tgbot.seasons.actions import (
    BackToMonths,
    OnSeasonDates,
    OpenSeasonDates,
    PickSeasonDates,
    SaveSeasonDates,
)
from tgbot.wording.calendar import numbered_day
from tgbot.wording.schedules import why_unreadable

_ADMINS_ONLY = phrase("Only a group’s admins can change this.")
_REFUSALS = {
    Refusal.ODD_LENGTH: phrase("A season lasts from four weeks to a year."),
    Refusal.ENDS_TOO_SOON: phrase("A season must end at least {n} days from today."),
    Refusal.BEGINS_TOO_LATE: phrase("A season can be planned at most a year ahead."),
    Refusal.NO_ROOM_AFTER_RUNNING: phrase(
        "The new season would follow the running one, and must last at least {n} days from then."
    ),
}


class SeasonDates:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.button(OpenSeasonDates, self._open)
        routes.button(PickSeasonDates, self._pick)
        routes.button(SaveSeasonDates, self._save)
        routes.button(BackToMonths, self._back_to_months)
        routes.refusals(_REFUSALS)
        routes.on_text.append(self._on_reply)

    async def _open(self, press: Press, _action: OpenSeasonDates) -> None:
        if group := await self._group_of_admin(press):
            press.reply(
                pages.first_day_page(await self._calendar(group), None, speak(group.language))
            )

    async def _pick(self, press: Press, action: PickSeasonDates) -> None:
        if group := await self._group_of_admin(press):
            calendar, language = await self._calendar(group), speak(group.language)
            first, last, month = map(numbered_day, (action.first, action.last, action.month))
            press.edit(_next_page(calendar, first, last, month, language))

    async def _save(self, press: Press, action: SaveSeasonDates) -> None:
        group = await self._group_of_admin(press)
        first, last = numbered_day(action.first), numbered_day(action.last)
        if not (group and first and last):
            return
        calendar = await self._calendar(group)
        if calendar.start_for(first) == first:
            await self._choose(press, group, Period(first, last))
        else:  # the running season has become fixed since the preview
            press.edit(_next_page(calendar, first, last, None, speak(group.language)))

    async def _back_to_months(self, press: Press, action: BackToMonths) -> None:
        if (group := await self._group_of_admin(press)) and action.sure:
            await self._choose(press, group, None)
        elif group:
            press.edit(pages.confirm_months(await self._calendar(group), speak(group.language)))

    async def _choose(self, press: Press, group: GroupInfo, term: Period | None) -> None:
        thread_id = press.to.thread_id if press.to else None
        await self._store.write(season_dates.choose, group.id, press.person.id, thread_id, term)
        press.edit(pages.saved(await self._calendar(group), speak(group.language)))

    async def _on_reply(self, command: Command) -> bool:
        actions, language = command.actions_replied_to(OnSeasonDates), command.language
        if not actions or command.group is None:
            return False
        if await self._services.access.is_from_admin(command):
            calendar = await self._calendar(command.group)
            command.reply(_typed(calendar, command.text, _first_day_in(actions), language))
        else:
            command.reply(language.say(_ADMINS_ONLY))
        return True

    async def _calendar(self, group: GroupInfo) -> Calendar:
        return await self._store.read(terms.calendar, group.id, self._services.clock.now())

    async def _group_of_admin(self, press: Press) -> GroupInfo | None:
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        if group and await self._services.access.is_admin(group, press.person):
            return group
        press.answer(press.language.say(_ADMINS_ONLY))
        return None


def _next_page(
    calendar: Calendar,
    first: date | None,
    last: date | None,
    month: date | None,
    language: Language,
) -> Screen:
    if last:
        try:
            term = calendar.term_for(first, last)
        except RefusedError as error:
            return pages.first_day_page(calendar, None, language, _why_not(error, language))
        return pages.preview(calendar, term, language, is_moved=first not in (None, term.first))
    if first is None:
        return pages.first_day_page(calendar, month, language)
    if first > calendar.latest_start:
        too_late = language.say(_REFUSALS[Refusal.BEGINS_TOO_LATE])
        return pages.first_day_page(calendar, None, language, too_late)
    return pages.last_day_page(calendar, calendar.start_for(first), month, language)


def _typed(calendar: Calendar, text: str, chosen: date | None, language: Language) -> Screen:
    """`chosen` is the first day of the page that was replied to."""
    try:
        spans = read_spans(text, calendar.today, chosen, calendar.earliest_start)
    except UnreadableScheduleError as error:
        return pages.first_day_page(calendar, None, language, why_unreadable(error, language))
    possible = {}
    for first, last in spans:
        with suppress(RefusedError):
            possible[calendar.term_for(first, last) if last else (first, last)] = first, last
    if len(possible) > 1:
        return pages.readings_page(calendar, list(possible), language)
    first, last = next(iter(possible.values()), spans[0])
    return _next_page(calendar, first, last, None, language)


def _why_not(error: RefusedError, language: Language) -> str:
    return language.say(_REFUSALS[Refusal(error.reason)], **error.details)


def _first_day_in(buttons: list[OnSeasonDates]) -> date | None:
    """Of the page that asks for the last day, whose buttons hold the first day and more."""
    picks = [each for each in buttons if isinstance(each, PickSeasonDates)]
    firsts = {pick.first for pick in picks if pick.last or pick.month}
    return numbered_day(firsts.pop()) if len(firsts) == 1 else None
