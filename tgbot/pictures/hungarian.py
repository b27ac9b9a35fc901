"""The faces of the Hungarian pack, on a card of 200 by 300 units around (0, 0)."""

from tgbot.pictures.art.colours import DARK_GOLD, GREEN, PAPER, PARCHMENT, RED
from tgbot.pictures.art.hungarian_court import FIGURES, LIVERIES
from tgbot.pictures.art.ornaments import SPRIG_LEAF, TULIP
from tgbot.pictures.art.seasons import SEASONS
from tgbot.pictures.art.suits import HUNGARIAN_SIGNS
from tgbot.pictures.canvas import Pen
from tgbot.pictures.shapes import INK, Drawing, dot, line, outlined, paired, patch, placed, slab

RANKS = ("7", "8", "9", "10", "U", "O", "K", "A")

_NUMERALS = {"7": "VII", "8": "VIII", "9": "IX", "10": "X"}
_PANEL = outlined(slab(PARCHMENT, (-91, -141, 91, 141), 9), DARK_GOLD, 1.2)
_MEADOW = (
    patch("#cfe0a0", "M-90 96 Q-40 78 10 96 Q50 84 90 90 L90 132 Q90 140 82 140 L0 140 L-90 120"),
    patch("#a9cc72", "M0 112 Q50 112 90 120 L90 132 Q90 140 82 140 L0 140 |"),
)
_CLOUD = (patch(PAPER, "M-26 8 C-36 6 -32 -8 -20 -6 C-18 -22 6 -22 9 -8 C24 -14 34 6 22 8"),)
_CARTOUCHE = outlined(
    patch(PAPER, "M0 -134 L48 -134 Q49 -122 60 -111 Q49 -100 48 -88 L0 -88 |"), DARK_GOLD, 1.6
)


def paint_hungarian(pen: Pen, rank: str, suit: str) -> None:
    sign = HUNGARIAN_SIGNS[suit]
    pen.paint([_PANEL])
    if rank in _NUMERALS:
        pen.paint([*_tree(sign, int(rank)), _CARTOUCHE, *paired(dot(RED, 72, -111, 4))])
        pen.write(_NUMERALS[rank], (0, -111), 46, INK, room=88)
    elif rank == "A":
        pen.paint([*SEASONS[suit], *_pair_of(sign, 46, -96, 0.72)])
    elif rank == "K":
        pen.paint([*_MEADOW, *placed(FIGURES[rank], 0, -62)], LIVERIES[suit])
        pen.paint(_pair_of(sign, 61, -106, 0.54))
    else:
        # As on every Hungarian pack, the sign is high on the Felső and low on the Alsó.
        sign_y, cloud_y = (-98, -26) if rank == "O" else (94, -100)
        pen.paint([*_MEADOW, *placed(_CLOUD, -52, cloud_y)])
        pen.paint(placed(FIGURES[rank], 18, -62), LIVERIES[suit])
        pen.paint(placed(sign, -53, sign_y, scale=0.68))


def _pair_of(sign: Drawing, x: float, y: float, scale: float) -> Drawing:
    return *placed(sign, -x, y, scale=scale), *placed(sign, x, y, scale=scale)


def _tree(sign: Drawing, count: int) -> Drawing:
    """Signs in pairs on the branches of a stem, whose crown is the odd sign or else a tulip."""
    rows = count // 2
    scale = {3: 0.52, 4: 0.46, 5: 0.39}[rows]
    first = {7: -24, 8: -57, 9: -57, 10: -63}[count]
    last = 134 - 55 * scale
    shapes = [line(GREEN, 2.6, "M0 134 L0 -50")]
    for row in range(rows):
        y = first + (last - first) * row / (rows - 1)
        shapes += paired(line(GREEN, 1.8, f"M0 {y + 22} Q14 {y + 2} 50 {y + 6}"))
        if row:
            shapes += paired(*placed(SPRIG_LEAF, 0, y + 4, scale=0.75, turn=38))
        shapes += _pair_of(sign, 55, y, scale)
    crown = placed(sign, 0, -54, scale=scale) if count % 2 else placed(TULIP, 0, -48, scale=0.9)
    return *shapes, *crown
