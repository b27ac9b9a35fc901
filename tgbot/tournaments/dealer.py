"""Deals the tables of all tournaments in turn, no faster than their hands can be sent."""

from collections.abc import Awaitable, Callable

from ladder.tournaments.models import DEADLINES
from tgbot.routing.services import Services

_LOOK_AGAIN_SECONDS = 0.25


class Dealer:
    """Else a ranked offer, or a turn of a game under way, would queue behind a thousand hands."""

    def __init__(self, services: Services, deal: Callable[[int], Awaitable[None]]) -> None:
        self._services = services
        self._prompts = services.timekeeper.prompts
        self._deal = deal
        self._line: list[int] = []
        self._is_dealing = False

    def line_up(self, tournament_id: int) -> None:
        """Its row stays due, and the timekeeper leaves it alone until it has had its turn."""
        if tournament_id not in self._line:
            self._line.append(tournament_id)
            self._prompts.sent((DEADLINES, tournament_id), self)
        if not self._is_dealing:
            self._go_on()

    def _go_on(self) -> None:
        self._is_dealing = True
        self._services.tasks.spawn(self._deal_while_there_is_room())

    async def _deal_while_there_is_room(self) -> None:
        services = self._services
        try:
            while self._line and not (
                services.outbox.is_backlogged or services.timekeeper.is_cut_off
            ):
                await self._deal_to(self._line[0])
        finally:
            self._is_dealing = bool(self._line)
            if self._line:
                services.clock.call_later(_LOOK_AGAIN_SECONDS, self._go_on)

    async def _deal_to(self, tournament_id: int) -> None:
        row = DEADLINES, tournament_id
        try:
            await self._deal(tournament_id)
        finally:
            self._line.remove(tournament_id)
            self._prompts.arrived(row, self)
            self._prompts.take_arrival(row)
