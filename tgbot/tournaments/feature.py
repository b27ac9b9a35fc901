"""Tournaments as one feature of the bot, and the deadlines that make them run."""

import asyncio

from ladder.tournaments import occurrences, running
from ladder.tournaments.models import DEADLINES
from ladder.tournaments.notify import NoticeKind
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.tournaments.entering import Entering
from tgbot.tournaments.live_standings import LiveStandings
from tgbot.tournaments.notices import notice_screen
from tgbot.tournaments.organising import Organising
from tgbot.tournaments.refusals import SENTENCES
from tgbot.tournaments.setup.handlers import SetUp


class Tournaments:
    def __init__(self, services: Services) -> None:
        self._services = services

    def register(self, routes: Routes) -> None:
        for part in (SetUp, Organising, Entering, LiveStandings):
            part(self._services).register(routes)
        routes.refusals(SENTENCES)
        for kind in NoticeKind:
            routes.notice(kind, notice_screen)
        self._services.timekeeper.on_deadline(DEADLINES, self._wake)
        self._services.timekeeper.on_resume.append(occurrences.resume)

    async def _wake(self, tournament_id: int) -> None:
        store = self._services.store
        if due := await store.write(running.wake, tournament_id, self._services.access.serves):
            tables = await asyncio.to_thread(due.pair)
            await store.write(running.seat_round, tournament_id, due.progress, tables)
