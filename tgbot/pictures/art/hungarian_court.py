"""The Hungarian court at full length, from the face at (0, 0) to the ground at y = 190."""

from tgbot.pictures.art.colours import (
    BLUE,
    BROWN,
    DARK_BLUE,
    DARK_RED,
    GOLD,
    GREEN,
    PAPER,
    RED,
    SKIN,
    STEEL,
)
from tgbot.pictures.art.heads import HERDSMAN_HEAD, HUSSAR_HEAD, KING_HEAD
from tgbot.pictures.art.ornaments import ERMINE_SPOT, FIST, TULIP
from tgbot.pictures.shapes import INK, Drawing, bead, dot, line, paired, placed, solid

LIVERIES = {
    "L": {"coat": GREEN, "trim": RED, "hair": "#7a4a2c"},
    "H": {"coat": RED, "trim": DARK_BLUE, "hair": "#e3b765"},
    "A": {"coat": "#b9602c", "trim": GREEN, "hair": "#d9d6da"},
    "B": {"coat": BLUE, "trim": DARK_RED, "hair": "#a9552b"},
}

_BOOTS = paired(
    solid("#453a4d", "M5 150 L14 146 L23 150 L20 176 Q34 180 35 189 L7 189 Q9 170 5 150"),
    line(GOLD, 1.8, "M7 153 L14 150 L21 153"),
    dot(GOLD, 14, 156, 2.2),
)

# The Alsó is a herdsman of the plain, in wide linen and an embroidered waistcoat.
_HERDSMAN = (
    *_BOOTS,
    *paired(
        solid(PAPER, "M0 90 L23 90 Q33 120 36 152 Q18 160 1 153 Z"),
        line("trim", 2.6, "M3 147 Q18 153 34 146"),
        line("#c9bfae", 1.1, "M24 112 L27 142"),
    ),
    solid("trim", "M0 92 L17 92 L19 130 Q10 134 0 134 |"),
    line(GOLD, 1.8, "M-16 126 Q0 131 16 126"),
    *placed(TULIP, 0, 121, scale=0.55),
    solid(PAPER, "M-22 28 C-38 32 -50 54 -50 68 Q-42 84 -24 92 L-20 76 L-30 64 L-20 52 Z"),
    solid(PAPER, "M22 28 C34 30 42 44 50 52 L46 84 Q30 76 20 58 Z"),
    line("trim", 2.4, "M46.5 51 L42.5 80"),
    solid(PAPER, "M0 22 L22 27 L23 92 L0 92 |"),
    *paired(
        solid("coat", "M11 24 L26 28 Q22 56 26 88 L8 92 Q4 56 11 24"),
        *placed(TULIP, 16.5, 80, scale=0.36),
        dot(GOLD, 12, 44, 1.9),
        dot(GOLD, 11.5, 52, 1.9),
        dot(GOLD, 11.5, 60, 1.9),
        solid("trim", "M0 29 L9 44 L3 46 Z"),
    ),
    solid(BROWN, "M0 89 L24 87 L25 96 L0 98 |"),
    bead(GOLD, 0, 93.5, 4.4),
    bead("trim", 0, 29, 4),
    bead(SKIN, -23, 85, 6.5),
    solid(BROWN, "M52 6 L56 6 L56 189 L52 189 Z"),
    solid(STEEL, "M45 3 L57 2 L68 -2 Q71 7 67 16 L57 10 L45 10 Z"),
    *placed(FIST, 53, 62),
    *HERDSMAN_HEAD,
)

# The Felső is a hussar, with a braided jacket and a raised sabre.
_HUSSAR = (
    solid("trim", "M-18 22 C-44 26 -52 62 -50 108 Q-34 116 -16 108 Z"),
    line(PAPER, 4, "M-47 105 Q-34 112 -20 106"),
    *paired(
        solid("trim", "M0 92 L24 92 Q28 120 22 152 L6 152 Q3 128 0 114 Z"),
        line(GOLD, 1.5, "M14 100 L14 112 C4 120 14 126 14 132 C14 126 24 120 14 112"),
    ),
    *_BOOTS,
    solid("coat", "M-22 28 C-34 30 -44 52 -46 64 Q-40 78 -26 88 L-20 78 L-31 63 L-20 50 Z"),
    solid("coat", "M22 28 C32 30 36 46 39 58 L50 52 L56 64 Q44 76 33 74 L20 52 Z"),
    solid("coat", "M0 22 L25 27 Q26 60 22 84 L27 101 Q12 104 0 100 |"),
    *(
        shape
        for y, reach in ((40, 18), (49, 17), (58, 16), (67, 14), (76, 13))
        for shape in (
            line(GOLD, 2.2, f"M{-reach} {y} Q0 {y + 3} {reach} {y}"),
            *paired(dot(GOLD, reach, y, 2.6)),
            dot(PAPER, 0, y + 1.5, 2.2),
        )
    ),
    solid(GOLD, "M0 85 L22 83 L24 91 L0 93 |"),
    solid(GOLD, "M0 22 L13 20 L14 29 L0 33 |"),
    bead(SKIN, -23, 84, 6.5),
    solid(STEEL, "M52 46 C50 14 52 -14 65 -38 C66 -14 59 14 59 46 Z"),
    solid(GOLD, "M45 44 L66 44 L66 49 L45 49 Z"),
    bead(GOLD, 55, 67, 3.4),
    *placed(FIST, 55, 57),
    *HUSSAR_HEAD,
)

_KING = (
    solid("coat", "M0 22 L24 24 C52 36 54 120 68 182 Q34 190 0 186 |"),
    *paired(solid(GOLD, "M3 176 L18 176 Q30 182 29 191 L3 191 Z")),
    solid("trim", "M0 30 L20 30 L27 178 Q14 182 0 182 |"),
    solid(GOLD, "M0 170 Q14 170 26 166 L27 178 Q14 182 0 182 |"),
    solid(GOLD, "M0 92 L23 90 L23 99 L0 101 |"),
    bead(RED, 0, 96, 5.5),
    line(GOLD, 1.8, "M0 132 L0 160"),
    *paired(line(GOLD, 1.8, "M0 158 Q2 144 12 142")),
    *placed(TULIP, 0, 134, scale=0.65),
    *paired(
        solid(PAPER, "M16 44 L28 44 Q30 120 40 186 L24 187 Q18 120 16 44"),
        *(shape for y in (112, 134, 156, 176) for shape in placed(ERMINE_SPOT, 15 + y / 11, y)),
        solid(PAPER, "M4 24 L22 20 Q40 26 46 50 C34 62 14 62 4 46 Z"),
        *placed(ERMINE_SPOT, 20, 48),
        *placed(ERMINE_SPOT, 35, 46),
        *placed(ERMINE_SPOT, 29, 34),
        line(INK, 1.2, "M34 100 Q46 102 52 92"),
    ),
    line(GOLD, 2.4, "M-14 60 Q0 74 14 60"),
    bead(GOLD, 0, 70, 5),
    *KING_HEAD,
    *placed(
        (
            solid(GOLD, "M0 -54 L2.4 -54 L2.4 22 L0 24 |"),
            solid(GOLD, "M0 -76 Q8 -66 3 -58 Q12 -66 12 -56 L4 -50 L0 -50 |"),
            bead(RED, 0, -50, 4),
            *FIST,
        ),
        44,
        86,
        turn=14,
    ),
    solid(
        GOLD,
        "M-45 66 L-45 61 L-49 61 L-49 57 L-45 57 L-45 53 L-41 53 L-41 57 L-37 57 "
        "L-37 61 L-41 61 L-41 66 Z",
    ),
    bead(GOLD, -43, 76, 11),
    line(RED, 2.4, "M-52 75 Q-43 79 -34 75"),
    *placed(FIST, -42, 90, scale=0.9, turn=90),
)

FIGURES: dict[str, Drawing] = {"U": _HERDSMAN, "O": _HUSSAR, "K": _KING}
