"""Everything random in a match, derived from its seed. docs/records.md specifies the hashes."""

import hashlib
import re
import struct
from collections.abc import Sequence

from core.cards import Card, Cards

_SEED = re.compile(r"[0-9a-f]{1,256}")


def is_seed(text: str) -> bool:
    return _SEED.fullmatch(text) is not None


def commitment(seed: str) -> str:
    """The hash that is shown at the deal, and that the seed is later checked against."""
    return hashlib.sha256(f"makao/commitment/{seed}".encode()).hexdigest()


def _numbers(seed: str, label: str, count: int) -> tuple[int, ...]:
    stream = hashlib.shake_256(f"makao/{label}/{seed}".encode()).digest(8 * count)
    return struct.unpack(f">{count}Q", stream)


def first_seat(seed: str, seats: int) -> int:
    return _numbers(seed, "lot", 1)[0] % seats


def shuffled(cards: Sequence[Card], seed: str, hand_number: int, reshuffles: int) -> Cards:
    """Give each card a number from the hash, and sort by it. `reshuffles` is 0 for the deal."""
    numbers = _numbers(seed, f"shuffle/{hand_number}/{reshuffles}", len(cards))
    return tuple([cards[index] for index in sorted(range(len(cards)), key=numbers.__getitem__)])
