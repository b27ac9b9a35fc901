"""Tournaments as one feature of the bot, and the duty that makes them run."""

import asyncio

from ladder.tournaments import occurrences, running
from ladder.tournaments.models import DEADLINES
from ladder.tournaments.news import News, TournamentChanged
from tgbot.routing.routes import Routes
from tgbot.services import Services
from tgbot.tournaments.entering import Entering
from tgbot.tournaments.letters import letter
from tgbot.tournaments.noticeboard import Noticeboard
from tgbot.tournaments.organising import Organising
from tgbot.tournaments.refusals import SENTENCES
from tgbot.tournaments.setup.handlers import SetUp


class Tournaments:
    def __init__(self, services: Services) -> None:
        self._services = services
        services.club.watch(TournamentChanged, lambda _: services.timekeeper.ring())

    def register(self, routes: Routes) -> None:
        for part in (SetUp, Organising, Entering, Noticeboard):
            part(self._services).register(routes)
        routes.refusals(SENTENCES)
        for news in News:
            routes.notice(news, letter)
        routes.duty(DEADLINES, self._wake)
        routes.on_resume.append(occurrences.resume)

    async def _wake(self, tournament_id: int) -> None:
        club = self._services.club
        if due := await club.write(running.wake, tournament_id, self._services.access.serves):
            tables = await asyncio.to_thread(due.pair)
            await club.write(running.seat_round, tournament_id, due.progress, tables)
