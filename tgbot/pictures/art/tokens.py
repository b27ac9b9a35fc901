"""Things that lie on the table beside the cards, each around (0, 0)."""

from tgbot.pictures.art.colours import (
    DARK_BLUE,
    DARK_FELT,
    DARK_GOLD,
    DARK_RED,
    GOLD,
    PAPER,
    PURPLE,
    RED,
)
from tgbot.pictures.art.ornaments import ring_of
from tgbot.pictures.shapes import (
    INK,
    Shape,
    bead,
    dot,
    line,
    outlined,
    paired,
    patch,
    placed,
    slab,
    solid,
)

CHIP = (
    dot(DARK_FELT, 2, 6, 99),
    dot(PAPER, 0, 0, 98),
    *ring_of((patch("chip", "M0 -98 Q8 -98 15 -97 L13 -84 L0 -84 |"),), 10),
    outlined(dot("chip", 0, 0, 85), PAPER, 2.4),
)

_SMALL_CARD = (
    outlined(slab(PAPER, (-15, -62, 15, -18), 4), DARK_RED, 1.5),
    slab(DARK_BLUE, (-11, -58, 11, -22), 2),
    patch(GOLD, "M0 -49 L6 -40 L0 -31 |"),
)
FAN = tuple(shape for turn in (-26, 0, 26) for shape in placed(_SMALL_CARD, 0, -10, turn=turn))

HOURGLASS = placed(
    (
        solid(PAPER, "M0 -24 L17 -24 C17 -8 4 -6 4 0 C4 6 17 8 17 24 L0 24 |"),
        patch(RED, "M0 -14 L11 -14 Q8 -8 1 -3 L1 10 Q11 15 13 23 L0 23 |"),
        line(INK, 5, "M-20 -26 L20 -26"),
        line(INK, 5, "M-20 26 L20 26"),
    ),
    0,
    -39,
)

MASK = placed(
    (
        solid(GOLD, "M0 -10 C16 -24 36 -12 54 -24 C54 8 38 22 20 19 Q8 17 0 8 |"),
        *paired(solid(PURPLE, "M11 2 Q22 -11 38 -5 Q29 12 11 2"), dot(PAPER, 46, -12, 2.4)),
    ),
    0,
    -32,
)

_BUBBLE_TAIL = "M-80 26 Q-86 62 -106 80 Q-66 84 -40 66"
BUBBLE = (
    *placed((dot(DARK_FELT, 0, 0, 95), patch(DARK_FELT, _BUBBLE_TAIL)), 2, 6),
    patch(PAPER, _BUBBLE_TAIL),
    dot(PAPER, 0, 0, 94),
    outlined(dot(PAPER, 0, 0, 86), DARK_GOLD, 1.6),
)

BAR = (
    line(PAPER, 13, "M-52 -52 L52 52"),
    line("bar", 9, "M-56 -56 L56 56"),
    Shape(dot(RED, 0, 0, 82).points, stroke="bar", width=10),
)

EQUALS = (
    bead(GOLD, 0, 0, 26),
    slab(INK, (-13, -10, 13, -3), 2),
    slab(INK, (-13, 3, 13, 10), 2),
)

TROPHY = (
    *paired(line(DARK_GOLD, 4, "M18 -20 L29 -20 Q30 -2 13 1")),
    solid(GOLD, "M0 -28 L20 -28 C21 -4 14 4 4 8 L4 17 L13 21 L0 21 |"),
    solid(DARK_RED, "M0 21 L16 21 L16 29 L0 29 |"),
    line(PAPER, 3, "M-13 -21 Q-13 -8 -8 -3"),
)
