"""Time in which players could not act, and which they have not been given back yet."""

from collections.abc import Hashable
from datetime import timedelta
from math import inf

from tgbot.runtime.clock import NOTICEABLE_SECONDS, Clock


class Outage:
    """All moments are `Clock.seconds`."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._causes: dict[Hashable, float] = {}
        self._owed_since: float | None = None
        self._repaid_at = -inf

    @property
    def is_going_on(self) -> bool:
        return bool(self._causes)

    @property
    def is_owed(self) -> bool:
        return self._owed_since is not None

    @property
    def owed(self) -> timedelta:
        since = self._owed_since
        return timedelta(seconds=0 if since is None else self._clock.seconds() - since)

    def begin(self, cause: Hashable, since: float) -> None:
        self._causes.setdefault(cause, since)

    def end(self, cause: Hashable) -> bool:
        """False if that was no cause."""
        since = self._causes.pop(cause, None)
        if since is not None:
            self.note_delay(since)
        return since is not None

    def note_delay(self, since: float) -> None:
        if self._clock.seconds() - max(since, self._repaid_at) >= NOTICEABLE_SECONDS:
            self.owe(since)

    def owe(self, since: float) -> None:
        since = max(since, self._repaid_at)
        self._owed_since = since if self._owed_since is None else min(since, self._owed_since)

    def note_repaid(self) -> None:
        self._owed_since, self._repaid_at = None, self._clock.seconds()
