"""Notes the time in which players cannot act, until the timekeeper has given it back."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto

from ladder.outages import Outage
from ladder.shards import ALL, Shards
from tgbot.runtime.clock import NOTICEABLE_SECONDS, Clock
from tgbot.runtime.events import Events
from tgbot.runtime.share import Share


class Cause(Enum):
    NO_UPDATES = auto()
    """Telegram's updates do not reach the bot."""
    LEADER_HAS_NO_UPDATES = auto()
    UNSERVED_CHATS = auto()
    STALL = auto()
    """This process stood still, or waited for its database or its backlog."""


@dataclass(frozen=True)
class OutagesChanged:
    """An outage has begun or ended."""


@dataclass(frozen=True)
class Loss:
    cause: Cause
    since: float
    """In `Clock.seconds`."""
    shards: Shards


class Outages:
    def __init__(self, share: Share, clock: Clock, events: Events) -> None:
        self._share = share
        self._clock = clock
        self._events = events
        self._ongoing: dict[Cause, Loss] = {}
        self.owed: list[Loss] = []
        """The outages that are over, but whose time has not been given back yet."""

    def __contains__(self, cause: Cause) -> bool:
        return cause in self._ongoing

    @property
    def is_cut_off(self) -> bool:
        return Cause.NO_UPDATES in self or Cause.LEADER_HAS_NO_UPDATES in self

    @property
    def ongoing(self) -> Outage | None:
        return self.merged(()) if self._ongoing else None

    def begin(self, cause: Cause, since: float | None = None, shards: Shards = ALL) -> None:
        """An outage that is already going on keeps its start, and may spread to more shards."""
        before = self._ongoing.get(cause)
        since = before.since if before else self._clock.seconds() if since is None else since
        self._ongoing[cause] = Loss(cause, since, shards | before.shards if before else shards)
        if before is None:
            self._events.publish(OutagesChanged())

    def end(self, cause: Cause) -> None:
        if loss := self._ongoing.pop(cause, None):
            self._owe_if_noticeable(loss)
            self._events.publish(OutagesChanged())

    def note_delay(self, since: float) -> None:
        """From then until now, this process could not take a player's answer."""
        self._owe_if_noticeable(Loss(Cause.STALL, since, self._share.shards))

    def note_failure(self, since: float) -> None:
        """A failure counts however short it was, since a player's answer may have been lost."""
        self.owed.append(Loss(Cause.STALL, since, self._share.shards))

    def merged(self, losses: Collection[Loss]) -> Outage:
        """Ongoing outages are merged in too, since giving time back restarts countdowns now."""
        now, every = self._clock.seconds(), [*losses, *self._ongoing.values()]
        of_telegram = (Cause.NO_UPDATES, Cause.LEADER_HAS_NO_UPDATES)
        return Outage(
            timedelta(seconds=now - min((each.since for each in every), default=now)),
            frozenset().union(*(each.shards for each in every)),
            is_telegrams=all(each.cause in of_telegram for each in every),
        )

    def _owe_if_noticeable(self, loss: Loss) -> None:
        if self._clock.seconds() - loss.since >= NOTICEABLE_SECONDS:
            self.owed.append(loss)
