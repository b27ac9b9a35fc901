"""Vector shapes, written as paths.

A path uses SVG's absolute commands M, L, Q, C and Z, and one of our own: a closing `|` completes
a half outline with its mirror image in x = 0. The y axis points down.
"""

import math
import re
from dataclasses import dataclass, replace

Point = tuple[float, float]

INK = "#2b2233"
_OUTLINE_WIDTH = 1.5
_POINTS_PER_COMMAND = {"M": 1, "L": 1, "Q": 2, "C": 3}


@dataclass(frozen=True, slots=True)
class Shape:
    """A colour is `#rrggbb`, or the name of a role that is given its colour when painted."""

    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0


Drawing = tuple[Shape, ...]


def patch(colour: str, path: str) -> Shape:
    """A filled shape without an outline."""
    return Shape(_trace(path), fill=colour)


def solid(colour: str, path: str) -> Shape:
    """A filled shape outlined in ink."""
    return Shape(_trace(path), fill=colour, stroke=INK, width=_OUTLINE_WIDTH)


def line(colour: str, width: float, path: str) -> Shape:
    return Shape(_trace(path), stroke=colour, width=width)


def dot(colour: str, x: float, y: float, radius: float) -> Shape:
    """A disc without an outline."""
    steps = 10 + round(radius)
    angles = (math.tau * (step % steps) / steps for step in range(steps + 1))
    return Shape(
        tuple((x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles), colour
    )


def bead(colour: str, x: float, y: float, radius: float) -> Shape:
    """A disc outlined in ink."""
    return outlined(dot(colour, x, y, radius), INK, _OUTLINE_WIDTH * 0.8)


def slab(colour: str, box: tuple[float, float, float, float], radius: float) -> Shape:
    """A rectangle (left, top, right, bottom) with rounded corners."""
    left, top, right, bottom = box
    return patch(
        colour,
        f"M{left + radius} {top} L{right - radius} {top} Q{right} {top} {right} {top + radius} "
        f"L{right} {bottom - radius} Q{right} {bottom} {right - radius} {bottom} "
        f"L{left + radius} {bottom} Q{left} {bottom} {left} {bottom - radius} "
        f"L{left} {top + radius} Q{left} {top} {left + radius} {top}",
    )


def outlined(shape: Shape, colour: str, width: float) -> Shape:
    return replace(shape, stroke=colour, width=width)


def mirrored(*shapes: Shape) -> Drawing:
    return tuple(replace(shape, points=_mirror(shape.points)) for shape in shapes)


def paired(*shapes: Shape) -> Drawing:
    """Each shape and its mirror image."""
    return tuple(twin for shape in shapes for twin in (shape, *mirrored(shape)))


def placed(drawing: Drawing, x: float, y: float, *, scale: float = 1, turn: float = 0) -> Drawing:
    """The drawing scaled, turned clockwise by degrees, and moved to (x, y)."""
    cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    return tuple(
        Shape(
            tuple([(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in shape.points]),
            shape.fill,
            shape.stroke,
            # Lines shrink more slowly than shapes, so that small things keep their outline.
            shape.width * math.sqrt(scale),
        )
        for shape in drawing
    )


def _mirror(points: tuple[Point, ...]) -> tuple[Point, ...]:
    return tuple((-x, y) for x, y in points)


def _trace(path: str) -> tuple[Point, ...]:
    points: list[Point] = []
    for command, arguments in re.findall(r"([A-Z|])([^A-Z|]*)", path):
        numbers = [float(number) for number in arguments.split()]
        controls = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command == "Z":
            points.append(points[0])
        elif command == "|":
            points += [*reversed(_mirror(tuple(points))), points[0]]
        elif len(controls) != _POINTS_PER_COMMAND.get(command):
            raise ValueError(f"Cannot read {command}{arguments} in the path {path}")
        elif len(controls) == 1:
            points += controls
        else:
            points += _curve([points[-1], *controls])
    return tuple(points)


def _curve(controls: list[Point]) -> list[Point]:
    """A Bézier curve as short straight steps, without its first point."""
    length = sum(map(math.dist, controls, controls[1:]))
    steps = 2 + round(math.sqrt(length))
    degree = len(controls) - 1
    points = []
    for step in range(1, steps + 1):
        t = step / steps
        x = y = 0.0
        for index, (u, v) in enumerate(controls):
            weight = math.comb(degree, index) * t**index * (1 - t) ** (degree - index)
            x, y = x + weight * u, y + weight * v
        points.append((x, y))
    return points
