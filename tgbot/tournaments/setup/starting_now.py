"""`/tournament now`, and the button that does the same."""

from dataclasses import replace

from core.rules import make_rules
from ladder import groups
from ladder.groups import DEFAULT_VARIANT, GroupInfo
from ladder.ranked import clashes
from ladder.refusal import RefusedError
from ladder.tournaments import views
from ladder.tournaments.models import Refusal
from ladder.tournaments.plan import ARENA_MINUTES, Plan, System
from ladder.tournaments.schedule.pace import names_pace
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, speak
from tgbot.language.text import bold, fold, paragraphs, tidy
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.tournaments import actions, wording
from tgbot.tournaments.announcement import own_announcement
from tgbot.tournaments.permits import require_member, require_organiser
from tgbot.tournaments.setup.naming import name_too_long, split_name
from tgbot.tournaments.setup.request import league_words, read_request

_NOW = frozenset("now most azonnal teraz zaraz acum imediat".split())  # noqa: SIM905


class StartingNow:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.button(actions.StartNow, self._press)
        routes.button(actions.StartArenaNow, self._press)
        routes.button(actions.OfferArenaNow, self._offer_arena)

    async def take(self, command: Command) -> bool:
        """False if the line does not ask for one now."""
        line, name = split_name(command.text)
        request = read_request(line, _usual_plan(command.group))
        words = request.schedule.split()
        unread = [word for word in words if fold(word) not in _NOW]
        # "Most" is Hungarian for now, and may also begin a schedule.
        if len(unread) == len(words) or (unread and any(map(str.isdigit, request.schedule))):
            return False
        access, language = self._services.access, command.language
        if command.group is None:
            await require_organiser(access, None, command.person)
        by_organiser = command.group is None or await access.is_from_admin(command)
        problem = name_too_long(name, language)
        if request.has_odd_arena:
            problem = language.say(wording.ARENA_ON_OFFER)
        if unread:
            problem = language.say(
                "I do not understand “{words}”, so nothing has started. A name goes in quotes.",
                words=tidy(" ".join(unread), 40),
            )
        if league_words(line)[1] or names_pace(line):
            problem = language.say("A league takes weeks, so it needs dates and cannot start now.")
        if name and not by_organiser:
            problem = language.say(
                "Only admins can name a tournament. Send the command without a name."
            )
        if problem:
            command.reply(problem)
            return True
        started = await self._store.write(
            clashes.start_now,
            command.group.id if command.group else None,
            command.to.thread_id,
            replace(request.plan, name=name),
            command.person,
            by_organiser=by_organiser,
        )
        if command.group is None and command.person:
            tournament = await self._store.read(views.tournament, started)
            command.reply(own_announcement(tournament, command.person.id, language))
        return True

    async def _offer_arena(self, press: Press, _action: actions.OfferArenaNow) -> None:
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        if group is None:
            raise RefusedError(Refusal.GONE)
        language = speak(group.language)
        text = paragraphs(
            _arena_heading(language),
            wording.how_an_arena_works(language),
            language.say("How long should it last?"),
        )
        lengths = [
            Button(language.duration(minutes * 60), actions.StartArenaNow(minutes))
            for minutes in ARENA_MINUTES
        ]
        back = Button("↩ " + language.say("Back"), actions.ShowProgramme())
        press.edit(Screen(text, [lengths, [back]]))

    async def _press(self, press: Press, action: actions.StartNow | actions.StartArenaNow) -> None:
        access, to = self._services.access, press.to
        group = await self._store.read(groups.info_at, to.chat_id) if to else None
        if to is None or group is None:
            raise RefusedError(Refusal.GONE)
        await require_member(access, group, press.person, to)
        is_admin = await access.is_admin(group, press.person)
        plan = _usual_plan(group)
        if isinstance(action, actions.StartArenaNow):
            plan = replace(plan, system=System.ARENA, minutes=action.minutes)
        await self._store.write(
            clashes.start_now, group.id, to.thread_id, plan, press.person, by_organiser=is_admin
        )
        if isinstance(action, actions.StartArenaNow):  # or its question would stay open
            press.edit(Screen(_arena_heading(speak(group.language))))


def _arena_heading(language: Language) -> str:
    return bold("🏟 " + language.say("Arena in 3 minutes"))


def _usual_plan(group: GroupInfo | None) -> Plan:
    return Plan(group.rules if group else make_rules(DEFAULT_VARIANT))
