"""The podium of a season."""

from dataclasses import dataclass
from random import Random

from PIL import Image, ImageDraw

from tgbot.pictures.art.colours import DARK_FELT, FELT, GOLD, PAPER, STEEL
from tgbot.pictures.art.suits import HUNGARIAN_SIGNS
from tgbot.pictures.art.tokens import TROPHY
from tgbot.pictures.canvas import Pen, painting, to_jpeg
from tgbot.pictures.lettering import (
    REGULAR,
    font,
    legible,
    legible_names,
    shortened,
    shortened_name,
)
from tgbot.pictures.shapes import INK, placed, slab

BRONZE = "#d9955b"

_WIDTH, _HEIGHT = 1080, 720
_HEADING, _FLOOR, _MARGIN = 96, 690, 32
_STEP_WIDTH = 324
_MIDDLES = (540, 204, 876)
_STEPS = {1: (GOLD, 320), 2: (STEEL, 250), 3: (BRONZE, 190)}
"""By rank, the colour and the height."""
_CONFETTI = (60, 170, 280, 380, 700, 800, 910, 1020)


@dataclass(frozen=True, slots=True)
class Step:
    rank: int
    name: str
    points: str


@dataclass(frozen=True, slots=True)
class Podium:
    title: str
    month: str
    steps: tuple[Step, ...]
    """Best first, and three at most. Equals stand equally high."""


def draw_podium(podium: Podium) -> bytes:
    """A JPEG of 1080 by 720 pixels."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), FELT)
    standing = list(zip(podium.steps, _MIDDLES, strict=False))
    with painting(image, (0, _HEADING, _WIDTH, _HEIGHT)) as pen:
        _scatter_signs(pen)
        for step, x in standing:
            _paint_step(pen, step, x)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, _FLOOR, _WIDTH, _HEIGHT), DARK_FELT)
    draw.rectangle((0, 0, _WIDTH, _HEADING), DARK_FELT)
    month, face = legible(podium.month), font(44)
    draw.text((_WIDTH - _MARGIN, 64), month, GOLD, face, anchor="rs")
    room = _WIDTH - 3 * _MARGIN - face.getlength(month)
    draw.text((_MARGIN, 64), shortened(legible(podium.title), face, room), PAPER, face, anchor="ls")
    names = legible_names([step.name for step in podium.steps])
    for (step, x), name in zip(standing, names, strict=False):
        top = _FLOOR - _STEPS[step.rank][1]
        face = font(52 if font(52).getlength(name) <= _STEP_WIDTH else 38)
        draw.text((x, top - 24), shortened_name(name, face, _STEP_WIDTH), PAPER, face, anchor="ms")
        draw.text((x, top + 160), legible(step.points), INK, font(38, REGULAR), anchor="ms")
    return to_jpeg(image, quality=88)


def _paint_step(pen: Pen, step: Step, x: float) -> None:
    colour, height = _STEPS[step.rank]
    top = _FLOOR - height
    pen.paint([slab(colour, (x - _STEP_WIDTH / 2, top, x + _STEP_WIDTH / 2, _HEIGHT), 18)])
    pen.write(str(step.rank), (x, top + 66), 104, INK, room=_STEP_WIDTH)
    if step.rank == 1:
        pen.paint(placed(TROPHY, x, top - 160, scale=2.5))


def _scatter_signs(pen: Pen) -> None:
    rng, signs = Random(0), list(HUNGARIAN_SIGNS.values())
    for index, x in enumerate(_CONFETTI):
        y, turn = _HEADING + 48 + 64 * (index % 2), rng.uniform(-35, 35)
        pen.paint(placed(signs[index % len(signs)], x, y, scale=0.45, turn=turn))
