"""A blank card and the back of a card, 200 by 300 units around (0, 0)."""

from tgbot.pictures.art.colours import DARK_BLUE, GOLD, PAPER
from tgbot.pictures.art.ornaments import SPRIG_LEAF, TULIP, ring_of
from tgbot.pictures.shapes import bead, outlined, patch, placed, slab

BLANK = (outlined(slab(PAPER, (-100, -150, 100, 150), 16), "#b9b2a0", 0.8),)

BACK = (
    *BLANK,
    slab(DARK_BLUE, (-92, -142, 92, 142), 10),
    outlined(slab(DARK_BLUE, (-86, -136, 86, 136), 7), GOLD, 1.2),
    patch("#2d4884", "M0 -128 L80 0 L0 128 |"),
    *ring_of((*placed(TULIP, 0, -16, scale=1.1), *placed(SPRIG_LEAF, 17, -17, turn=45)), 4),
    bead(GOLD, 0, 0, 11),
)
