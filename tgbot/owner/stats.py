"""`/stats`, and its buttons that stop and resume deals."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from sqlmodel import Session

from ladder import activity, maintenance, troubles
from ladder.activity import Period
from ladder.players import PlayerInfo
from ladder.posts import Post
from ladder.refusal import RefusedError
from ladder.unreadable import Unreadable
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase
from tgbot.language.text import length, tidy
from tgbot.owner import screens
from tgbot.owner.actions import AskForLine, ResumeDeals, ShowStats, StopDeals
from tgbot.owner.census import Census
from tgbot.owner.menus import OwnerMenus
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services

_DAYS, _WEEKS = 30, 52
_SECONDS_FOR_A_LINE = 300
# Tidying puts an invisible character into each link, which must not get a line cut.
_LONGEST_TIDIED_LINE = 2 * maintenance.LONGEST_LINE


class Refusal(Enum):
    OWNERS_ONLY = auto()


@dataclass(frozen=True)
class _Question:
    """A message that asks an owner for the line."""

    post: Post
    until: float


class OwnerStats:
    def __init__(self, services: Services, census: Census, menus: OwnerMenus) -> None:
        self._services = services
        self._store = services.store
        self._census = census
        self._menus = menus
        self._questions: dict[int, _Question] = {}

    def register(self, routes: Routes) -> None:
        routes.command(
            "stats", self._stats, phrase("The bot’s figures, and maintenance"), Menu.OWNERS
        )
        routes.private_button(ShowStats, self._show)
        routes.private_button(AskForLine, self._ask_for_line)
        routes.private_button(StopDeals, self._stop)
        routes.private_button(ResumeDeals, self._resume)
        routes.on_text.insert(0, self._take_line)  # a tournament's draft would take any text
        refusal = phrase("That is for whoever runs this bot. /me shows your own figures.")
        routes.refusals({Refusal.OWNERS_ONLY: refusal})

    async def _stats(self, command: Command) -> None:
        person, is_owner = command.person, await self._services.access.is_owner(command.person)
        if command.group and is_owner:
            command.reply(command.language.say("Let’s do that in private."))
        elif person and is_owner:
            self._questions.pop(person.id, None)
            command.reply(await self._screen(command.language))
        else:
            if command.group is None:
                self._menus.remove(command.to.chat_id)  # they may have been an owner
            raise RefusedError(Refusal.OWNERS_ONLY)

    async def _show(self, press: Press, action: ShowStats) -> None:
        await self._admit(press.person)
        press.edit(await self._screen(press.language, by_week=action.by_week))

    async def _ask_for_line(self, press: Press, _action: AskForLine) -> None:
        await self._admit(press.person)
        stop = await self._store.read(maintenance.view, list(self._store.unreadable))
        if press.post:
            until = self._services.clock.seconds() + _SECONDS_FOR_A_LINE
            self._questions[press.person.id] = _Question(press.post, until)
            press.edit(screens.ask_for_line(stop, press.language))

    async def _take_line(self, command: Command) -> bool:
        person, quoted = command.person, command.replied_to
        if command.group or person is None or command.text.startswith("/"):
            return False
        question = self._questions.get(person.id)
        if question is None or (quoted and quoted.message_id != question.post.message_id):
            return False
        if not quoted and self._services.clock.seconds() > question.until:
            return False  # by now it is more likely to be about something else
        if length(command.text) > maintenance.LONGEST_LINE:
            too_long = phrase("That line is too long: the most is {n} characters.")
            command.reply(command.language.say(too_long, n=maintenance.LONGEST_LINE))
            return True
        await self._admit(person)
        await self._stop_with(tidy(command.text, _LONGEST_TIDIED_LINE))
        self._services.replies.edit(question.post, await self._screen(command.language))
        return True

    async def _stop(self, press: Press, _action: StopDeals) -> None:
        await self._admit(press.person)
        await self._stop_with(None)
        press.edit(await self._screen(press.language))

    async def _stop_with(self, line: str | None) -> None:
        listed, damaged = self._services.settings.owners, list(self._store.unreadable)
        await self._store.write(maintenance.stop, line, listed, damaged)

    async def _resume(self, press: Press, _action: ResumeDeals) -> None:
        await self._admit(press.person)
        await self._store.write(maintenance.resume)
        resumed = screens.resumed(press.language)
        press.answer(resumed.text)
        is_on_stats = press.post and press.post.has_photo
        press.edit(await self._screen(press.language) if is_on_stats else resumed)

    async def _admit(self, person: PlayerInfo) -> None:
        """Whatever an owner does next, the question before it is no longer open."""
        self._questions.pop(person.id, None)
        if not await self._services.access.is_owner(person):
            raise RefusedError(Refusal.OWNERS_ONLY)

    async def _screen(self, language: Language, *, by_week: bool = False) -> Screen:
        is_complete = await self._census.catch_up()
        now, damaged = self._services.clock.now(), list(self._store.unreadable)
        shown = await self._store.read(_read, now, damaged, is_complete=is_complete)
        return screens.stats(shown, language, by_week=by_week)


def _read(
    session: Session, now: datetime, damaged: list[Unreadable], *, is_complete: bool
) -> screens.Stats:
    return screens.Stats(
        days=activity.recent(session, Period.DAY, _DAYS, now),
        weeks=activity.recent(session, Period.WEEK, _WEEKS, now),
        totals=activity.totals(session),
        is_complete=is_complete,
        troubles=sorted({trouble.cause for trouble in troubles.standing(session)}),
        stop=maintenance.view(session, damaged),
        at=now,
    )
