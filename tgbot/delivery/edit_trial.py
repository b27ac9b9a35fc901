"""Finds out whether edits of an ephemeral message count toward its group's 20 calls a minute."""

from collections.abc import Awaitable, Callable
from itertools import accumulate

from tgbot.runtime.clock import Clock

# For a short wait Telegram delays its answer and sends no 429, so a slow call means throttling.
HELD_BACK_SECONDS = 2
_ALLOWANCE = 20
# Each run is over twice the allowance, so that a fixed minute is overdrawn wherever it begins.
_RUN = 45
# The first run is barely too fast: if edits count, the group is throttled for 5 s at most.
# The second, just under a private chat's pace, catches a limit that is enforced loosely.
_GENTLE_SECONDS, _BRISK_SECONDS = 2.75, 1.1
_SCHEDULE = tuple(accumulate([_GENTLE_SECONDS] * _RUN + [_BRISK_SECONDS] * _RUN))


class EditTrial:
    """Its caller waits `seconds_to_next` before each `step`, until it `is_over` or meets a 429."""

    def __init__(self, edit: Callable[[int, int], Awaitable[None]], clock: Clock) -> None:
        """`edit` is given the edit's number and the number of all."""
        self._edit = edit
        self._clock = clock
        self._started = clock.seconds()
        self._edits = 0
        self.is_held_back = False

    @property
    def is_over(self) -> bool:
        return self.is_held_back or self._edits == len(_SCHEDULE)

    @property
    def is_past_allowance(self) -> bool:
        """Before the allowance is used up, throttling must have some other cause."""
        return self._edits > _ALLOWANCE

    @property
    def is_brisk(self) -> bool:
        """The gentle run has passed, and the next edit is of the second."""
        return self._edits >= _RUN

    @property
    def seconds_to_next(self) -> float:
        return max(0.0, self._started + _SCHEDULE[self._edits] - self._clock.seconds())

    async def step(self) -> None:
        due = self._started + _SCHEDULE[self._edits]
        self._edits += 1
        await self._edit(self._edits, len(_SCHEDULE))
        # Measured from the schedule, since edits that fall behind it would prove nothing.
        self.is_held_back = self._clock.seconds() - due >= HELD_BACK_SECONDS
