"""This process's part of the work. A bot that runs alone has all of it."""

from dataclasses import dataclass

from ladder.shards import Shards, shard_of


@dataclass(frozen=True)
class ShardsGained:
    """Its listeners are awaited before any update of these chats is handled."""

    shards: Shards


@dataclass(frozen=True)
class ShardsLost:
    shards: Shards


@dataclass(frozen=True)
class RedrawAll:
    """Live screens must be drawn afresh from the database, after a takeover or an outage."""


@dataclass
class Share:
    shards: Shards = frozenset()
    leads: bool = False
    """The leader polls, and handles every deadline that is not a match's."""
    worker: int = 0

    def has(self, chat_id: int | None) -> bool:
        return shard_of(chat_id) in self.shards

    def owns_match(self, match_id: int) -> bool:
        """A match's owner handles its deadlines, whichever workers own its chats."""
        return shard_of(match_id) in self.shards
