"""Bar charts of counts over the same days or weeks, one above another."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image, ImageDraw

from tgbot.pictures.art.colours import DARK_GOLD, FELT, MUTED, PAPER, RULE
from tgbot.pictures.canvas import to_jpeg
from tgbot.pictures.chart import write_dates, write_title
from tgbot.pictures.lettering import REGULAR, font, legible
from tgbot.pictures.shapes import INK

_WIDTH = 1080
_LEFT, _TOP, _RIGHT = 152, 96, 1040
_PANEL_HEIGHT, _HEADROOM = 250, 84
_FOOT = 80
_BAR_SHARE = 0.76
_LEAST_BAR = 4


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    counts: tuple[int, ...]
    """Oldest first. The last period is not over yet, and has a colour of its own."""


@dataclass(frozen=True, slots=True)
class BarChart:
    title: str
    series: tuple[Series, ...]
    first_date: str
    last_date: str


def draw_bars(chart: BarChart) -> bytes:
    """A JPEG, 1080 pixels wide."""
    bottom = _TOP + _PANEL_HEIGHT * len(chart.series)
    image = Image.new("RGB", (_WIDTH, bottom + _FOOT), PAPER)
    draw = ImageDraw.Draw(image)
    write_title(draw, chart.title)
    for index, series in enumerate(chart.series):
        _panel(draw, series, _TOP + _PANEL_HEIGHT * index)
    write_dates(draw, chart.first_date, chart.last_date, (_LEFT, _RIGHT), bottom)
    return to_jpeg(image, quality=88)


def _panel(draw: ImageDraw.ImageDraw, series: Series, top: int) -> None:
    base, height = top + _PANEL_HEIGHT, _PANEL_HEIGHT - _HEADROOM
    ceiling = _round_above(max(series.counts))
    draw.text((_LEFT, top + 62), legible(series.name), INK, font(38), anchor="ls")
    draw.text((_RIGHT, top + 62), str(series.counts[-1]), DARK_GOLD, font(38), anchor="rs")
    for count in (0, ceiling // 2, ceiling):
        y = base - height * count // ceiling
        draw.line((_LEFT, y, _RIGHT, y), RULE if count else MUTED, 2)
        draw.text((_LEFT - 18, y + 11), _brief(count), MUTED, font(32, REGULAR), anchor="rs")
    step = (_RIGHT - _LEFT) / len(series.counts)
    for index, count in enumerate(series.counts):
        if count:
            left = round(_LEFT + step * (index + 1 - _BAR_SHARE))
            bar_top = base - max(_LEAST_BAR, round(height * count / ceiling))
            colour = DARK_GOLD if index == len(series.counts) - 1 else FELT
            draw.rectangle((left, bar_top, left + int(step * _BAR_SHARE), base), colour)


def _round_above(count: int) -> int:
    """A round number, no less than `count`, whose half is whole."""
    rounds: Iterator[int] = (
        base * 10**power for power in itertools.count() for base in (2, 4, 6, 8, 10)
    )
    return next(each for each in rounds if each >= count)


def _brief(count: int) -> str:
    return f"{count // 1000}k" if count >= 10_000 else str(count)
