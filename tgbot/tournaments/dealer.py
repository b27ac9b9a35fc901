"""Deals the tables of all tournaments in turn, no faster than their hands can be sent."""

from collections.abc import Awaitable, Callable
from math import inf

from tgbot.routing.services import Services

_LOOK_AGAIN_SECONDS = 0.25
# Nudges and timeouts at idle tables can keep a backlog up for minutes. A deal still gets its share.
_LONGEST_WAIT_SECONDS = 1


class Dealer:
    """Else a ranked offer, or a turn of a game under way, would queue behind a thousand hands."""

    def __init__(self, services: Services, deal: Callable[[int], Awaitable[None]]) -> None:
        self._services = services
        self._deal = deal
        self._line: list[int] = []
        self._is_dealing = False
        self._dealt_at = -inf

    def __contains__(self, tournament_id: int) -> bool:
        return tournament_id in self._line

    def line_up(self, tournament_id: int) -> None:
        """Its row stays due until it has had its turn."""
        self._line.append(tournament_id)
        if not self._is_dealing:
            self._go_on()

    def _go_on(self) -> None:
        self._is_dealing = True
        self._services.tasks.spawn(self._deal_while_there_is_room())

    async def _deal_while_there_is_room(self) -> None:
        clock = self._services.clock
        try:
            while self._line and self._has_room():
                self._dealt_at = clock.seconds()
                try:
                    await self._deal(self._line[0])
                finally:
                    del self._line[0]
                    self._services.timekeeper.ring()
        finally:
            self._is_dealing = bool(self._line)
            if self._line:
                clock.call_later(_LOOK_AGAIN_SECONDS, self._go_on)

    def _has_room(self) -> bool:
        services = self._services
        has_waited = services.clock.seconds() - self._dealt_at >= _LONGEST_WAIT_SECONDS
        return services.outages.ongoing is None and (
            has_waited or not services.outbox.is_backlogged
        )
