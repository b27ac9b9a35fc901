"""What one page is shown, and what it may do."""

from typing import Any

from tgbot.live.connection import Connection
from tgbot.matches.running_matches import RunningMatches
from tgbot.routing.services import Services


class Visit:
    def __init__(self, connection: Connection, services: Services, matches: RunningMatches) -> None:
        self._connection = connection

    async def open(self) -> None:
        self._connection.send({"type": "welcome", "match": self._connection.match_id})

    async def receive(self, message: dict[str, Any]) -> None:
        pass

    def close(self) -> None:
        pass
