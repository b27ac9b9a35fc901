"""Who is looking at a match outside the chat. Attention is a lease, which lapses by itself."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from weakref import WeakMethod

from tgbot.runtime.clock import Clock, Timer


@dataclass(frozen=True)
class AttentionChanged:
    match_id: int
    player_id: int


@dataclass(frozen=True)
class AttendsElsewhere:
    """Tells the other workers of a lease that one of them holds."""

    match_id: int
    player_id: int
    worker: int
    seconds: float


class Attendance:
    def __init__(self, clock: Clock, changed: Callable[[int], object]) -> None:
        """`changed` gets the id of each player who begins or ceases to attend.

        It is a method of the owner, and held weakly so that the two form no cycle.
        """
        self._clock = clock
        self._on_change = WeakMethod(changed)
        self._leases: dict[int, dict[Hashable, Timer]] = {}

    def __contains__(self, player_id: int) -> bool:
        return player_id in self._leases

    def lease(self, player_id: int, holder: Hashable, seconds: float) -> None:
        """A player may have several pages open, each the holder of a lease."""
        is_new = player_id not in self._leases
        leases = self._leases.setdefault(player_id, {})
        if earlier := leases.get(holder):
            earlier.cancel()
        leases[holder] = self._clock.call_later(seconds, partial(self._lapse, player_id, holder))
        if is_new:
            self._changed(player_id)

    def _lapse(self, player_id: int, holder: Hashable) -> None:
        del self._leases[player_id][holder]
        if not self._leases[player_id]:
            del self._leases[player_id]
            self._changed(player_id)

    def _changed(self, player_id: int) -> None:
        if changed := self._on_change():
            changed(player_id)
