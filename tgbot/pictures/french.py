"""The faces of the French pack, on a card of 200 by 300 units around (0, 0)."""

from tgbot.pictures.art.colours import DARK_GOLD, GOLD, PARCHMENT, RED
from tgbot.pictures.art.french_court import BUSTS, JESTER, LIVERIES
from tgbot.pictures.art.ornaments import JESTER_CAP, ring_of
from tgbot.pictures.art.suits import FRENCH_SIGNS
from tgbot.pictures.canvas import Pen
from tgbot.pictures.shapes import INK, Point, bead, dot, outlined, patch, placed, solid

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
JOKER = "X"
JOKER_COLOURS = ("R", "B")


def _columns(*heights: float) -> tuple[Point, ...]:
    return tuple((x, y) for y in heights for x in (-32, 32))


_PIPS: dict[str, tuple[Point, ...]] = {
    "2": ((0, -84), (0, 84)),
    "3": ((0, -84), (0, 0), (0, 84)),
    "4": _columns(-78, 78),
    "5": (*_columns(-78, 78), (0, 0)),
    "6": _columns(-84, 0, 84),
    "7": (*_columns(-84, 0, 84), (0, -42)),
    "8": (*_columns(-84, 0, 84), (0, -42), (0, 42)),
    "9": (*_columns(-96, -32, 32, 96), (0, 0)),
    "10": (*_columns(-96, -32, 32, 96), (0, -64), (0, 64)),
}
_PIP_SCALES = {"2": 0.62, "3": 0.62, "4": 0.52, "5": 0.52, "9": 0.41, "10": 0.41}

# The panel behind a court figure steps around the corner indices.
_PANEL = outlined(
    patch(
        PARCHMENT,
        "M-42 -139 L81 -139 Q89 -139 89 -131 L89 54 Q89 62 81 62 L58 62 Q50 62 50 70 L50 131 "
        "Q50 139 42 139 L-81 139 Q-89 139 -89 131 L-89 -54 Q-89 -62 -81 -62 L-58 -62 "
        "Q-50 -62 -50 -70 L-50 -131 Q-50 -139 -42 -139",
    ),
    DARK_GOLD,
    1.2,
)
_SASH = (
    solid(GOLD, "M0 -6 L72 -6 Q76 0 72 6 L0 6 |"),
    *(dot("coat", x, 0, 2.4) for x in range(-60, 61, 12)),
)
_WREATH = (
    outlined(dot(PARCHMENT, 0, 0, 66), DARK_GOLD, 1.4),
    *ring_of((patch(DARK_GOLD, "M0 -79 L3 -74 L0 -69 |"),), 28),
)
_JUGGLED = {"C": (-66, -80), "H": (-27, -113), "S": (27, -113), "D": (66, -80)}


def paint_french(pen: Pen, rank: str, suit: str, index: str | None = None) -> None:
    if rank == JOKER:
        _paint_joker(pen, suit)
        return
    sign = FRENCH_SIGNS[suit]
    if rank in BUSTS:
        pen.paint([_PANEL])
        pen.paint(placed(BUSTS[rank], 0, -80, scale=1.08), LIVERIES[suit])
        pen.paint(placed(BUSTS[rank], 0, 80, scale=1.08, turn=180), LIVERIES[suit])
        pen.paint(
            [*_SASH, bead(PARCHMENT, 0, 0, 14), *placed(sign, 0, 0, scale=0.18)], LIVERIES[suit]
        )
    elif rank == "A":
        pen.paint([*_WREATH, *placed(sign, 0, 0, scale=0.95)])
    else:
        scale = _PIP_SCALES.get(rank, 0.46)
        for x, y in _PIPS[rank]:
            pen.paint(placed(sign, x, y, scale=scale, turn=180 if y > 0 else 0))
    pen.write(index or rank, (-75, -124), 42, RED if suit in "HD" else INK, room=42)
    # Beside the pips the index sign is small, so that nobody counts it as one of them.
    is_numbered = rank in _PIPS
    pen.paint(placed(sign, -76, -92 if is_numbered else -85, scale=0.2 if is_numbered else 0.29))
    pen.repeat_upside_down((-97, -144, -54, -66))


def _paint_joker(pen: Pen, colour: str) -> None:
    livery = LIVERIES[colour]
    pen.paint([*placed(_WREATH, 0, 22, scale=1.16), *placed(JESTER, 0, -28, scale=0.96)], livery)
    pen.paint([*placed(JESTER_CAP, -74, -122), *placed(JESTER_CAP, 74, 122, turn=180)], livery)
    for suit, (x, y) in _JUGGLED.items():
        pen.paint(placed(FRENCH_SIGNS[suit], x, y, scale=0.24, turn=x / 2))
