"""The presses of someone who is learning: the lesson, the rules beside a game, and what follows."""

from ladder import practice
from ladder.matches import queries
from ladder.matches.lobby import Setup
from ladder.matches.models import Kind, Refusal
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError
from tgbot.delivery.screens import Button, Screen
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.rules.explain import rules_page
from tgbot.table.screens import lesson as parts
from tgbot.table.setups import find_level
from tgbot.table.showing.tables import Tables
from tgbot.wording.names import language_at


class Lessons:
    def __init__(self, services: Services, tables: Tables) -> None:
        self._services = services
        self._store = services.store
        self._tables = tables

    def register(self, routes: Routes) -> None:
        routes.button(parts.SkipLesson, self._skip)
        routes.button(parts.StopCoaching, self._stop_coaching)
        routes.button(parts.NextGame, self._next_game)
        routes.button(parts.PlayWithPeople, self._play_with_people)
        routes.button(parts.RulesOfTable, self._rules)
        routes.button(parts.BackToGame, self._back_to_game)

    async def _skip(self, press: Press, action: parts.SkipLesson) -> None:
        setup = await self._setup_after(await self._practice(press, action.match), press)
        await self._store.write(practice.skip_lesson, action.match, press.person.id, setup)

    async def _stop_coaching(self, press: Press, action: parts.StopCoaching) -> None:
        await self._store.write(practice.stop_coaching, action.match, press.person.id)
        press.answer(press.language.say("No more explanations. “Rules” has them all."))

    async def _next_game(self, press: Press, action: parts.NextGame) -> None:
        old = await self._practice(press, action.match)
        if level := find_level(action.level):
            setup, computers = await self._setup_after(old, press), [level] * (len(old.seats) - 1)
            await self._store.write(practice.start_next, setup, press.person.id, computers)

    async def _practice(self, press: Press, match_id: int) -> MatchView:
        match = await self._store.read(queries.view, match_id)
        if match.kind is not Kind.PRACTICE or not match.seat_of(press.person.id):
            raise RefusedError(Refusal.NOT_SEATED)
        return match

    async def _setup_after(self, old: MatchView, press: Press) -> Setup:
        return await self._store.read(practice.setup_after, old, press.person.id)

    async def _play_with_people(self, press: Press, _: parts.PlayWithPeople) -> None:
        say = press.language.say
        if press.is_in_private:
            button = Button(
                say("Add me to a group"), self._services.links.add_to_group(), "primary"
            )
            text = say("Add me to a group of your friends, or let /ranked find you an opponent.")
            press.reply(Screen(text, [[button]]))

    async def _rules(self, press: Press, action: parts.RulesOfTable) -> None:
        table = self._tables.pressed(press, action.match)
        table.holding(press.person)
        if press.is_in_private:
            back = Button(
                "↩ " + press.language.say("Back to the game"), parts.BackToGame(action.match)
            )
            page = rules_page(table.match.rules, language_at(table.match, press.language))
            press.reply(Screen(page, [[back]]))

    async def _back_to_game(self, press: Press, action: parts.BackToGame) -> None:
        """The page has pushed the panel off the screen."""
        table = self._tables.pressed(press, action.match)
        table.holding(press.person)
        self._tables.redrawing.show_private_panel(table, table.seat(press.person), again=True)
