"""Cards, suit signs and tokens, each as an image of its own."""

from PIL import Image, ImageDraw

from tgbot.pictures import french, hungarian
from tgbot.pictures.art.card_stock import BACK, BLANK
from tgbot.pictures.art.colours import DARK_GOLD, PAPER, RED
from tgbot.pictures.art.french_court import LIVERIES
from tgbot.pictures.art.ornaments import JESTER_CAP
from tgbot.pictures.art.suits import FRENCH_SIGNS, HUNGARIAN_SIGNS
from tgbot.pictures.board import Face, Pack
from tgbot.pictures.canvas import Pen, painting
from tgbot.pictures.lettering import legible
from tgbot.pictures.pending import Pending, paint_pending
from tgbot.pictures.shapes import INK, outlined, placed, slab

NARROWEST_CARD = 120
"""In pixels. A narrower one is drawn as a tile."""
SIGNS = {"french": FRENCH_SIGNS, "hungarian": HUNGARIAN_SIGNS}
_NUMERALS = {"7": "VII", "8": "VIII", "9": "IX", "10": "X"}
_NAMEPLATE = outlined(slab(PAPER, (-68, 101, 68, 147), 10), DARK_GOLD, 1.6)


def card_height(width: int) -> int:
    return width * 3 // 2 if width >= NARROWEST_CARD else width * 11 // 8


def card_image(pack: Pack, face: Face | None, width: int) -> Image.Image:
    """None is the back."""
    height = card_height(width)
    image = Image.new("RGB", (width, height), PAPER)
    box, origin = (0, 0, width, height), (width / 2, height / 2)
    with painting(image, box, origin=origin, scale=width / 200) as pen:
        if face is None:
            pen.paint(placed(BACK, 0, 0, scale=height / width / 1.5))
        elif width < NARROWEST_CARD:
            _paint_tile(pen, pack, face)
        elif pack == "french":
            pen.paint(BLANK)
            french.paint_french(pen, face.rank, face.suit, face.index)
        else:
            pen.paint(BLANK)
            hungarian.paint_hungarian(pen, face.rank, face.suit)
            if face.rank not in _NUMERALS:  # a figure has no index, and its button has one
                pen.paint([_NAMEPLATE])
                pen.write(legible(face.index or face.rank), (0, 124), 44, INK, room=124)
    outline = Image.new("L", (3 * width, 3 * height))
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, *outline.size), width // 4, 255)
    image.putalpha(outline.reduce(3))
    return image


def _paint_tile(pen: Pen, pack: Pack, face: Face) -> None:
    """A big rank over a big suit, where the card's own picture would be too small to read."""
    if face.rank == french.JOKER:
        pen.paint(placed(JESTER_CAP, 0, -40, scale=3.4), LIVERIES[face.suit])
        pen.write("Joker", (0, 80), 64, RED if face.suit == "R" else INK, room=180)
        return
    rank = face.index or (_NUMERALS.get(face.rank) if pack == "hungarian" else None) or face.rank
    pen.write(legible(rank), (0, -66), 124, RED if face.suit in "HD" else INK, room=180)
    pen.paint(placed(SIGNS[pack][face.suit], 0, 62, scale=1.15))


def sign_image(pack: Pack, suit: str, width: int) -> Image.Image:
    image = Image.new("RGBA", (width, width))
    with painting(image, (0, 0, *image.size), origin=(width / 2,) * 2, scale=width / 112) as pen:
        pen.paint(SIGNS[pack][suit])
    return image


def token_image(pack: Pack, pending: Pending, width: int) -> Image.Image:
    image = Image.new("RGBA", (width, width))
    with painting(image, (0, 0, *image.size), origin=(width / 2,) * 2, scale=width / 222) as pen:
        paint_pending(pen, pending, SIGNS[pack])
    return image
