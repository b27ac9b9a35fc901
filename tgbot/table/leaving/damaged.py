"""A round must not wait for a table that cannot be read, so that game is voided unasked."""

from ladder import leaving
from ladder.unreadable import Unreadable
from tgbot.routing.services import Services


class DamagedTables:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._in_hand: set[int] = set()
        services.events.on(Unreadable, self._meet)

    def _meet(self, row: Unreadable) -> None:
        """Its deadline brings a match here again, so a write that fails is retried."""
        if row.table == "matches" and row.id not in self._in_hand:
            self._in_hand.add(row.id)
            self._services.tasks.spawn(self._void(row.id))

    async def _void(self, match_id: int) -> None:
        try:
            await self._services.store.write(leaving.void_if_round_waits, match_id)
        finally:
            self._in_hand.remove(match_id)
