"""`/puzzle`: played in private, and shown in a group with those who have solved it."""

from dataclasses import replace
from functools import partial

from core import drafts
from core.cards import BY_CODE
from core.drafts import Draft
from core.moves import DRAW, PASS, IllegalMove, Reason, TurnMove
from core.rules import make_rules
from core.variants import VARIANTS
from core.views import PlayerView
from ladder.players import PlayerInfo
from ladder.puzzles import attempts, solvers
from ladder.puzzles.attempts import Progress, Refusal
from ladder.puzzles.solvers import Solvers
from tgbot.delivery.jobs import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase
from tgbot.language.variants import find_variant
from tgbot.matches.search_pool import SearchPool
from tgbot.puzzle import actions, screens
from tgbot.puzzle.maker import Maker
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.rules.explain import rules_page
from tgbot.runtime.share import RedrawAll
from tgbot.table.screens.panels import refusals

_LINK = "puzzle"


class Puzzles:
    def __init__(self, services: Services, search_pool: SearchPool) -> None:
        self._services = services
        self._store = services.store
        self._maker = Maker(services.store, services.clock, search_pool)

    def register(self, routes: Routes) -> None:
        routes.command("puzzle", self._puzzle, phrase("The daily puzzle"), Menu.EVERYWHERE)
        routes.link(_LINK, self._show)
        routes.button(actions.OpenPuzzle, self._open)
        routes.button(actions.ListPuzzles, self._list)
        routes.button(actions.ShowPuzzleRules, self._rules)
        routes.private_button(actions.ShowAsText, self._as_text)
        routes.private_button(actions.TryAgain, self._try_again)
        for step in (
            actions.Pick,
            actions.PlayPicked,
            actions.Back,
            actions.DrawCard,
            actions.PassTurn,
        ):
            routes.private_button(step, self._step)
        routes.refusals(
            {Refusal.NOT_OPENED: phrase("This puzzle is closed. /puzzle shows today’s.")}
        )
        self._services.events.on(RedrawAll, lambda _: self._redraw_groups())
        self._services.events.on(Solvers, self._update_group)

    async def _puzzle(self, command: Command) -> None:
        if command.text:
            variant = find_variant(command.text) or ""
        elif command.group:
            variant = command.group.rules.name
        elif command.person:
            variant = await self._store.read(attempts.usual_variant, command.person.id)
        else:
            return
        await self._show(command, variant)

    async def _show(self, command: Command, variant: str) -> None:
        if variant not in VARIANTS:
            command.reply(screens.variants(command.language))
        elif command.group:
            info, to = await self._maker.today(variant), command.to
            posted = await self._store.write(solvers.post, command.group.id, to.thread_id, info.id)
            draw = partial(screens.in_group, posted)
            self._services.live.show(_key(posted), to, draw, priority=Priority.MESSAGE, again=True)
        elif command.person:
            command.reply(await self._begin(command.person, variant, command.language))

    async def _begin(self, person: PlayerInfo, variant: str, language: Language) -> Screen:
        info = await self._maker.today(variant)
        return self._screen(await self._store.write(attempts.begin, person.id, info.id), language)

    async def _open(self, press: Press, action: actions.OpenPuzzle) -> None:
        person = press.person
        if action.variant not in VARIANTS:
            press.answer(press.language.say("This button no longer works."))
        elif press.is_in_private:
            press.edit(await self._begin(person, action.variant, press.language))
        else:
            press.answer(url=self._services.links.private_chat(_LINK, action.variant))
            if press.to and person.telegram_id:
                visit = press.to.chat_id, person.telegram_id, person.id
                await self._store.write(solvers.note_visit, *visit)

    async def _list(self, press: Press, _: actions.ListPuzzles) -> None:
        if press.is_in_private:
            press.reply(screens.variants(press.language))

    async def _rules(self, press: Press, action: actions.ShowPuzzleRules) -> None:
        if press.is_in_private and action.variant in VARIANTS:
            press.reply(Screen(rules_page(make_rules(action.variant), press.language)))

    async def _as_text(self, press: Press, action: actions.ShowAsText) -> None:
        progress = await self._store.write(attempts.look, press.person.id, action.puzzle)
        press.reply(Screen(screens.in_words(progress.game.state, press.language)))

    async def _try_again(self, press: Press, action: actions.TryAgain) -> None:
        at = press.person.id, action.puzzle, action.step
        press.edit(self._screen(await self._store.write(attempts.try_again, *at), press.language))

    async def _step(self, press: Press, action: actions.Step) -> None:
        at, language = (press.person.id, action.puzzle, action.step), press.language
        tapped = await self._store.write(attempts.tap, *at, partial(_tap, action))
        progress, screen = tapped.progress, self._screen(tapped.progress, language)
        if tapped.refusal:
            press.answer(refusals.why_illegal(tapped.refusal, progress.view, language))
        elif tapped.is_old:
            press.answer(language.say("That move is made already."))
            press.edit(screen)
        else:
            # A pick leaves the position as it is, and so its picture need not be sent again.
            has_picture = progress.step == action.step and press.post and press.post.has_photo
            press.edit(replace(screen, picture=None) if has_picture else screen)

    def _screen(self, progress: Progress, language: Language) -> Screen:
        return screens.private(progress, self._services.clock.now(), language)

    async def _redraw_groups(self) -> None:
        for each in await self._store.write(solvers.current):
            self._update_group(each)

    def _update_group(self, changed: Solvers) -> None:
        if _key(changed) in self._services.live:
            to, draw = (
                Address(changed.chat_id, changed.thread_id),
                partial(screens.in_group, changed),
            )
            self._services.live.show(_key(changed), to, draw, broadcast=True)


def _key(of_group: Solvers) -> str:
    return f"puzzle:{of_group.group_id}"


def _tap(action: actions.Step, view: PlayerView, draft: Draft) -> Draft | TurnMove:
    """A tap that counts on picks which are gone makes no move of its own."""
    match action:
        case actions.Pick(card=code) if code not in BY_CODE:
            raise IllegalMove(Reason.NOT_HELD)
        case actions.Pick(card=code, copy=copy, continues=continues) if draft or not continues:
            return drafts.pick(view, draft, BY_CODE[code], copy)
        case actions.PlayPicked(ending=ending) if draft.cards:
            return drafts.with_ending(draft.cards, ending)
        case actions.Back(keep=keep):
            return draft.first(max(keep, 0))
        case actions.DrawCard():
            return DRAW
        case actions.PassTurn():
            return PASS
    return draft
