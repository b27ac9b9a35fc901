"""The heads of the court, each around the middle of its face, which is 50 units high.

The roles `hair`, `coat` and `trim` take their colours from the suit.
"""

from tgbot.pictures.art.colours import BLUSH, DARK_GOLD, DARK_RED, GOLD, PAPER, RED, SKIN, WHITE
from tgbot.pictures.shapes import INK, bead, dot, line, paired, patch, solid

_FACE = (
    *paired(bead(SKIN, 21, 3, 4.5)),
    solid(SKIN, "M0 -24 C14 -24 21 -14 21 0 C21 15 11 25 0 25 |"),
    *paired(
        dot(BLUSH, 13, 8.5, 4.6),
        dot(INK, 8.5, -0.5, 2.7),
        line(INK, 1.2, "M5 -6.5 Q9 -9 13 -6"),
    ),
    dot(WHITE, 9.4, -1.4, 0.9),
    dot(WHITE, -7.6, -1.4, 0.9),
    line("#b9705a", 1.3, "M0.5 1 C4 6 4 8.5 -1 8.5"),
)
_SMILE = line(DARK_RED, 1.5, "M-6 14 Q0 19.5 6 14")
_FRINGE = solid("hair", "M-22 -1 C-28 -32 28 -32 22 -1 Q18 -7 17 -13 Q0 -7 -12 -15 Q-18 -10 -22 -1")

KING_HEAD = (
    solid("hair", "M0 -22 L22 -20 C32 -10 26 0 31 7 C38 16 30 27 20 23 L0 23 |"),
    *_FACE,
    solid("hair", "M0 12 Q14 17 21 5 C26 16 22 24 17 28 Q16 37 8 38 Q5 44 0 46 |"),
    *paired(line(INK, 0.9, "M11 23 Q11 28 8 32")),
    line(INK, 0.9, "M0 28 L0 38"),
    solid(DARK_RED, "M0 15 L5 15 Q4 21 0 21 |"),
    *paired(solid("hair", "M0 10 C7 6 11 15 20 9 C18 20 5 19 0 14 Z")),
    solid("coat", "M0 -43 C16 -43 24 -34 20 -20 L0 -20 |"),
    solid(GOLD, "M0 -46 Q3 -32 9 -30 Q14 -32 16 -41 Q17 -31 21 -30 L30 -39 L23 -16 L0 -16 |"),
    solid(DARK_GOLD, "M0 -23 Q14 -23 24 -20 L23 -12 Q14 -15 0 -15 |"),
    *paired(bead(PAPER, 16, -42, 2.7), bead(PAPER, 30, -40, 2.7), dot(PAPER, 13, -18, 1.9)),
    bead(PAPER, 0, -47, 3.2),
    bead(RED, 0, -19.5, 3.6),
)

QUEEN_HEAD = (
    solid("hair", "M0 -30 C24 -30 32 -14 29 2 C28 12 39 16 37 28 C35 42 18 42 12 30 L0 30 |"),
    *paired(line(INK, 0.9, "M26 12 C26 20 33 22 30 30")),
    solid(SKIN, "M0 18 L7 18 Q7 31 17 35 Q12 50 0 50 |"),
    *paired(bead(PAPER, 9, 35, 2.3), bead(PAPER, 4.8, 38.5, 2.3)),
    bead(RED, 0, 41, 3.2),
    *_FACE,
    *paired(
        line(INK, 1.2, "M10 -1.5 L14 -3"),
        solid("hair", "M0 -27 C18 -28 29 -14 23 6 C20 -8 8 -8 0 -19 Z"),
        bead(GOLD, 22, 12, 2.8),
    ),
    patch(RED, "M0 14 Q2 12 6.5 14 Q4 19 0 19 |"),
    solid(GOLD, "M0 -46 L7 -33 L13 -41 L16 -30 L25 -35 L19 -19 Q10 -24 0 -24 |"),
    *paired(bead(PAPER, 13, -42, 2.5), bead(PAPER, 25, -36, 2.5)),
    bead(PAPER, 0, -47, 3),
    solid("coat", "M0 -36 L3.5 -31 L0 -26 |"),
)

PAGE_HEAD = (
    solid("hair", "M0 -24 L22 -20 C30 -8 26 4 31 14 C29 24 18 23 14 19 L0 19 |"),
    *_FACE,
    _SMILE,
    _FRINGE,
    solid(PAPER, "M8 -26 C4 -48 -18 -54 -36 -44 L-29 -42 L-33 -36 L-24 -37 L-25 -31 Q-6 -36 8 -26"),
    solid("coat", "M-22 -16 C-38 -24 -18 -37 4 -38 C30 -40 44 -24 23 -15 Z"),
    solid("trim", "M0 -25 Q14 -25 24 -20 L23 -12 Q14 -17 0 -17 |"),
    bead(GOLD, -11, -22, 4.4),
)

HERDSMAN_HEAD = (
    solid("hair", "M0 -24 L22 -20 C29 -8 28 6 24 13 L0 13 |"),
    *_FACE,
    _SMILE,
    _FRINGE,
    solid(PAPER, "M14 -28 C14 -48 26 -58 42 -56 C38 -42 30 -32 14 -28"),
    line(INK, 0.9, "M16 -30 Q24 -44 35 -51"),
    solid("#453a4d", "M0 -44 C14 -44 19 -38 20 -22 L0 -22 |"),
    solid("coat", "M0 -32 L19 -31 L20 -22 L0 -22 |"),
    solid("#453a4d", "M0 -24 Q24 -23 37 -30 C40 -16 20 -14 0 -15 |"),
    bead(GOLD, 13, -28, 3.6),
)

HUSSAR_HEAD = (
    solid("hair", "M0 -24 L22 -20 C27 -10 26 0 22 6 L0 6 |"),
    *_FACE,
    line(DARK_RED, 1.5, "M-3.5 18 Q0 20.5 3.5 18"),
    *paired(solid("hair", "M0 10 C8 6 14 16 24 5 C24 19 7 19 0 14 Z")),
    solid(PAPER, "M0 -68 C8 -62 8 -52 3 -44 L0 -44 |"),
    solid("trim", "M0 -48 Q14 -48 24 -45 L21 -15 L0 -15 |"),
    solid(GOLD, "M0 -48 Q14 -48 24 -45 L23.5 -40 Q14 -43 0 -43 |"),
    line(GOLD, 2, "M-21 -36 Q0 -14 21 -36"),
    solid("#453a4d", "M0 -20 Q14 -20 22 -18 L25 -12 Q12 -10 0 -11 |"),
    bead(GOLD, 0, -36, 5.5),
    dot("coat", 0, -36, 2.6),
)

JESTER_HEAD = (
    *_FACE,
    solid(DARK_RED, "M0 13 L9 11.5 Q7 21 0 21 |"),
    patch(WHITE, "M0 13.6 L7.5 12.4 L6.5 15.2 L0 16 |"),
    solid(GOLD, "M-12 -22 C-16 -44 -2 -64 20 -58 C8 -52 10 -38 12 -22 Z"),
    solid("coat", "M0 -18 C6 -46 46 -52 52 -16 C42 -30 28 -26 22 -8 Z"),
    solid("trim", "M0 -18 C-6 -46 -46 -52 -52 -16 C-42 -30 -28 -26 -22 -8 Z"),
    solid(PAPER, "M0 -22 Q14 -22 24 -14 L22 -7 Q14 -15 0 -14 |"),
    *paired(bead(GOLD, 52, -12, 5)),
    bead("coat", 23, -57, 5),
)
