"""Small things that several cards use."""

from tgbot.pictures.art.colours import DARK_RED, GOLD, GREEN, LIGHT_GREEN, RED, SKIN
from tgbot.pictures.shapes import INK, Drawing, bead, dot, line, paired, patch, placed, solid


def ring_of(drawing: Drawing, count: int) -> Drawing:
    """Copies of the drawing turned evenly around (0, 0)."""
    turns = (360 * step / count for step in range(count))
    return tuple(shape for turn in turns for shape in placed(drawing, 0, 0, turn=turn))


FIST = (
    solid(SKIN, "M-7 -6 Q0 -9 7 -6 Q10 0 7 7 Q0 9 -7 6 Q-10 0 -7 -6"),
    line(INK, 0.8, "M-7 -2 L0 -2"),
    line(INK, 0.8, "M-7 2.5 L0 2.5"),
)

ERMINE_SPOT = (patch(INK, "M0 -4 Q0.5 0 2.4 3 L0 2.4 |"),)

SPRIG_LEAF = (
    solid(LIGHT_GREEN, "M0 0 C9 -6 7 -17 0 -26 |"),
    patch(GREEN, "M0 -1 C8 -7 6 -16 0 -24"),
)

ROSE = (
    *ring_of((solid(RED, "M0 0 L7 -8 C9 -17 -9 -17 -7 -8 Z"),), 5),
    dot(DARK_RED, 0, 0, 7),
    bead(GOLD, 0, 0, 4),
)

TULIP = (
    solid(GOLD, "M0 -30 Q11 -18 6 -4 L0 0 |"),
    *paired(solid(RED, "M0 1 C18 1 12 -16 19 -25 C6 -25 0 -14 0 1")),
)

JESTER_CAP = (
    patch("coat", "M0 -15 L5 2 C7 -9 14 -11 17 -4 Q11 -2 11 10 L0 10 |"),
    patch("coat", "M0 12 L11 12 L11 16 L0 16 |"),
    dot("coat", 0, -15, 3),
    *paired(dot("coat", 16.5, -1, 2.8)),
)
