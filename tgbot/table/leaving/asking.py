"""Puts a question on the screen, takes its answer, and removes it once it no longer applies."""

from core.variants import VARIANTS
from ladder import play, posts, practice
from ladder.matches import lobby, queries, reloading, usual
from ladder.matches.views import MatchUpdate, MatchView
from ladder.moderation import kicks
from ladder.shards import Shards
from tgbot.delivery.outbox import Address, Priority
from tgbot.language import Language
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll, ShardsLost
from tgbot.table.screens.questions import (
    ANY_ADMIN,
    Confirm,
    Decline,
    Deed,
    Question,
    question_screen,
)
from tgbot.table.setups import find_level, practice_setup

_PREFIX = "question/"


class Asking:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._open: set[Question] = set()
        services.events.on(MatchUpdate, lambda update: self._drop_outdated(update.match))

    def register(self, routes: Routes) -> None:
        routes.button(Confirm, self._confirm)
        routes.button(Decline, self._decline)
        self._services.events.on(RedrawAll, lambda _: self._load())
        self._services.events.on(ShardsLost, lambda lost: self._let_go(lost.shards))

    async def ask(self, yes: Confirm, to: Address, language: Language) -> None:
        match = await self._store.read(queries.view, yes.match)
        question = Question(yes.match, yes.asker, yes.deed)
        self._drop(question)
        self._open.add(question)
        screen = question_screen(yes, match, language, in_private=to.chat_id > 0)
        self._services.live.show(_key(question), to, lambda: screen, priority=Priority.MESSAGE)
        self._drop_outdated(match)

    async def _load(self) -> None:
        for key in await self._store.read(posts.live):
            if key.startswith(_PREFIX) and key in self._services.live:
                match_id, asker, deed = key.removeprefix(_PREFIX).split("/")
                self._open.add(Question(int(match_id), int(asker), deed))
        match_ids = {question.match for question in self._open}
        for match in await self._store.read(reloading.views, match_ids):
            self._drop_outdated(match)

    async def _confirm(self, press: Press, action: Confirm) -> None:
        if not await self._takes_answer(press, action):
            return
        write, say, player_id = self._store.write, press.language.say, press.person.id
        if action.deed == Deed.UNSEAT:
            await write(lobby.leave, action.match, player_id)
            press.answer(say("You have left the table."))
        elif action.deed == Deed.RESIGN:
            await write(play.leave, action.match, player_id)
            press.answer(say("You have resigned."))
        elif action.deed == Deed.VOID:
            await write(kicks.stop_game, action.match, player_id)
        elif (level := find_level(action.level)) and action.variant in VARIANTS:
            rules = await self._store.read(usual.rules_of, player_id, action.variant)
            setup = practice_setup(rules, self._services.settings)
            await write(practice.start_instead, action.match, player_id, setup, level)

    async def _decline(self, press: Press, action: Decline) -> None:
        if await self._takes_answer(press, action):
            press.answer(press.language.say("Nothing has changed."))

    async def _takes_answer(self, press: Press, action: Confirm | Decline) -> bool:
        """Closes the question, so that only the first answer counts."""
        question = Question(action.match, action.asker, action.deed)
        objection = await self._objection(press, action) if question in self._open else None
        if question not in self._open:
            objection = press.language.say("This question is no longer open.")
        if objection:
            press.answer(objection)
            return False
        self._drop(question)
        return True

    async def _objection(self, press: Press, action: Confirm | Decline) -> str | None:
        say, person = press.language.say, press.person
        if action.asker != ANY_ADMIN:
            return None if action.asker == person.id else say("This question is for someone else.")
        # Unlike their commands, an anonymous admin's press says who they are.
        match = await self._store.read(queries.view, action.match)
        if isinstance(action, Confirm) and match.seat_of(person.id):
            return say("You have a seat in this rated game, so you cannot void it.")
        if match.group and await self._services.access.is_admin(match.group, person):
            return None
        return say("Only an admin can answer this.")

    def _let_go(self, _shards: Shards) -> None:
        self._open = {each for each in self._open if _key(each) in self._services.live}

    def _drop_outdated(self, match: MatchView) -> None:
        for question in [each for each in self._open if each.match == match.id]:
            if not question.applies_to(match):
                self._drop(question)

    def _drop(self, question: Question) -> None:
        self._open.discard(question)
        self._services.live.remove(_key(question))


def _key(question: Question) -> str:
    return f"{_PREFIX}{question.match}/{question.asker}/{question.deed}"
