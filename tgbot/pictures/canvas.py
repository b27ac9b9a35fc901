"""Painting shapes and text onto an image with smooth edges, which Pillow does not do itself."""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from PIL import Image, ImageDraw

from tgbot.pictures.lettering import font
from tgbot.pictures.shapes import Point, Shape

_OVERSAMPLING = 3


class Pen:
    """Paints on an enlarged part of a picture, in the caller's own units."""

    def __init__(self, sheet: Image.Image, origin: Point, scale: float) -> None:
        self._sheet = sheet
        self._draw = ImageDraw.Draw(sheet)
        self._origin = origin
        self._scale = scale

    def paint(self, shapes: Iterable[Shape], roles: Mapping[str, str] | None = None) -> None:
        roles = roles or {}
        for shape in shapes:
            points = self._pixels(shape.points)
            if shape.fill:
                self._draw.polygon(points, roles.get(shape.fill, shape.fill))
            if shape.stroke:
                self._stroke(points, roles.get(shape.stroke, shape.stroke), shape.width)

    def write(self, text: str, at: Point, size: float, colour: str, *, room: float) -> None:
        """Bold text with its capitals centred on a point, made smaller if wider than `room`."""
        pixels = round(size * self._scale)
        excess = font(pixels).getlength(text) / (room * self._scale)
        if excess > 1:
            pixels = max(1, int(pixels / excess))
        ((x, y),) = self._pixels([at])
        self._draw.text((x, y + 0.35 * pixels), text, colour, font(pixels), anchor="ms")

    def repeat_upside_down(self, box: tuple[float, float, float, float]) -> None:
        """Copies a box (left, top, right, bottom), turned half a circle around (0, 0)."""
        left, top, right, bottom = box
        corners = self._pixels([(left, top), (right, bottom), (-right, -bottom)])
        start, end, target = ((round(x), round(y)) for x, y in corners)
        part = self._sheet.crop((*start, *end))
        self._sheet.paste(part.transpose(Image.Transpose.ROTATE_180), target)

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        (left, top), scale = self._origin, self._scale
        return [(left + x * scale, top + y * scale) for x, y in points]

    def _stroke(self, points: list[Point], colour: str, width: float) -> None:
        pixels = max(1, round(width * self._scale))
        self._draw.line(points, colour, pixels)
        # Discs round the ends and close the gaps at bends; in a thin line those do not show.
        radius = (pixels - 1) / 2
        for x, y in points if pixels > 3 * _OVERSAMPLING else (points[0], points[-1]):
            self._draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour)


@contextmanager
def painting(
    image: Image.Image, box: tuple[int, int, int, int], *, origin: Point = (0, 0), scale: float = 1
) -> Iterator[Pen]:
    """A pen for one box of the image, with its (0, 0) at `origin` and `scale` pixels to a unit."""
    left, top, right, bottom = box
    size = ((right - left) * _OVERSAMPLING, (bottom - top) * _OVERSAMPLING)
    sheet = image.resize(size, Image.Resampling.NEAREST, box)
    corner = ((origin[0] - left) * _OVERSAMPLING, (origin[1] - top) * _OVERSAMPLING)
    yield Pen(sheet, corner, scale * _OVERSAMPLING)
    image.paste(sheet.reduce(_OVERSAMPLING), box)


def to_jpeg(image: Image.Image, *, quality: int) -> bytes:
    """Telegram stores photos as JPEG anyway, and it is the quickest format to write."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality, optimize=True)
    return file.getvalue()


def to_webp(image: Image.Image, *, quality: int) -> bytes:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=quality)
    return file.getvalue()
