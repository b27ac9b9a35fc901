"""Moves, their notation, and the reasons for refusing one."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from core.cards import FRENCH, HUNGARIAN, Cards, MalformedError, format_cards, parse_cards

ANY_RANK = "any"
FREE_SUIT = "free"

PlayEnding = tuple[str | None, bool]
"""A play's `ask` and `attack`."""

NO_ENDING: PlayEnding = (None, False)
ATTACKING: PlayEnding = (None, True)


class Play(NamedTuple):
    """Cards, bottom first, and what goes with them.

    `ask` is a suit, a rank, `ANY_RANK` or `FREE_SUIT`; the top card says which of the first two.
    """

    cards: Cards
    ask: str | None = None
    attack: bool = False
    call: bool = False

    def __str__(self) -> str:
        ask = f" ask {self.ask}" if self.ask else ""
        return f"play {format_cards(self.cards)}{ask}{' attack' * self.attack}{' call' * self.call}"


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Call:
    def __str__(self) -> str:
        return "call"


@dataclass(frozen=True, slots=True)
class Catch:
    seat: int

    def __str__(self) -> str:
        return f"catch {self.seat}"


@dataclass(frozen=True, slots=True)
class Resign:
    def __str__(self) -> str:
        return "resign"


TurnMove = Play | Draw | Pass
Move = TurnMove | Call | Catch | Resign

DRAW = Draw()
PASS = Pass()
CALL = Call()
RESIGN = Resign()


class Reason(StrEnum):
    """Why a well-formed move is refused."""

    GAME_OVER = auto()
    NOT_IN_GAME = auto()
    NOT_YOUR_TURN = auto()
    # The cards themselves
    NOT_HELD = auto()
    ONLY_DRAWN_CARD = auto()
    JOKER_NEEDS_NAME = auto()
    JOKER_TAKES_NO_NAME = auto()
    LONE_LAST_ATTACK = auto()
    # The first card of a play
    NO_MATCH = auto()
    NEEDS_ASKED_SUIT = auto()
    SUIT_BARRED = auto()
    NEEDS_ASKED_RANK = auto()
    NEEDS_ANSWER = auto()
    NEEDS_SKIP_CARD = auto()
    NEEDS_DECEPTION_CARD = auto()
    # The cards that follow it
    ONE_CARD_ONLY = auto()
    ONE_OR_THREE = auto()
    NO_PAIRS = auto()
    NEEDS_SAME_RANK = auto()
    BROKEN_RUN = auto()
    PLAYED_ALONE = auto()
    EVERY_CARD_MUST_ANSWER = auto()
    EVERY_CARD_MUST_MEET_REQUEST = auto()
    # How the play ends
    MUST_ASK = auto()
    CANNOT_ASK = auto()
    CANNOT_ASK_THAT = auto()
    ASKED_NOT_HELD = auto()
    ASKED_ACTIVE_SUIT = auto()
    MUST_ATTACK = auto()
    CANNOT_ATTACK = auto()
    # Other moves
    ALREADY_DREW = auto()
    CANNOT_DRAW = auto()
    CANNOT_PASS = auto()
    NOTHING_TO_CALL = auto()
    NOTHING_TO_CATCH = auto()


class IllegalMove(Exception):  # noqa: N818
    """A well-formed move that the rules refuse."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


_WORDS: dict[str, Move] = {str(move): move for move in (DRAW, PASS, CALL, RESIGN)}
_ASKS = {
    ask.lower(): ask
    for deck in (FRENCH, HUNGARIAN)
    for ask in (*deck.ranks, *deck.suits, ANY_RANK, FREE_SUIT)
}
_PLAY = re.compile(r"play (.+?)(?: ask (\S+))?( attack)?( call)?")
_CATCH = re.compile(r"catch ([0-9]{1,3})")


def parse_move(text: str) -> Move:
    """Read the notation that `str(move)` writes, in any case and spacing."""
    words = " ".join(text.lower().split())
    if words in _WORDS:
        return _WORDS[words]
    if catch := _CATCH.fullmatch(words):
        return Catch(int(catch[1]))
    play = _PLAY.fullmatch(words)
    if play is None:
        raise MalformedError(f"unknown move {words[:40]!r}")
    cards, ask, attack, call = play.groups()
    if ask and ask not in _ASKS:
        raise MalformedError(f"unknown request {ask[:20]!r}")
    return Play(parse_cards(cards), _ASKS.get(ask), attack=bool(attack), call=bool(call))
