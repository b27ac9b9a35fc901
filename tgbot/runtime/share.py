"""This process's part of the work. A bot that runs alone has all of it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from ladder.shards import Shards, shard_of


@dataclass(frozen=True)
class ShardsLost:
    shards: Shards


@dataclass
class Share:
    shards: Shards = frozenset()
    leads: bool = False
    """The leader polls, and meets every deadline that is not a match's."""
    worker: int = 0
    on_gain: list[Callable[[Shards], Awaitable[None]]] = field(default_factory=list)

    def has(self, chat_id: int | None) -> bool:
        return shard_of(chat_id) in self.shards

    def owns_match(self, match_id: int) -> bool:
        """Its owner meets its deadlines, wherever its screens are."""
        return shard_of(match_id) in self.shards
