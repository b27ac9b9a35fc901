"""A player's time runs from when Telegram took the message that asks them to act."""

from collections.abc import Callable, Hashable
from datetime import datetime

from ladder.due import Deadlines
from tgbot.runtime.clock import Clock

DueRow = tuple[Deadlines, int]


class Prompts:
    """The timekeeper lets no row fall due before its prompts have arrived, and its time has run.

    This is in memory only, since a start sends every prompt again.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.on_arrival: list[Callable[[DueRow], object]] = []
        self._on_their_way: dict[DueRow, set[Hashable]] = {}
        self._arrived_at: dict[DueRow, datetime] = {}

    def __len__(self) -> int:
        return len(self._on_their_way) + len(self._arrived_at)

    def sent(self, row: DueRow, part: Hashable = None) -> None:
        """A message for that row is queued. `part` tells several apart."""
        self._on_their_way.setdefault(row, set()).add(part)

    def arrived(self, row: DueRow, part: Hashable = None) -> None:
        """Also when it is refused for good: whoever has blocked the bot still runs out of time."""
        parts = self._on_their_way.get(row, set())
        if part in parts:
            parts.remove(part)
            if not parts:
                del self._on_their_way[row]
                self._arrived_at[row] = self._clock.now()
                for listener in self.on_arrival:
                    listener(row)

    def are_on_their_way(self, row: DueRow) -> bool:
        return row in self._on_their_way

    def take_arrival(self, row: DueRow) -> datetime | None:
        """When the last of them arrived, for storing. It is told once."""
        return self._arrived_at.pop(row, None)

    def forget(self, row: DueRow) -> None:
        self._on_their_way.pop(row, None)
        self._arrived_at.pop(row, None)
