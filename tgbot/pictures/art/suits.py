"""The suit signs of both packs, each about 100 units high around (0, 0)."""

from tgbot.pictures.art.colours import (
    BROWN,
    DARK_GOLD,
    DARK_RED,
    GOLD,
    GREEN,
    LIGHT_GREEN,
    PAPER,
    RED,
)
from tgbot.pictures.shapes import INK, Drawing, bead, dot, line, paired, patch, solid

FRENCH_SIGNS: dict[str, Drawing] = {
    "S": (patch(INK, "M0 -52 C12 -30 45 -14 45 12 C45 36 14 40 4 20 Q6 42 18 50 L0 50 |"),),
    "H": (patch(RED, "M0 -24 C6 -54 46 -54 47 -18 C48 8 14 26 0 50 |"),),
    "D": (patch(RED, "M0 -52 Q17 -23 40 0 Q17 23 0 52 |"),),
    "C": (
        patch(INK, "M0 -50 C26 -50 30 -20 12 -8 C34 -22 50 -4 48 13 C45 38 12 40 4 16 L0 16 |"),
        patch(INK, "M0 0 L3 10 Q5 42 18 50 L0 50 |"),
    ),
}


def _two_toned(light: str, dark: str, half: str) -> Drawing:
    """Hungarian signs are printed in two inks that meet down the middle."""
    return patch(light, half + "|"), patch(dark, half), line(INK, 2.4, half + "|")


_LEAF = (
    solid(BROWN, "M-3 26 C-4 40 -1 50 10 55 L14 49 C5 45 3 38 3 26 Z"),
    *_two_toned(
        LIGHT_GREEN,
        GREEN,
        "M0 -55 C3 -44 14 -42 18 -31 Q31 -29 31 -15 Q44 -10 40 4 Q49 17 37 26 C32 43 10 43 0 29",
    ),
    line(INK, 1.8, "M0 -40 L0 29"),
    line(LIGHT_GREEN, 2.4, "M3 21 Q18 24 30 16"),
    line(LIGHT_GREEN, 2.4, "M3 6 Q18 4 26 -6"),
    line(LIGHT_GREEN, 2.4, "M3 -11 Q11 -14 15 -22"),
    line(GREEN, 2.4, "M-3 21 Q-18 24 -30 16"),
    line(GREEN, 2.4, "M-3 6 Q-18 4 -26 -6"),
    line(GREEN, 2.4, "M-3 -11 Q-11 -14 -15 -22"),
)

_HEART = (
    *_two_toned("#ee4640", "#bb1f30", "M0 -24 C8 -54 48 -50 48 -15 C48 14 12 26 0 50"),
    line("#ffc9b8", 3.6, "M-37 -14 C-38 -26 -30 -33 -21 -32"),
    dot("#ffc9b8", -33, -2, 2.8),
)

_ACORN = (
    solid(BROWN, "M-4 36 C-4 46 -2 52 7 57 L12 51 C5 48 4 44 4 36 Z"),
    solid(BROWN, "M0 -57 L4 -55 L5 -44 L0 -44 |"),
    *_two_toned("#eda73f", "#b9542a", "M0 -49 C20 -46 29 -24 27 8 L0 8"),
    line("#ffe6ad", 3.2, "M-17 -10 Q-18 -27 -10 -36"),
    *_two_toned(LIGHT_GREEN, GREEN, "M0 6 L33 6 C35 30 18 42 0 42"),
    *paired(
        line(INK, 1.5, "M0 16 Q7 26 14 16 Q22 26 30 15"),
        line(INK, 1.5, "M0 33 Q6 32 7 24 Q14 35 22 23"),
    ),
    *_two_toned(GOLD, DARK_GOLD, "M0 -2 L30 0 C39 1 39 12 30 12 L0 11"),
)

_BELL = (
    bead(GREEN, 0, -44, 11),
    bead(PAPER, 0, -45, 4.5),
    bead(RED, 0, 48, 7),
    *_two_toned(GOLD, "#e9a42c", "M0 -39 C24 -39 42 -21 42 3 C42 27 24 45 0 45"),
    line("#fff3c4", 3.6, "M-28 -14 Q-23 -26 -11 -29"),
    *_two_toned(LIGHT_GREEN, GREEN, "M0 14 L41 10 C38 30 22 45 0 45"),
    line(INK, 3.2, "M0 31 L0 44"),
    dot(INK, 0, 30, 5),
    *_two_toned(RED, DARK_RED, "M0 1 Q24 1 43 -6 Q47 2 43 11 Q24 19 0 19"),
    dot(PAPER, 0, 10, 3.8),
    *paired(dot(PAPER, 17, 9, 3.6), dot(PAPER, 33, 5.5, 3.2)),
)

HUNGARIAN_SIGNS: dict[str, Drawing] = {"L": _LEAF, "H": _HEART, "A": _ACORN, "B": _BELL}
