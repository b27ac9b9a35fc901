"""`/tournament`, and the presses and replies that its message gets."""

from dataclasses import replace
from functools import partial

from ladder.groups import GroupInfo
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import drafts, views
from ladder.tournaments.drafts import DraftView
from ladder.tournaments.models import Refusal
from ladder.tournaments.schedule.problems import (
    LONGEST_TEXT,
    AmbiguousScheduleError,
    Problem,
    UnreadableScheduleError,
)
from ladder.tournaments.schedule.zones import find_zone, split_zone
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase, speak
from tgbot.language.text import lines, tidy
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.rules import picker
from tgbot.tournaments import actions, programme
from tgbot.tournaments.actions import OnDraft, TurnPage
from tgbot.tournaments.permits import require_organiser
from tgbot.tournaments.setup import pages
from tgbot.tournaments.setup.league import SetEnding
from tgbot.tournaments.setup.naming import NAME, name_too_long, split_name, whole_name
from tgbot.tournaments.setup.preview import SaveAndResume, stays_paused
from tgbot.tournaments.setup.reading import lacks_time, reading_of
from tgbot.tournaments.setup.starting_now import StartingNow
from tgbot.tournaments.setup.typed_line import take_line
from tgbot.tournaments.setup.when import Page
from tgbot.wording.schedules import why_unreadable


class SetUp:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._starting_now = StartingNow(services)

    def register(self, routes: Routes) -> None:
        routes.command("tournament", self._begin, phrase("Set up a tournament"), Menu.ADMINS)
        routes.button(actions.Edit, self._edit)
        routes.button(actions.TurnPage, self._turn_page)
        routes.button(actions.Configure, self._configure)
        routes.button(actions.SetZone, self._set_zone)
        routes.button(actions.SetSchedule, self._set_schedule)
        routes.button(actions.SetTime, self._set_time)
        routes.button(SetEnding, self._set_ending)
        routes.button(actions.Save, self._save)
        routes.button(SaveAndResume, self._save)
        routes.button(actions.Discard, self._discard)
        self._starting_now.register(routes)
        routes.on_text.append(self._on_reply)

    async def _begin(self, command: Command) -> None:
        if len(command.text) <= LONGEST_TEXT and await self._starting_now.take(command):
            return
        await self._require_organiser(command)
        if len(command.text) > LONGEST_TEXT:
            command.reply(_too_long(command.language))
            return
        group, owner_id = command.group, command.person.id if command.person else None
        group_id = group.id if group else None
        earlier = await self._store.read(drafts.open_in, group_id, owner_id)
        remark = _replaced(command.language) if earlier and earlier.schedule else None

        def begin(tx: Transaction) -> tuple[DraftView, str | None]:
            blank = drafts.begin(tx, group_id, command.to.thread_id, owner_id)
            return take_line(tx, blank, command.text, command.language)

        draft, problem = await self._store.write(begin)
        self._show(draft, command.to, command.language, remark=problem or remark, again=True)

    async def _on_reply(self, command: Command) -> bool:
        if buttons := command.actions_replied_to(OnDraft):
            draft: DraftView | None = await self._store.read(drafts.view, buttons[0].draft)
        elif command.group is None and command.person and not command.text.startswith("/"):
            draft = await self._store.read(drafts.open_in, None, command.person.id)
        else:
            return False
        if draft is None or draft.group != command.group:
            return False
        await self._require_organiser(command)
        say = command.language.say
        remark: str | None
        if len(command.text) > LONGEST_TEXT:
            remark = _too_long(command.language)
        elif _asks_for_name(command):
            draft, remark = await self._name(draft, whole_name(command.text), command.language)
        elif zone := find_zone(command.text):
            draft = await self._store.write(drafts.update, draft.id, zone=zone)
            remark = None
        elif (
            draft.zone is None
            and split_zone(command.text)[1] is None
            and not split_name(command.text)[1]
        ):
            remark = say("I know no time zone called “{name}”.", name=tidy(command.text))
        else:
            draft, remark = await self._store.write(
                take_line, draft, command.text, command.language
            )
        self._show(draft, command.to, command.language, remark=remark, again=True)
        return True

    async def _name(
        self, draft: DraftView, name: str | None, language: Language
    ) -> tuple[DraftView, str | None]:
        """With a remark if the name will not do."""
        if problem := name_too_long(name, language):
            return draft, problem
        plan = replace(draft.plan, name=name)
        return await self._store.write(drafts.update, draft.id, plan=plan), None

    async def _edit(self, press: Press, action: actions.Edit) -> None:
        series = await self._store.read(views.of_series, action.series)
        await require_organiser(self._services.access, series.group, press.person)
        _place(series.group, press)
        group_id = series.group.id if series.group else None
        earlier = await self._store.read(drafts.open_in, group_id, press.person.id)
        draft = await self._store.write(drafts.begin_edit, series.id, press.person.id)
        if press.post:
            self._services.live.adopt(_key(draft), press.post)
        language = _language(draft, press)
        remark = _replaced(language) if earlier and earlier.schedule and earlier != draft else None
        self._show(draft, _place(draft.group, press), language, remark=remark)

    async def _turn_page(self, press: Press, action: TurnPage) -> None:
        self._redraw(await self._draft(press, action), press, action)

    async def _configure(self, press: Press, action: actions.Configure) -> None:
        before = await self._draft(press, action)
        plan, page = pages.configured(before, action.key, action.value)
        ending = "" if before.plan.league and not plan.league else None
        draft = await self._store.write(drafts.update, action.draft, plan=plan, ending=ending)
        if action.key in (*plan.rules.options, picker.SHORTCUT):
            press.answer(
                picker.what_changed(before.plan.rules, plan.rules, action.key, press.language)
            )
        self._redraw(
            draft, press, TurnPage(draft.id, page, picker.page_after(action.key, action.value))
        )

    async def _set_zone(self, press: Press, action: actions.SetZone) -> None:
        await self._draft(press, action)
        zone = find_zone(action.zone)
        self._redraw(await self._store.write(drafts.update, action.draft, zone=zone), press)

    async def _set_schedule(self, press: Press, action: actions.SetSchedule) -> None:
        await self._draft(press, action)
        draft = await self._store.write(drafts.update, action.draft, schedule=action.schedule)
        self._redraw(draft, press)

    async def _set_time(self, press: Press, action: actions.SetTime) -> None:
        draft, now = await self._draft(press, action), self._services.clock.now()
        if lacks_time(reading_of(draft.schedule, draft, now)):
            schedule = f"{draft.schedule} {action.time}"
            draft = await self._store.write(drafts.update, draft.id, schedule=schedule)
        self._redraw(draft, press)

    async def _set_ending(self, press: Press, action: SetEnding) -> None:
        await self._draft(press, action)
        draft = await self._store.write(drafts.update, action.draft, ending=action.ending)
        self._redraw(draft, press)

    async def _save(self, press: Press, action: actions.Save | SaveAndResume) -> None:
        draft, resume = await self._draft(press, action), isinstance(action, SaveAndResume)
        try:
            series_id = await self._store.write(drafts.save, draft.id, resume=resume)
        except (UnreadableScheduleError, AmbiguousScheduleError):
            self._redraw(draft, press)
            raise RefusedError(Refusal.TIME_HAS_PASSED) from None
        series = await self._store.read(views.of_series, series_id)
        language = _language(draft, press)
        screen = programme.saved(series, self._services.links, language)
        if draft.is_paused and not resume:
            screen = replace(screen, text=lines(screen.text, stays_paused(language)))
        self._close(draft, press, screen)

    async def _discard(self, press: Press, action: actions.Discard) -> None:
        draft = await self._draft(press, action)
        await self._store.write(drafts.discard, draft.id)
        text = _language(draft, press).say("Nothing was saved.")
        self._close(draft, press, Screen(text, is_spent=True))

    async def _require_organiser(self, command: Command) -> None:
        if not command.is_anonymous_admin:
            await require_organiser(self._services.access, command.group, command.person)

    async def _draft(self, press: Press, action: OnDraft) -> DraftView:
        draft = await self._store.read(drafts.view, action.draft)
        await require_organiser(self._services.access, draft.group, press.person)
        if draft.owner_id not in (None, press.person.id):
            raise RefusedError(Refusal.SET_UP_CLOSED)
        _place(draft.group, press)
        return draft

    def _redraw(self, draft: DraftView, press: Press, turn: TurnPage | None = None) -> None:
        self._show(draft, _place(draft.group, press), _language(draft, press), turn)

    def _show(
        self,
        draft: DraftView,
        to: Address,
        language: Language,
        turn: TurnPage | None = None,
        *,
        remark: str | None = None,
        again: bool = False,
    ) -> None:
        turn = turn or TurnPage(draft.id, Page.NEXT)
        draw = partial(pages.setup, draft, turn, remark, self._services.clock.now(), language)
        self._services.live.show(_key(draft), to, draw, priority=Priority.MESSAGE, again=again)

    def _close(self, draft: DraftView, press: Press, screen: Screen) -> None:
        to = _place(draft.group, press)
        self._services.live.show(
            _key(draft), to, lambda: screen, priority=Priority.MESSAGE, last=True
        )


def _key(draft: DraftView) -> str:
    """A new draft takes over the message of the one that it replaces."""
    return f"setup/group/{draft.group.id}" if draft.group else f"setup/owner/{draft.owner_id}"


def _place(group: GroupInfo | None, press: Press) -> Address:
    """Refuses a press from any chat but the one that the tournament is organised in."""
    if press.to and press.to.chat_id == (group.chat_id if group else press.person.telegram_id):
        return press.to
    raise RefusedError(Refusal.SET_UP_CLOSED)


def _language(draft: DraftView, press: Press) -> Language:
    return speak(draft.group.language) if draft.group else press.language


def _replaced(language: Language) -> str:
    """There is one draft in a place, and the one that a new one ends may be another admin's."""
    return language.say("This replaces an earlier set-up that was not saved.")


def _too_long(language: Language) -> str:
    return why_unreadable(UnreadableScheduleError(Problem.TOO_LONG), language)


def _asks_for_name(command: Command) -> bool:
    return any(action.key == NAME for action in command.actions_replied_to(actions.Configure))
