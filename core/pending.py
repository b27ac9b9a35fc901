"""What the player on turn faces. No two of these can be pending at once.

They are tuples, which hash fast. `kind` keeps them unequal and names them in snapshots.
"""

from collections.abc import Callable
from typing import NamedTuple


class Attack(NamedTuple):
    total: int
    kind: str = "attack"


class Skip(NamedTuple):
    turns: int
    kind: str = "skip"


class SuitRequest(NamedTuple):
    suit: str
    kind: str = "suit"


class FreeSuit(NamedTuple):
    """S5: any suit but `barred`, which is "" when the Ace was played on a Joker."""

    barred: str
    kind: str = "free"


class RankRequest(NamedTuple):
    """`seat` has asked for `rank`, which may be `ANY_RANK`."""

    rank: str
    seat: int
    kind: str = "rank"


class Deception(NamedTuple):
    """W4: a chain of `fours` cards, the last of them played by `seat`."""

    fours: int
    seat: int
    kind: str = "deception"


class LateFour(NamedTuple):
    """W5: the player on turn has won a deception, but the others may still join its chain."""

    fours: int
    kind: str = "late"


class PlayAgain(NamedTuple):
    """T3: the player on turn plays once more, or passes."""

    kind: str = "again"


Pending = Attack | Skip | SuitRequest | FreeSuit | RankRequest | Deception | LateFour | PlayAgain

_READERS: dict[str, Callable[..., Pending]] = {
    "attack": lambda total: Attack(int(total)),
    "skip": lambda turns: Skip(int(turns)),
    "suit": SuitRequest,
    "free": FreeSuit,
    "rank": lambda rank, seat: RankRequest(rank, int(seat)),
    "deception": lambda fours, seat: Deception(int(fours), int(seat)),
    "late": lambda fours: LateFour(int(fours)),
    "again": PlayAgain,
}


def format_pending(pending: Pending | None) -> str:
    return "/".join([pending.kind, *map(str, pending[:-1])]) if pending else ""


def parse_pending(text: str) -> Pending | None:
    kind, *values = text.split("/")
    return _READERS[kind](*values) if text else None
