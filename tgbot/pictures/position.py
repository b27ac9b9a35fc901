"""A position as its player sees it: the rival above, the pile in the middle, the hand below."""

import hashlib
import math
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw, ImageOps

from tgbot.pictures import french, hungarian
from tgbot.pictures.art.card_stock import BACK, BLANK
from tgbot.pictures.art.colours import DARK_FELT, DARK_GOLD, GOLD, PAPER, RED
from tgbot.pictures.art.french_court import LIVERIES
from tgbot.pictures.art.ornaments import JESTER_CAP
from tgbot.pictures.art.suits import FRENCH_SIGNS, HUNGARIAN_SIGNS
from tgbot.pictures.board import Face, Pack
from tgbot.pictures.canvas import Pen, painting, to_jpeg
from tgbot.pictures.lettering import font, legible, shortened
from tgbot.pictures.pending import Pending, paint_pending
from tgbot.pictures.shapes import INK, outlined, placed, slab

# Raise this with any change to the artwork, or chats go on showing the pictures uploaded before.
REVISION = 1

_WIDTH, _MARGIN, _GAP, _LABEL = 840, 24, 10, 46
_CARD = 150
"""The width of a whole card. Where a row of those will not fit, cards are tiles."""
_NARROWEST_CARD, _TILE, _STOCK_TILE = 120, 90, 76
_TOKEN = 116
_SIGNS = {"french": FRENCH_SIGNS, "hungarian": HUNGARIAN_SIGNS}
_NUMERALS = {"7": "VII", "8": "VIII", "9": "IX", "10": "X"}
_NAMEPLATE = outlined(slab(PAPER, (-68, 101, 68, 147), 10), DARK_GOLD, 1.6)


@dataclass(frozen=True, slots=True)
class Spread:
    """Cards side by side under a label."""

    label: str
    cards: tuple[Face | None, ...]
    """None is a card face down."""
    marked: frozenset[int] = frozenset()
    """The places of the cards that get a golden frame."""


@dataclass(frozen=True, slots=True)
class PositionPicture:
    pack: Pack
    hand: Spread
    pile: Spread
    """The top card. A named Joker is followed by the card it stands for."""
    pending: Pending | None = None
    rival: Spread | None = None
    stock: Spread | None = None
    """Top first."""

    @property
    def key(self) -> str:
        return f"position{REVISION}/{hashlib.sha256(repr(self).encode()).hexdigest()[:32]}"


@dataclass(frozen=True, slots=True)
class _Block:
    """A spread, laid out in lines."""

    spread: Spread
    left: int
    room: int
    width: int
    per_line: int

    @property
    def height(self) -> int:
        lines = max(1, math.ceil(len(self.spread.cards) / self.per_line))
        return _LABEL + lines * (_height(self.width) + _GAP)


@lru_cache(maxsize=16)  # everyone is shown the same few positions of a day's puzzle
def draw_position(picture: PositionPicture) -> bytes:
    """A JPEG, 840 pixels wide and as high as the cards need."""
    pile = _Block(picture.pile, _MARGIN, _CARD + _TOKEN, _CARD, 2)
    middle = [pile]
    if picture.stock:
        left = _MARGIN + _CARD + _TOKEN + 2 * _GAP
        middle.append(_tiled(picture.stock, left, _WIDTH - _MARGIN - left, _STOCK_TILE))
    above, below = ([[_hand(s)]] if s and s.cards else [] for s in (picture.rival, picture.hand))
    bands = [*above, middle, *below]
    heights = [max(block.height for block in band) + _GAP for band in bands]
    image = _felt(sum(heights) + _GAP).copy()
    top = _GAP
    for band, height in zip(bands, heights, strict=True):
        for block in band:
            _write_label(image, block, top)
            if block is pile:
                _lay_pile(image, picture, top + _LABEL)
            else:
                _lay(image, picture.pack, block, top + _LABEL)
        top += height
    return to_jpeg(image, quality=78)


def _hand(spread: Spread) -> _Block:
    room, count = _WIDTH - 2 * _MARGIN, len(spread.cards)
    width = min(_CARD, (room + _GAP) // count - _GAP)
    if width < _NARROWEST_CARD:
        return _tiled(spread, _MARGIN, room, _TILE)
    return _Block(spread, _MARGIN, room, width, count)


def _tiled(spread: Spread, left: int, room: int, width: int) -> _Block:
    return _Block(spread, left, room, width, (room + _GAP) // (width + _GAP))


def _height(width: int) -> int:
    return width * 3 // 2 if width >= _NARROWEST_CARD else width * 11 // 8


def _write_label(image: Image.Image, block: _Block, top: int) -> None:
    label = shortened(legible(block.spread.label), font(32), block.room)
    ImageDraw.Draw(image).text((block.left + 2, top + 32), label, PAPER, font(32), anchor="ls")


def _lay(image: Image.Image, pack: Pack, block: _Block, top: int) -> None:
    for place, face in enumerate(block.spread.cards):
        line, column = divmod(place, block.per_line)
        card = _card(pack, face, block.width)
        x, y = block.left + column * (card.width + _GAP), top + line * (card.height + _GAP)
        if place in block.spread.marked:
            frame = (x - 7, y - 7, x + card.width + 6, y + card.height + 6)
            ImageDraw.Draw(image).rounded_rectangle(frame, 16, GOLD)
        image.paste(card, (x, y), card)


def _lay_pile(image: Image.Image, picture: PositionPicture, top: int) -> None:
    *jokers, face = picture.pile.cards
    card = _card(picture.pack, face, _CARD)
    image.paste(card, (_MARGIN, top), card)
    left = _MARGIN + _CARD + _GAP // 2
    for joker in jokers:
        tile = _card(picture.pack, joker, _STOCK_TILE)
        image.paste(tile, (left + _GAP // 2, top + card.height - tile.height), tile)
    if picture.pending:
        box = (left, top, left + _TOKEN, top + _TOKEN)
        origin = (left + _TOKEN / 2, top + _TOKEN / 2)
        with painting(image, box, origin=origin, scale=_TOKEN / 222) as pen:
            paint_pending(pen, picture.pending, _SIGNS[picture.pack])


@lru_cache(maxsize=64)
def _card(pack: Pack, face: Face | None, width: int) -> Image.Image:
    """Shared between calls, so never painted on."""
    height = _height(width)
    image = Image.new("RGB", (width, height), PAPER)
    box, origin = (0, 0, width, height), (width / 2, height / 2)
    with painting(image, box, origin=origin, scale=width / 200) as pen:
        if face is None:
            pen.paint(placed(BACK, 0, 0, scale=height / width / 1.5))
        elif width < _NARROWEST_CARD:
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
    pen.paint(placed(_SIGNS[pack][face.suit], 0, 62, scale=1.15))


@lru_cache(maxsize=4)
def _felt(height: int) -> Image.Image:
    """Shared between calls: paint on a copy."""
    light = Image.radial_gradient("L").resize((_WIDTH, height))
    return ImageOps.colorize(light, "#2b8a61", DARK_FELT)
