"""This process's part of the work. A bot that runs alone has all of it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from ladder.shards import Shards, shard_of


@dataclass
class Share:
    shards: Shards = frozenset()
    leads: bool = False
    """The leader polls, and meets every deadline that is not a table's."""
    worker: int = 0
    on_roll_call: list[Callable[[set[int]], object]] = field(default_factory=list)
    """Gets the workers that are still there."""
    on_gain: list[Callable[[Shards], Awaitable[None]]] = field(default_factory=list)
    on_gain_without_lead: list[Callable[[Shards], Awaitable[None]]] = field(default_factory=list)
    """Makes up for calls that the last owner had not sent. With the lead, a resume does that."""
    on_loss: list[Callable[[Shards], object]] = field(default_factory=list)

    def has(self, chat_id: int | None) -> bool:
        return shard_of(chat_id) in self.shards
