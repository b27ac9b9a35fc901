"""Pause and Come back. Each redraws the message that holds it, which says what comes next."""

from ladder.ranked import clashes
from ladder.tournaments import queries
from ladder.tournaments.arena import pauses
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.screens.ending.arena import BackToArena, PauseArena, ShowArena
from tgbot.tournaments.announcement import confirm_clash
from tgbot.tournaments.permits import admitted
from tgbot.tournaments.waiting import Waiting
from tgbot.wording.whereabouts import paused


class Pausing:
    def __init__(self, services: Services, waiting: Waiting) -> None:
        self._waiting = waiting
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.button(PauseArena, self._pause)
        routes.button(BackToArena, self._come_back)
        routes.button(ShowArena, self._show)

    async def _pause(self, press: Press, action: PauseArena) -> None:
        is_playing = await self._store.write(pauses.pause, action.tournament, press.person.id)
        system = await self._store.read(
            lambda session: queries.tournament(session, action.tournament).system
        )
        press.answer(paused(system, press.language, is_playing=is_playing), alert=is_playing)
        await self._redraw(press, action)

    async def _come_back(self, press: Press, action: BackToArena) -> None:
        tournament = await admitted(self._services, action.tournament, press.person, press.to)
        if why := await self._store.write(clashes.confirm_if_free, tournament.id, press.person.id):
            press.reply(confirm_clash(tournament, why, press.language))
        else:
            say = press.language.say
            press.answer(say("You are in. Your cards come here when an opponent is free."))
            await self._redraw(press, action)

    async def _show(self, press: Press, action: ShowArena) -> None:
        tournament = await admitted(self._services, action.tournament, press.person, press.to)
        await self._waiting.show(tournament.id, press.person, None)

    async def _redraw(self, press: Press, action: PauseArena | BackToArena) -> None:
        if press.is_in_private and press.post:
            await self._waiting.show(action.tournament, press.person, press.post, action.match)
