"""The picture above the board: the top card on a table, and what is pending beside it."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from tgbot.pictures import french, hungarian
from tgbot.pictures.art.card_stock import BACK, BLANK
from tgbot.pictures.art.colours import DARK_FELT
from tgbot.pictures.art.suits import FRENCH_SIGNS, HUNGARIAN_SIGNS
from tgbot.pictures.art.tokens import EQUALS
from tgbot.pictures.canvas import painting, to_jpeg
from tgbot.pictures.pending import BarredSuit, Pending, SuitRequest, paint_pending, pending_key
from tgbot.pictures.shapes import Drawing, placed

Pack = Literal["french", "hungarian"]

# Raise this with any change to the artwork, or chats go on showing the pictures uploaded before.
REVISION = 2
FACE_DOWN_KEY = f"board{REVISION}/face-down"

# Wide, and so low on a phone, which must also hold the board and a hand.
_WIDTH, _HEIGHT = 1280, 480
_MIDDLE = _HEIGHT // 2
_STOCK_X, _JOKER_X, _EQUALS_X, _PILE_X, _TOKEN_X = 262, 290, 447, 630, 1003
_CARD_SCALE, _JOKER_SCALE, _TOKEN_SCALE = 1.44, 1.2, 1.36

_SIGNS = {"french": FRENCH_SIGNS, "hungarian": HUNGARIAN_SIGNS}
_RANKS = {"french": french.RANKS, "hungarian": hungarian.RANKS}


@dataclass(frozen=True, slots=True)
class Face:
    """A card in the notation of the rules: `Face("10", "H")`; the red Joker is `Face("X", "R")`."""

    rank: str
    suit: str
    index: str | None = None
    """The letter in the corners of a French card, where a language has one of its own."""

    def __str__(self) -> str:
        return self.rank + self.suit + (f"({self.index})" if self.index else "")


@dataclass(frozen=True, slots=True)
class BoardPicture:
    pack: Pack
    top: Face
    pending: Pending | None = None
    stands_for: Face | None = None

    def __post_init__(self) -> None:
        if self.pack not in _SIGNS:
            raise ValueError(f"There is no pack called {self.pack!r}")
        is_joker = (
            self.pack == "french"
            and self.top.rank == french.JOKER
            and self.top.suit in french.JOKER_COLOURS
        )
        if self.stands_for and not is_joker:
            raise ValueError(f"Only a Joker can stand for another card, not {self.top}")
        signs = _SIGNS[self.pack]
        card = self.stands_for if is_joker else self.top
        if card and (card.rank not in _RANKS[self.pack] or card.suit not in signs):
            raise ValueError(f"The {self.pack} pack has no card {card}")
        if isinstance(self.pending, SuitRequest | BarredSuit) and self.pending.suit not in signs:
            raise ValueError(f"The {self.pack} pack has no suit {self.pending.suit}")

    @property
    def key(self) -> str:
        """Names this picture for good, so that its upload can be stored and used again."""
        card = f"{self.top}={self.stands_for}" if self.stands_for else str(self.top)
        pending = pending_key(self.pending) if self.pending else "none"
        return f"board{REVISION}/{self.pack}/{card}/{pending}"


def draw_board(picture: BoardPicture) -> bytes:
    """A JPEG of 1280 by 480 pixels."""
    image = _table(with_stock=picture.stands_for is None).copy()
    _lay_card(image, picture.pack, picture.stands_for or picture.top, _PILE_X, _CARD_SCALE)
    if picture.stands_for:
        _lay_card(image, picture.pack, picture.top, _JOKER_X, _JOKER_SCALE)
        with painting(
            image, _box(_EQUALS_X, 40, 40), origin=(_EQUALS_X, _MIDDLE), scale=1.3
        ) as pen:
            pen.paint(EQUALS)
    if picture.pending:
        box, origin = _box(_TOKEN_X, 148, 148), (_TOKEN_X, _MIDDLE)
        with painting(image, box, origin=origin, scale=_TOKEN_SCALE) as pen:
            paint_pending(pen, picture.pending, _SIGNS[picture.pack])
    return to_jpeg(image, quality=72)


def draw_face_down() -> bytes:
    """For a board that is not kept up to date."""
    image = _table(with_stock=True).copy()
    _drop(image, placed(BACK, _PILE_X, _MIDDLE, scale=_CARD_SCALE))
    return to_jpeg(image, quality=72)


def _box(x: int, half_width: float, half_height: float) -> tuple[int, int, int, int]:
    across, down = round(half_width), round(half_height)
    return x - across, _MIDDLE - down, x + across, _MIDDLE + down


def _lay_card(image: Image.Image, pack: Pack, face: Face, x: int, scale: float) -> None:
    box = _box(x, 101 * scale, 151 * scale)
    with painting(image, box, origin=(x, _MIDDLE), scale=scale) as pen:
        pen.paint(BLANK)
        if pack == "french":
            french.paint_french(pen, face.rank, face.suit, face.index)
        else:
            hungarian.paint_hungarian(pen, face.rank, face.suit)


@cache
def _table(*, with_stock: bool) -> Image.Image:
    """The felt, with the cards under the top one. Shared between calls: paint on a copy."""
    light = Image.radial_gradient("L").resize((_WIDTH, _HEIGHT), box=(0, 50, 256, 206))
    image = ImageOps.colorize(light, "#2b8a61", DARK_FELT)
    cards = [placed(BLANK, _PILE_X, _MIDDLE, scale=1.4, turn=turn) for turn in (-7, 5)]
    if with_stock:
        cards += [
            placed(card, _STOCK_X + 4 * step, _MIDDLE - 4 * step, scale=1.02, turn=-7)
            for step, card in enumerate((BLANK, BLANK, BACK))
        ]
    else:
        _cast_shadow(image, placed(BLANK, _JOKER_X, _MIDDLE, scale=_JOKER_SCALE))
    for card in cards:
        _drop(image, card)
    _cast_shadow(image, placed(BLANK, _PILE_X, _MIDDLE, scale=_CARD_SCALE))
    return image


def _drop(image: Image.Image, card: Drawing) -> None:
    _cast_shadow(image, card)
    across = [x for x, _ in card[0].points]
    with painting(image, (int(min(across)) - 2, 0, int(max(across)) + 3, _HEIGHT)) as pen:
        pen.paint(card)


def _cast_shadow(image: Image.Image, card: Drawing) -> None:
    shadow = Image.new("L", image.size)
    ImageDraw.Draw(shadow).polygon([(x + 1, y + 4) for x, y in card[0].points], 90)
    image.paste("#04170f", mask=shadow.filter(ImageFilter.BoxBlur(5)))
