"""A position as its player sees it: the rival above, the pile in the middle, the hand below."""

import hashlib
import math
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw, ImageOps

from tgbot.pictures.art.colours import DARK_FELT, GOLD, PAPER
from tgbot.pictures.board import Face, Pack
from tgbot.pictures.canvas import painting, to_jpeg
from tgbot.pictures.lettering import font, legible, shortened
from tgbot.pictures.pending import Pending, paint_pending
from tgbot.pictures.pieces import NARROWEST_CARD, SIGNS, card_height, card_image

# Raise this with any change to the artwork, or chats go on showing the pictures uploaded before.
REVISION = 1

_WIDTH, _MARGIN, _GAP, _LABEL = 840, 24, 10, 46
_CARD = 150
"""The width of a whole card. Where a row of those will not fit, cards are tiles."""
_TILE, _STOCK_TILE = 90, 76
_TOKEN = 116
# The images are shared between calls, so never painted on.
_card = lru_cache(maxsize=64)(card_image)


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
        return _LABEL + lines * (card_height(self.width) + _GAP)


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
    if width < NARROWEST_CARD:
        return _tiled(spread, _MARGIN, room, _TILE)
    return _Block(spread, _MARGIN, room, width, count)


def _tiled(spread: Spread, left: int, room: int, width: int) -> _Block:
    return _Block(spread, left, room, width, (room + _GAP) // (width + _GAP))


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
            paint_pending(pen, picture.pending, SIGNS[picture.pack])


@lru_cache(maxsize=4)
def _felt(height: int) -> Image.Image:
    """Shared between calls: paint on a copy."""
    light = Image.radial_gradient("L").resize((_WIDTH, height))
    return ImageOps.colorize(light, "#2b8a61", DARK_FELT)
