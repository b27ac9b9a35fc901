"""What the next player faces, and the wordless token that shows it."""

from dataclasses import dataclass
from typing import assert_never

from tgbot.pictures.art import tokens
from tgbot.pictures.art.colours import GOLD, PAPER, PURPLE, RED
from tgbot.pictures.art.suits import FRENCH_SIGNS
from tgbot.pictures.canvas import Pen
from tgbot.pictures.lettering import legible
from tgbot.pictures.shapes import INK, Drawing, placed


@dataclass(frozen=True, slots=True)
class Penalty:
    cards: int


@dataclass(frozen=True, slots=True)
class Skip:
    turns: int


@dataclass(frozen=True, slots=True)
class Deception:
    fours: int


@dataclass(frozen=True, slots=True)
class SuitRequest:
    suit: str


@dataclass(frozen=True, slots=True)
class BarredSuit:
    suit: str


@dataclass(frozen=True, slots=True)
class RankRequest:
    label: str


@dataclass(frozen=True, slots=True)
class PlainRequest:
    """A request for any card that has no role: 5 to 10, a Queen, or a harmless King."""


Pending = Penalty | Skip | Deception | SuitRequest | BarredSuit | RankRequest | PlainRequest


def pending_key(pending: Pending) -> str:
    match pending:
        case Penalty(cards):
            return f"draw={cards}"
        case Skip(turns):
            return f"skip={turns}"
        case Deception(fours):
            return f"deception={fours}"
        case SuitRequest(suit):
            return f"suit={suit}"
        case BarredSuit(suit):
            return f"barred={suit}"
        case RankRequest(label):
            return f"rank={label}"
        case PlainRequest():
            return "plain"


def paint_pending(pen: Pen, pending: Pending, signs: dict[str, Drawing]) -> None:
    """Paints within 110 units of (0, 0). Threats are chips; requests are speech bubbles."""
    match pending:
        case Penalty(cards):
            pen.paint([*tokens.CHIP, *tokens.FAN], {"chip": RED})
            pen.write(f"+{cards}", (0, 30), 84, PAPER, room=122)
        case Skip(turns):
            pen.paint([*tokens.CHIP, *tokens.HOURGLASS], {"chip": GOLD})
            pen.write(f"×{turns}", (0, 34), 76, INK, room=116)
        case Deception(fours):
            pen.paint([*tokens.CHIP, *tokens.MASK], {"chip": PURPLE})
            pen.write(f"×{fours}", (0, 32), 76, PAPER, room=116)
        case SuitRequest(suit):
            pen.paint([*tokens.BUBBLE, *placed(signs[suit], 0, 0, scale=1.25)])
        case BarredSuit(suit):
            pen.paint([*tokens.BUBBLE, *placed(signs[suit], 0, 0, scale=1.15)])
            pen.paint(tokens.BAR, {"bar": INK if suit in "HD" else RED})
        case RankRequest(label):
            pen.paint(tokens.BUBBLE)
            pen.write(legible(label), (0, 0), 116, INK, room=148)
        case PlainRequest():
            pen.paint(tokens.BUBBLE)
            pen.write("5–10", (0, -26), 60, INK, room=136)
            pen.write("Q", (-44, 32), 46, INK, room=46)
            pen.write("K", (12, 32), 46, INK, room=46)
            pen.paint(placed(FRENCH_SIGNS["D"], 44, 19, scale=0.24))
            pen.paint(placed(FRENCH_SIGNS["C"], 44, 45, scale=0.24))
        case _:
            assert_never(pending)
