"""The public history: events, and the compact text in which a position carries them.

The engine appends one entry of text per event, which is cheap to copy and to store; entries
become events only when somebody reads them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from core.cards import BY_CODE, Card, format_cards, parse_cards
from core.moves import Play
from core.pending import Pending, format_pending, parse_pending

MAX_LOG_LENGTH = 2000
"""In characters: about 150 events. Older ones are forgotten."""


@dataclass(frozen=True, slots=True)
class NewHand:
    number: int
    starter: Card


@dataclass(frozen=True, slots=True)
class Played:
    """`play.call` is set only if the play left one card."""

    seat: int
    play: Play
    just_drawn: bool


@dataclass(frozen=True, slots=True)
class Drew:
    """Drew rather than play on `top`. `count` is 0 when there was nothing to draw.

    Keeping the card is no event of its own; playing it is a `Played` with `just_drawn`.
    """

    seat: int
    count: int
    top: Card
    pending: Pending | None


@dataclass(frozen=True, slots=True)
class TookAttack:
    """`unanswered` is the attack's top card, or None if the player had no chance to answer."""

    seat: int
    count: int
    unanswered: Card | None


@dataclass(frozen=True, slots=True)
class Skipped:
    seat: int
    turns: int


@dataclass(frozen=True, slots=True)
class Passed:
    """Passed in a deception, or declined to play again."""

    seat: int
    top: Card
    pending: Pending | None


@dataclass(frozen=True, slots=True)
class WonDeception:
    seat: int
    turns: int


@dataclass(frozen=True, slots=True)
class Called:
    seat: int


@dataclass(frozen=True, slots=True)
class Caught:
    seat: int
    by: int
    count: int


@dataclass(frozen=True, slots=True)
class DoubleMakao:
    seat: int


@dataclass(frozen=True, slots=True)
class WentOut:
    seat: int
    place: int


@dataclass(frozen=True, slots=True)
class Resigned:
    seat: int


@dataclass(frozen=True, slots=True)
class Reshuffled:
    pass


@dataclass(frozen=True, slots=True)
class DeadHand:
    pass


@dataclass(frozen=True, slots=True)
class TimeCapped:
    pass


Event = (
    NewHand
    | Played
    | Drew
    | TookAttack
    | Skipped
    | Passed
    | WonDeception
    | Called
    | Caught
    | DoubleMakao
    | WentOut
    | Resigned
    | Reshuffled
    | DeadHand
    | TimeCapped
)

# Snapshots hold these letters. An entry is `letter:field:field;`.
_NUMERIC: dict[str, Callable[..., Event]] = {
    "s": Skipped,
    "w": WonDeception,
    "m": Called,
    "c": Caught,
    "M": DoubleMakao,
    "o": WentOut,
    "q": Resigned,
    "r": Reshuffled,
    "x": DeadHand,
    "T": TimeCapped,
}
_LETTERS = {kind: letter for letter, kind in _NUMERIC.items()}


@lru_cache(maxsize=1024)
def entry(kind: Callable[..., Event], *numbers: int) -> str:
    """The entry of an event whose fields are all numbers."""
    return ":".join([_LETTERS[kind], *map(str, numbers)]) + ";"


def new_hand(number: int, starter: Card) -> str:
    return f"n:{number}:{starter.code};"


@lru_cache(maxsize=4096)
def played(seat: int, play: Play, drawn: Card | None) -> str:
    flags = "a" * play.attack + "c" * play.call + "d" * (drawn is not None)
    return f"p:{seat}:{format_cards(play.cards)}:{play.ask or ''}:{flags};"


@lru_cache(maxsize=4096)
def drew(seat: int, count: int, top: Card, pending: Pending | None) -> str:
    return f"d:{seat}:{count}:{top.code}:{format_pending(pending)};"


def took_attack(seat: int, count: int, unanswered: Card | None) -> str:
    return f"t:{seat}:{count}:{unanswered.code if unanswered else ''};"


def passed(seat: int, top: Card, pending: Pending | None) -> str:
    return f"P:{seat}:{top.code}:{format_pending(pending)};"


def shorten(log: str) -> str:
    """Forget the oldest quarter of a full log."""
    return log[log.index(";", len(log) - MAX_LOG_LENGTH * 3 // 4) + 1 :]


@lru_cache(maxsize=4)  # a screen asks for one history several times
def read_log(log: str) -> tuple[Event, ...]:
    return tuple(map(_read_entry, log.split(";")[:-1]))


@lru_cache(maxsize=8192)
def _read_entry(text: str) -> Event:
    match text.split(":"):
        case ["p", seat, cards, ask, flags]:
            play = Play(parse_cards(cards), ask or None, attack="a" in flags, call="c" in flags)
            return Played(int(seat), play, just_drawn="d" in flags)
        case ["d", seat, count, top, pending]:
            return Drew(int(seat), int(count), BY_CODE[top], parse_pending(pending))
        case ["t", seat, count, top]:
            return TookAttack(int(seat), int(count), BY_CODE.get(top))
        case ["P", seat, top, pending]:
            return Passed(int(seat), BY_CODE[top], parse_pending(pending))
        case ["n", number, starter]:
            return NewHand(int(number), BY_CODE[starter])
        case fields:
            return _NUMERIC[fields[0]](*map(int, fields[1:]))
