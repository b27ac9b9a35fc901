"""What the player on turn faces. No two of these can be pending at once."""

from dataclasses import astuple, dataclass
from functools import lru_cache


@dataclass(frozen=True, slots=True)
class Attack:
    total: int


@dataclass(frozen=True, slots=True)
class Skip:
    turns: int


@dataclass(frozen=True, slots=True)
class SuitRequest:
    suit: str


@dataclass(frozen=True, slots=True)
class FreeSuit:
    """S5: any suit but `barred`, which is "" when the Ace was played on a Joker."""

    barred: str


@dataclass(frozen=True, slots=True)
class RankRequest:
    """`seat` has asked for `rank`, which may be `ANY_RANK`."""

    rank: str
    seat: int


@dataclass(frozen=True, slots=True)
class Deception:
    """W4: a chain of `fours` cards, the last of them played by `seat`."""

    fours: int
    seat: int


@dataclass(frozen=True, slots=True)
class LateFour:
    """W5: the player on turn has won a deception, but the others may still join its chain."""

    fours: int


@dataclass(frozen=True, slots=True)
class PlayAgain:
    """T3: the player on turn plays once more, or passes."""


Pending = Attack | Skip | SuitRequest | FreeSuit | RankRequest | Deception | LateFour | PlayAgain

# Snapshots hold these names.
_NAMES: dict[type[Pending], str] = {
    Attack: "attack",
    Skip: "skip",
    SuitRequest: "suit",
    FreeSuit: "free",
    RankRequest: "rank",
    Deception: "deception",
    LateFour: "late",
    PlayAgain: "again",
}
_KINDS = {name: kind for kind, name in _NAMES.items()}


@lru_cache(maxsize=1024)
def format_pending(pending: Pending | None) -> str:
    if pending is None:
        return ""
    return "/".join([_NAMES[type(pending)], *map(str, astuple(pending))])


@lru_cache(maxsize=1024)
def parse_pending(text: str) -> Pending | None:
    if not text:
        return None
    name, *values = text.split("/")
    kind = _KINDS[name]
    types = kind.__annotations__.values()
    return kind(*(convert(value) for convert, value in zip(types, values, strict=True)))
