"""The chart of a player's chances through one hand."""

import hashlib
import itertools
from dataclasses import dataclass

from PIL import Image, ImageDraw

from tgbot.pictures.art.colours import FELT, GOLD, MUTED, PAPER, RED, RULE
from tgbot.pictures.canvas import Pen, painting, to_jpeg
from tgbot.pictures.lettering import REGULAR, font, legible, shortened
from tgbot.pictures.shapes import Point, Shape, dot, outlined, slab

# Raise this with any change to the artwork, or chats go on showing the pictures uploaded before.
REVISION = 1

_WIDTH, _HEIGHT = 960, 560
_MARGIN, _BANNER = 28, 84
_LEFT, _TOP, _RIGHT, _BOTTOM = 128, 128, 908, 484
_SHADE, _SPAN = "#dfecdc", "#fdeeb8"
_MOST_TICKS = 6
_MOST_DOTS = 30
_BADGE_WIDTH, _BADGE_HEIGHT = 84, 46


@dataclass(frozen=True, slots=True)
class ChancesChart:
    title: str
    moves_label: str
    moves: int = 0
    points: tuple[tuple[int, float], ...] = ()
    """After so many moves, the chances from 0 to 1."""
    mistakes: tuple[int, ...] = ()
    """The moves to whose points the line falls in red."""
    moments: tuple[int, ...] = ()
    """Those of them that are labelled."""
    span: tuple[int, int] | None = None
    """The first and last move of a stretch to highlight."""

    @property
    def key(self) -> str:
        return f"chances{REVISION}/{hashlib.sha256(repr(self).encode()).hexdigest()[:32]}"

    def x(self, move: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * move / max(self.moves, 1)


def draw_chances(chart: ChancesChart) -> bytes:
    """A JPEG of 960 by 560 pixels."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), PAPER)
    line = [(chart.x(move), _y(chance)) for move, chance in chart.points]
    with painting(image, (_LEFT - 16, _BANNER, _WIDTH, _BOTTOM + 16)) as pen:
        if chart.span:
            left, right = chart.x(chart.span[0] - 1), chart.x(chart.span[1])
            corners = (left, _TOP - 16), (right, _TOP - 16), (right, _BOTTOM), (left, _BOTTOM)
            pen.paint([Shape(corners, fill=_SPAN)])
        elif line:
            pen.paint([Shape((*line, (line[-1][0], _BOTTOM), (line[0][0], _BOTTOM)), fill=_SHADE)])
        for chance in (0, 0.25, 0.5, 0.75, 1):
            rule = (_LEFT, _y(chance)), (_RIGHT, _y(chance))
            pen.paint([Shape(rule, stroke=RULE, width=3 if chance == 0.5 else 1.5)])
        if line:
            _paint_line(pen, chart, line)
    _label(ImageDraw.Draw(image), chart)
    return to_jpeg(image, quality=85)


def _y(chance: float) -> float:
    return _BOTTOM + (_TOP - _BOTTOM) * chance


def _paint_line(pen: Pen, chart: ChancesChart, line: list[Point]) -> None:
    if len(line) > 1:
        pen.paint([Shape(tuple(line), stroke=FELT, width=6 if len(line) < 60 else 4)])
    if len(line) <= _MOST_DOTS:
        pen.paint(dot(FELT, x, y, 7) for x, y in line)
    pen.paint([outlined(dot(GOLD if chart.points[-1][1] == 1 else FELT, *line[-1], 12), FELT, 4)])
    falls = {
        move: (line[at - 1], line[at])
        for at, (move, _) in reversed(list(enumerate(chart.points)))
        if at and move in chart.mistakes
    }
    for fall in falls.values():
        pen.paint([Shape(fall, stroke=RED, width=9), outlined(dot(RED, *fall[1], 10), PAPER, 3)])
    free_from = _LEFT + _BADGE_WIDTH / 2
    moments = [move for move in chart.moments if move in falls]
    for order, move in enumerate(moments):
        (_, top), (x, y) = falls[move]
        room_for_the_rest = (len(moments) - 1 - order) * (_BADGE_WIDTH + 6)
        middle = min(max(x, free_from), _RIGHT - room_for_the_rest)
        free_from = middle + _BADGE_WIDTH + 6
        is_below = y + 2 * _BADGE_HEIGHT < _BOTTOM
        level = y + 52 if is_below else max(top - 44, _BANNER + _BADGE_HEIGHT)
        pen.paint([Shape(((x, y), (middle, level)), stroke=RED, width=2)])
        across, down = _BADGE_WIDTH / 2, _BADGE_HEIGHT / 2
        pen.paint([slab(RED, (middle - across, level - down, middle + across, level + down), 12)])
        pen.write(str(move), (middle, level), 34, PAPER, room=_BADGE_WIDTH - 14)


def _label(draw: ImageDraw.ImageDraw, chart: ChancesChart) -> None:
    draw.rectangle((0, 0, _WIDTH, _BANNER), FELT)
    title = shortened(legible(chart.title), font(42), _WIDTH - 2 * _MARGIN)
    draw.text((_MARGIN, 57), title, PAPER, font(42), anchor="ls")
    small = font(32, REGULAR)
    for chance in (0, 0.5, 1):
        draw.text((_LEFT - 22, _y(chance) + 11), f"{chance:.0%}", MUTED, small, anchor="rs")
    label = shortened(legible(chart.moves_label), small, _LEFT)
    draw.text((_MARGIN, _BOTTOM + 52), label, MUTED, small, anchor="ls")
    steps = (base * 10**power for power in itertools.count() for base in (1, 2, 5))
    step = next(step for step in steps if chart.moves <= _MOST_TICKS * step)
    for move in range(step, chart.moves + 1, step):
        draw.text((chart.x(move), _BOTTOM + 52), str(move), MUTED, small, anchor="ms")
