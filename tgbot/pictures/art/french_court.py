"""The French court as busts, cut off 74 units below the face, and the Joker at full length."""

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
from tgbot.pictures.art.heads import JESTER_HEAD, KING_HEAD, PAGE_HEAD, QUEEN_HEAD
from tgbot.pictures.art.ornaments import ERMINE_SPOT, FIST, ROSE, SPRIG_LEAF
from tgbot.pictures.shapes import (
    INK,
    Drawing,
    bead,
    dot,
    line,
    mirrored,
    paired,
    patch,
    placed,
    solid,
)

LIVERIES = {
    "S": {"coat": DARK_BLUE, "trim": RED, "hair": "#6d6780"},
    "H": {"coat": RED, "trim": BLUE, "hair": "#f0cf82"},
    "D": {"coat": "#e5682b", "trim": DARK_RED, "hair": "#a9552b"},
    "C": {"coat": "#24705a", "trim": DARK_BLUE, "hair": "#6b4632"},
    "R": {"coat": RED, "trim": "#f08c2e"},
    "B": {"coat": "#3d3650", "trim": "#8e9bb8"},
}

_KING = (
    solid("coat", "M0 20 L22 22 C52 26 64 44 66 74 L0 74 |"),
    solid("trim", "M0 30 L18 30 L18 74 L0 74 |"),
    *paired(
        solid(GOLD, "M18 44 L26 44 L26 74 L18 74 Z"),
        solid(PAPER, "M8 24 L22 20 Q46 23 56 38 C48 54 24 58 8 42 Z"),
        *placed(ERMINE_SPOT, 27, 43),
        *placed(ERMINE_SPOT, 43, 37),
        *placed(ERMINE_SPOT, 32, 30),
        dot(GOLD, 37, 62, 2.2),
        dot(GOLD, 53, 57, 2.2),
    ),
    line(GOLD, 2.4, "M-15 50 Q0 62 15 50"),
    bead(GOLD, 0, 58, 5.5),
    *KING_HEAD,
    solid(STEEL, "M54 -46 L60 -34 L59 36 L49 36 L48 -34 Z"),
    line("#8d98a8", 1.1, "M54 -32 L54 34"),
    *placed((solid(GOLD, "M0 -2 Q9 -2 15 -6 Q18 2 11 4 L0 5 |"), bead(GOLD, 0, 22, 4)), 54, 37),
    *placed(FIST, 54, 49),
)

_QUEEN = (
    solid(PAPER, "M0 30 L20 4 Q32 -2 37 6 Q47 6 46 16 Q54 22 47 30 L36 44 L0 44 |"),
    solid("coat", "M0 30 L24 30 C50 28 60 44 57 54 Q64 62 66 74 L0 74 |"),
    solid("trim", "M0 34 L28 34 Q26 56 17 74 L0 74 |"),
    *paired(
        line(GOLD, 3, "M29 35 Q27 56 18 72"),
        line(GOLD, 1.5, "M38 39 Q44 46 41 56"),
        line(GOLD, 1.5, "M47 40 Q53 46 50 55"),
        line(GOLD, 3, "M30 60 Q44 62 56 55"),
        line(GOLD, 1.3, "M-8 55 L7 62 L-6 69"),
    ),
    solid(GOLD, "M0 34 L22 33 Q17 55 0 55 |"),
    *QUEEN_HEAD,
    line(GREEN, 2.4, "M50 60 C52 30 58 10 56 -12"),
    *placed(SPRIG_LEAF, 55, 20, scale=0.8, turn=42),
    *placed(SPRIG_LEAF, 56, 6, scale=0.6, turn=-40),
    *placed(ROSE, 56, -20),
    *placed(FIST, 51, 48, scale=0.9),
)

_JACK = (
    solid("trim", "M0 22 L20 24 C52 26 64 44 66 74 L0 74 |"),
    *paired(
        line(GOLD, 3, "M40 34 Q50 50 49 72"),
        line(GOLD, 3, "M52 42 Q59 56 58 72"),
    ),
    solid("coat", "M0 22 L20 23 L38 27 Q30 50 34 74 L0 74 |"),
    patch(GOLD, "M0 48 L32 36 L31 45 L0 57 |"),
    patch(PAPER, "M0 60 L31 48 L31 52 L0 64 |"),
    solid(PAPER, "M0 20 L17 18 Q31 22 26 29 Q25 37 16 35 Q12 43 5 38 Q3 41 0 41 |"),
    *paired(line(INK, 0.9, "M5 37 L3 27"), line(INK, 0.9, "M16 35 L10 24")),
    *PAGE_HEAD,
    solid(BROWN, "M52 -26 L56 -26 L56 70 L52 70 Z"),
    solid(STEEL, "M56 -20 Q63 -20 67 -28 C75 -18 75 -6 67 3 Q63 -7 56 -7 Z"),
    solid(STEEL, "M54 -48 Q62 -32 56 -24 L52 -24 Q46 -32 54 -48"),
    solid(GOLD, "M50 -24 L58 -24 L58 -4 L50 -4 Z"),
    *placed(FIST, 54, 46),
)

BUSTS: dict[str, Drawing] = {"J": _JACK, "Q": _QUEEN, "K": _KING}


def _jester_side(cloth: str, hose: str) -> Drawing:
    return (
        solid(hose, "M2 92 L24 90 C30 104 44 112 42 122 L26 156 L16 154 L24 124 Q8 114 2 92"),
        solid(cloth, "M15 150 L28 152 Q40 162 50 148 C52 170 28 170 13 166 Z"),
        bead(GOLD, 50, 145, 3.6),
        solid(hose, "M20 30 L44 46 L58 26 L68 32 Q58 64 44 63 L20 54 Z"),
        bead(SKIN, 66, 23, 7),
        solid(GOLD, "M56 24 L70 31 L67 37 L53 30 Z"),
        solid(cloth, "M0 24 L24 28 Q27 54 22 78 L36 102 L20 96 L12 110 L0 98 Z"),
        bead(GOLD, 37, 104, 3.6),
        bead(GOLD, 12, 112, 3.6),
        patch(hose, "M11 52 L17 62 L11 72 L5 62 Z"),
    )


JESTER = (
    *_jester_side("coat", "trim"),
    *mirrored(*_jester_side("trim", "coat")),
    solid(GOLD, "M0 77 L22 75 L24 83 L0 85 |"),
    solid(PAPER, "M0 18 L18 18 L36 32 L21 33 L20 47 L8 38 L0 52 |"),
    *paired(bead(GOLD, 20, 48, 3)),
    *JESTER_HEAD,
)
