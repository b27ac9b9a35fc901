"""The four seasons, which the Hungarian aces show by tradition.

Each fills an arched window 160 units wide, from y = -60 down to y = 130.
"""

from tgbot.pictures.art.colours import (
    BROWN,
    DARK_GOLD,
    DARK_RED,
    GOLD,
    GREEN,
    LIGHT_GREEN,
    PAPER,
    PURPLE,
    RED,
    SKY,
    WHITE,
)
from tgbot.pictures.art.ornaments import ROSE, SPRIG_LEAF, TULIP, ring_of
from tgbot.pictures.art.suits import HUNGARIAN_SIGNS
from tgbot.pictures.shapes import INK, Drawing, bead, dot, line, paired, patch, placed, solid

_WINDOW = "M0 -58 C44 -58 80 -34 80 14 L80 130 L0 130 |"


def _view(sky: str, far: str, near: str, *things: Drawing) -> Drawing:
    return (
        patch(sky, _WINDOW),
        patch(far, "M-80 72 Q-40 48 6 74 Q44 54 80 62 L80 130 L-80 130"),
        patch(near, "M-80 106 Q-10 84 80 104 L80 130 L-80 130"),
        *(shape for thing in things for shape in thing),
        line(DARK_GOLD, 3, _WINDOW),
    )


_SWALLOW = (patch(INK, "M0 -1 Q7 -9 16 -3 Q7 -4 2 3 L4 10 L0 6 |"),)
_BOUQUET = (
    line(GREEN, 3, "M0 116 L0 10"),
    *paired(
        line(GREEN, 3, "M0 112 C4 76 30 78 40 52"),
        *placed(SPRIG_LEAF, 2, 116, scale=1.8, turn=62),
        *placed(SPRIG_LEAF, 0, 66, scale=1.3, turn=32),
        *placed(TULIP, 40, 54, scale=1.05, turn=26),
        *placed(ROSE, 61, 108, scale=0.6),
    ),
    *placed(TULIP, 0, 16, scale=1.6),
)
_SPRING = _view(
    SKY,
    "#c4e09a",
    LIGHT_GREEN,
    _BOUQUET,
    placed(_SWALLOW, -52, -4, scale=0.9, turn=-20),
    placed(_SWALLOW, 50, -12, scale=0.7, turn=16),
)

_SUN = (
    *ring_of((patch("#f39a2b", "M0 -36 L6 -21 L0 -21 |"),), 12),
    bead(GOLD, 0, 0, 22),
    *paired(line(INK, 1.4, "M4 -3 Q8 -8 12 -3"), dot("#f39a2b", 13, 5, 3.8)),
    line(INK, 1.4, "M-7 8 Q0 15 7 8"),
)
_GRAIN = (solid(GOLD, "M0 0 C6 -3 5 -10 0 -14 |"),)
_WHEAT = (
    line(BROWN, 1.8, "M0 26 L0 -50"),
    *placed(_GRAIN, 0, -50),
    *paired(*(shape for y in (-44, -35, -26) for shape in placed(_GRAIN, 0, y, turn=36))),
)
_SUMMER = _view(
    SKY,
    "#f7dd8c",
    "#e8b64c",
    placed(_SUN, 0, -14),
    *(placed(_WHEAT, 0, 96, turn=turn) for turn in (-46, 46, -23, 23, 0)),
    (*paired(solid(RED, "M0 96 C12 84 22 98 12 102 Z")), bead(DARK_RED, 0, 96, 4)),
    paired(*placed(ROSE, 56, 110, scale=0.7)),
)

_GRAPES = tuple(
    shape
    for row, count in reversed(list(enumerate((3, 4, 3, 2, 1))))
    for x in (19 * (column - (count - 1) / 2) for column in range(count))
    for shape in (bead(PURPLE, x, 17 * row, 11), dot("#c7a5e0", x - 4, 17 * row - 2, 2.4))
)
_AUTUMN = _view(
    "#fde3bd",
    "#eeb56b",
    "#cf8141",
    (line(BROWN, 4, "M-62 -8 C-30 -40 24 -12 56 -24"), line(BROWN, 4, "M0 -22 Q4 0 0 20")),
    paired(
        line(GREEN, 1.6, "M30 20 C60 22 70 48 56 52 C46 52 48 40 56 44"),
        *placed(HUNGARIAN_SIGNS["L"], 30, 0, scale=0.5, turn=100),
        *placed((solid(RED, "M0 0 C9 -6 7 -17 0 -26 |"),), 44, 118, scale=0.8, turn=66),
    ),
    placed(_GRAPES, 0, 26),
)

_FIR = (
    solid(BROWN, "M0 0 L3 0 L3 10 L0 10 |"),
    solid(GREEN, "M0 -56 L11 -36 L6 -36 L16 -17 L10 -17 L20 2 L0 2 |"),
    patch(WHITE, "M0 -54 L7 -41 L3 -43 L0 -39 |"),
)
_COTTAGE = (
    line("#aebfd9", 4, "M18 -54 C8 -64 28 -70 16 -82"),
    solid(DARK_RED, "M12 -48 L23 -48 L23 -22 L12 -22 Z"),
    solid("#f4d9a6", "M0 -38 L32 -6 L32 30 L0 30 |"),
    solid(PAPER, "M0 -50 L41 -8 Q42 1 33 -1 L0 -33 |"),
    solid(BROWN, "M0 4 Q8 4 8 12 L8 30 L0 30 |"),
    bead(GOLD, 0, -13, 5.5),
    *paired(solid(GOLD, "M14 6 L26 6 L26 19 L14 19 Z"), line(INK, 1, "M20 6 L20 19")),
)
_SNOW = ((-58, -4), (-38, -30), (-30, 8), (-8, -40), (-6, -12), (36, -32), (46, 6), (62, -8))
_WINTER = _view(
    "#41609c",
    "#cfdff0",
    WHITE,
    tuple(dot(WHITE, x, y, 2.6) for x, y in _SNOW),
    paired(*placed(_FIR, 57, 92)),
    placed(_COTTAGE, 0, 78),
)

SEASONS = {"H": _SPRING, "B": _SUMMER, "L": _AUTUMN, "A": _WINTER}
