"""Tournaments as one feature of the bot, and the deadlines that make them run."""

import asyncio

from ladder.tournaments import followers, running, steps
from ladder.tournaments.models import DEADLINES, INVITATIONS
from ladder.tournaments.notify import NoticeKind
from tgbot.delivery.jobs import Priority
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.tournaments.arena_pausing import Pausing
from tgbot.tournaments.dealer import Dealer
from tgbot.tournaments.entering import Entering
from tgbot.tournaments.league.fixtures import Fixtures
from tgbot.tournaments.live_standings import LiveStandings
from tgbot.tournaments.notices import notice_screen
from tgbot.tournaments.organising import Organising
from tgbot.tournaments.refusals import SENTENCES
from tgbot.tournaments.setup.handlers import SetUp
from tgbot.tournaments.subscribing import Subscribing
from tgbot.tournaments.versus.challenging import Challenging
from tgbot.tournaments.waiting import Waiting

_PRIORITIES = {
    NoticeKind.LEFT_OUT: Priority.MESSAGE,
    NoticeKind.BYE: Priority.MESSAGE,
    NoticeKind.RESULT: Priority.MESSAGE,
    NoticeKind.DROPPED: Priority.MESSAGE,
    NoticeKind.PAUSED: Priority.MESSAGE,
    NoticeKind.RELEASED: Priority.MESSAGE,
    NoticeKind.BARRED: Priority.MESSAGE,
    NoticeKind.OVER: Priority.MESSAGE,
    NoticeKind.INVITED: Priority.REMINDER,
}


class Tournaments:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._dealer = Dealer(services, self._take_step)

    def register(self, routes: Routes) -> None:
        services = self._services
        waiting = Waiting(services)
        for part in (SetUp, Organising, Subscribing, Challenging):
            part(services).register(routes)
        Entering(services, waiting).register(routes)
        Fixtures(services).register(routes)
        Pausing(services, waiting).register(routes)
        LiveStandings(services).register(routes)
        routes.refusals(SENTENCES)
        for kind in NoticeKind:
            routes.notice(kind, notice_screen, _PRIORITIES.get(kind, Priority.NEWS))
        services.timekeeper.on_deadline(DEADLINES, self._wake)
        services.timekeeper.on_deadline(INVITATIONS, self._invite)

    async def _invite(self, tournament_id: int) -> None:
        await self._services.store.write_when_idle(followers.invite_some, tournament_id)

    async def _wake(self, tournament_id: int) -> None:
        if tournament_id in self._dealer:
            return
        if await self._services.store.read_when_idle(steps.has_tables_to_deal, tournament_id):
            self._dealer.line_up(tournament_id)
        else:
            await self._take_step(tournament_id)

    async def _take_step(self, tournament_id: int) -> None:
        write, serves = self._services.store.write_when_idle, self._services.access.serves
        if due := await write(steps.wake, tournament_id, serves):
            tables = await asyncio.to_thread(due.pair)
            await write(running.seat_round, tournament_id, due.progress, tables)
