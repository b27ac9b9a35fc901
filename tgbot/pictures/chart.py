"""The chart of a player's rating, game by game."""

import itertools
import math
from dataclasses import dataclass

from PIL import Image, ImageDraw

from tgbot.pictures.art.colours import DARK_GOLD, FELT, GOLD, MUTED, PAPER, RULE
from tgbot.pictures.canvas import painting, to_jpeg
from tgbot.pictures.lettering import REGULAR, font, legible, shortened
from tgbot.pictures.shapes import INK, Point, Shape, dot, outlined, patch, slab

_STARTING_RATING = 1500

_WIDTH, _HEIGHT = 1080, 640
_MARGIN = 32
_LEFT, _TOP, _RIGHT, _BOTTOM = 136, 120, 900, 560
_HEADROOM, _FOOTROOM = 72, 24
_SMALLEST_SPAN = 60
_MOST_POINTS = 240
_MOST_DOTS = 30
_SHADE = "#dfecdc"


@dataclass(frozen=True, slots=True)
class RatingChart:
    """`ratings` holds the rating after each game, oldest first."""

    title: str
    ratings: tuple[float, ...]
    first_date: str
    last_date: str

    def __post_init__(self) -> None:
        if not self.ratings or not all(map(math.isfinite, self.ratings)):
            raise ValueError("A chart needs at least one rating, and only finite ones")


@dataclass(frozen=True, slots=True)
class _Axis:
    low: float
    high: float

    @classmethod
    def around(cls, ratings: tuple[float, ...]) -> "_Axis":
        low, high = min(*ratings, _STARTING_RATING), max(*ratings, _STARTING_RATING)
        padding = max(0, _SMALLEST_SPAN - (high - low)) / 2
        return cls(low - padding, high + padding)

    def y(self, rating: float) -> float:
        top, bottom = _TOP + _HEADROOM, _BOTTOM - _FOOTROOM
        return bottom + (top - bottom) * (rating - self.low) / (self.high - self.low)

    def ticks(self) -> list[int]:
        """A few round ratings, the starting one always among them."""
        steps = (base * 10**power for power in itertools.count(1) for base in (1, 2, 5))
        step = next(step for step in steps if self.high - self.low <= 5 * step)
        first = math.ceil((self.low - _STARTING_RATING) / step)
        ratings = (_STARTING_RATING + step * count for count in range(first, first + 7))
        return [rating for rating in ratings if self.y(rating) >= _TOP]


def draw_chart(chart: RatingChart) -> bytes:
    """A JPEG of 1080 by 640 pixels."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), PAPER)
    axis = _Axis.around(chart.ratings)
    points = _points(chart.ratings, axis)
    peak = max(chart.ratings)
    with painting(image, (_LEFT - 16, _TOP, _WIDTH - 16, _BOTTOM + 8)) as pen:
        pen.paint([Shape((*points, (_RIGHT, _BOTTOM), (points[0][0], _BOTTOM)), fill=_SHADE)])
        pen.paint(_grid(axis))
        pen.paint([Shape(points, stroke=FELT, width=6 if len(points) < 100 else 4)])
        if 1 < len(chart.ratings) <= _MOST_DOTS:
            pen.paint(dot(FELT, x, y, 7) for x, y in points)

        x, y = points[-1]
        pen.paint([slab(FELT, (x + 26, y - 29, x + 156, y + 29), 14)])
        pen.paint([patch(FELT, f"M{x + 14} {y} L{x + 28} {y - 12} L{x + 28} {y + 12}")])
        pen.paint([outlined(dot(FELT, x, y, 11), PAPER, 4)])
        pen.write(str(round(chart.ratings[-1])), (x + 91, y), 42, PAPER, room=112)

        x, y = min(reversed(points), key=lambda point: point[1])
        pen.paint([outlined(dot(GOLD, x, y, 10), DARK_GOLD, 4)])
        x = min(max(x, _LEFT + 60), _RIGHT - 56)
        pen.paint([slab(GOLD, (x - 72, y - 66, x + 72, y - 20), 12)])
        pen.paint([patch(INK, f"M{x - 50} {y - 53} L{x - 40} {y - 34} L{x - 60} {y - 34}")])
        pen.write(str(round(peak)), (x + 14, y - 43), 34, INK, room=92)
    _label(ImageDraw.Draw(image), chart, axis)
    return to_jpeg(image, quality=88)


def _points(ratings: tuple[float, ...], axis: _Axis) -> tuple[Point, ...]:
    """The line. A long history keeps its ends and the highest and lowest game of each stretch."""
    last = len(ratings) - 1
    if not last:
        return (_LEFT, axis.y(ratings[0])), (_RIGHT, axis.y(ratings[0]))
    stride = math.ceil(2 * len(ratings) / _MOST_POINTS)
    games = {0, last}
    for start in range(0, len(ratings), stride):
        stretch = range(start, min(start + stride, len(ratings)))
        games |= {pick(stretch, key=ratings.__getitem__) for pick in (min, max)}
    game_width = (_RIGHT - _LEFT) / last
    return tuple((_LEFT + game * game_width, axis.y(ratings[game])) for game in sorted(games))


def _grid(axis: _Axis) -> list[Shape]:
    def rule(left: float, right: float, y: float, colour: str, width: float) -> Shape:
        return Shape(((left, y), (right, y)), stroke=colour, width=width)

    start = axis.y(_STARTING_RATING)
    return [
        *(rule(_LEFT, _RIGHT, axis.y(t), RULE, 1.5) for t in axis.ticks() if t != _STARTING_RATING),
        *(rule(x, x + 10, start, MUTED, 3) for x in range(_LEFT, _RIGHT - 10, 22)),
    ]


def _label(draw: ImageDraw.ImageDraw, chart: RatingChart, axis: _Axis) -> None:
    write_title(draw, chart.title)
    small = font(32, REGULAR)
    for rating in axis.ticks():
        colour, face = (INK, font(32)) if rating == _STARTING_RATING else (MUTED, small)
        draw.text((_LEFT - 22, axis.y(rating) + 11), str(rating), colour, face, anchor="rs")
    write_dates(draw, chart.first_date, chart.last_date, (_LEFT, _RIGHT), _BOTTOM)


def write_title(draw: ImageDraw.ImageDraw, title: str) -> None:
    """On a band across the top of a chart."""
    draw.rectangle((0, 0, _WIDTH, 96), FELT)
    text = shortened(legible(title), font(46), _WIDTH - 2 * _MARGIN)
    draw.text((_MARGIN, 64), text, PAPER, font(46), anchor="ls")


def write_dates(
    draw: ImageDraw.ImageDraw, first: str, last: str, ends: tuple[int, int], bottom: int
) -> None:
    """Under the two ends of a chart's time axis."""
    (left, right), small = ends, font(32, REGULAR)
    dates = [(last, right, "rs")]
    if first != last:
        dates.append((first, left, "ls"))
    for date, x, anchor in dates:
        text = shortened(legible(date), small, (right - left - _MARGIN) / 2)
        draw.text((x, bottom + 48), text, MUTED, small, anchor=anchor)
