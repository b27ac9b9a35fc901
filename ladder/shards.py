"""Chats fall into a fixed number of shards, and each shard has one worker at a time."""

from zlib import crc32

COUNT = 64
Shards = frozenset[int]
ALL: Shards = frozenset(range(COUNT))


def shard_of(chat_id: int | None) -> int:
    """None is a chat that is gone, whose leftovers somebody must still clear away."""
    return crc32(str(chat_id or 0).encode()) % COUNT
