"""The picture of a knockout."""

from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageDraw

from tgbot.pictures.art.colours import DARK_FELT, FELT, GOLD, MUTED, PAPER, RULE
from tgbot.pictures.art.tokens import TROPHY
from tgbot.pictures.bracket_layout import (
    ROW_HEIGHT,
    Box,
    Link,
    NameRow,
    PlacedTable,
    Round,
    column_height,
    last_rounds_that_fit,
    links,
    place,
)
from tgbot.pictures.canvas import painting, to_jpeg
from tgbot.pictures.lettering import BOLD, REGULAR, font, legible, shortened, shortened_name
from tgbot.pictures.shapes import INK, line, placed, slab

__all__ = ["Box", "Bracket", "NameRow", "Round", "draw_bracket"]

_MARGIN = 24
_TITLE_HEIGHT = 96
_TABLES_TOP = 164
_CHAMPION_HEIGHT = 120
_NARROWEST = 900
_TABLE_WIDTH = 272
_GUTTER = 48
_BADGE_RIGHT = 40
_NAME_SIZES = (34, 31, 28)
_OPEN_SEAT = "#3f8567"
_LINK = "#b5dcc4"


@dataclass(frozen=True, slots=True)
class Bracket:
    """`rounds` runs to the final, rounds still to come included; tables are in bracket order."""

    title: str
    rounds: tuple[Round, ...]
    champion: NameRow | None = None

    def __post_init__(self) -> None:
        if not last_rounds_that_fit(self.rounds):
            raise ValueError("A bracket needs its rounds up to the final")

    @property
    def shows_players(self) -> bool:
        """False while a big field is still in rounds that the picture has no room for."""
        shown = last_rounds_that_fit(self.rounds)
        return any(table.rows for each in shown for table in each.tables)


def draw_bracket(bracket: Bracket) -> bytes:
    """A JPEG of the last rounds that fit, at most 1280 pixels wide and 1800 high."""
    rounds = last_rounds_that_fit(bracket.rounds)
    tables_height = column_height(rounds)
    width = max(_NARROWEST, 2 * _MARGIN + len(rounds) * (_TABLE_WIDTH + _GUTTER) - _GUTTER)
    bottom = _TABLES_TOP + tables_height + _MARGIN // 2
    image = Image.new("RGB", (width, bottom + (_CHAMPION_HEIGHT if bracket.champion else 0)), FELT)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, width, _TITLE_HEIGHT), DARK_FELT)
    title = shortened(legible(bracket.title), font(46), width - 2 * _MARGIN)
    draw.text((width / 2, 64), title, PAPER, font(46), anchor="ms")

    pitch = (width - 2 * _MARGIN + _GUTTER) // len(rounds)
    table_width = pitch - _GUTTER
    champion = bracket.champion.seed if bracket.champion else None
    columns = [place(each.tables, tables_height) for each in rounds]
    for index, (earlier, later) in enumerate(pairwise(columns), start=1):
        _draw_links(image, links(earlier, later), _MARGIN + index * pitch, bottom, champion)
    for index, (each, column) in enumerate(zip(rounds, columns, strict=True)):
        left = _MARGIN + index * pitch
        _write(draw, legible(each.label), (left + 4, _TABLES_TOP - 28), table_width, GOLD, BOLD)
        for table in column:
            _draw_table(image, table, left, table_width, champion)
    if bracket.champion:
        _draw_champion(image, bracket.champion, bottom)
    return to_jpeg(image, quality=88)


def _write(
    draw: ImageDraw.ImageDraw,
    text: str,
    at: tuple[float, float],
    room: float,
    colour: str,
    weight: int,
) -> None:
    """Sets text from the middle of its left end, a little smaller if that saves cutting it."""
    faces = [font(size, weight) for size in _NAME_SIZES]
    face = next((face for face in faces if face.getlength(text) <= room), faces[-1])
    draw.text((at[0], at[1] + 11), shortened_name(text, face, room), colour, face, anchor="ls")


def _draw_links(
    image: Image.Image, found: list[Link], right: int, bottom: int, champion: int | None
) -> None:
    box = (right - _GUTTER, _TABLES_TOP, right, bottom)
    with painting(image, box, origin=box[:2]) as pen:
        for link in found:
            start, end, bend = link.start, link.end, 0.7 * _GUTTER
            path = f"M0 {start} C{bend} {start} {_GUTTER - bend} {end} {_GUTTER} {end}"
            if link.seed is None:
                pen.paint([line(_OPEN_SEAT, 3, path)])
            elif link.seed == champion:
                pen.paint([line(GOLD, 6, path)])
            else:
                pen.paint([line(_LINK, 3, path)])


def _draw_table(
    image: Image.Image, spot: PlacedTable, left: int, width: int, champion: int | None
) -> None:
    table, top = spot.table, _TABLES_TOP + spot.top
    height = table.seats * ROW_HEIGHT
    with painting(image, (left, top, left + width, top + height), origin=(left, top)) as pen:
        pen.paint([slab(_OPEN_SEAT, (0, 0, width, height), 12)])
        if table.rows:
            pen.paint([slab(PAPER, (0, 0, width, len(table.rows) * ROW_HEIGHT), 12)])
        for row in range(1, table.seats):
            y, colour = row * ROW_HEIGHT, RULE if row < len(table.rows) else FELT
            pen.paint([line(colour, 1.5, f"M10 {y} L{width - 10} {y}")])
        for row, entry in enumerate(table.rows):
            # A tick and no seed: a number beside a name reads as a place.
            if entry.went_on:
                y = row * ROW_HEIGHT + ROW_HEIGHT // 2
                badge, colour = (GOLD, INK) if entry.seed == champion else (FELT, PAPER)
                tick = f"M15 {y} L22 {y + 7} L33 {y - 8}"
                pen.paint(
                    [slab(badge, (8, y - 16, _BADGE_RIGHT, y + 16), 9), line(colour, 4, tick)]
                )
    draw = ImageDraw.Draw(image)
    for row, entry in enumerate(table.rows):
        at = (left + _BADGE_RIGHT + 10, _TABLES_TOP + spot.row_middle(row))
        colour = MUTED if entry.went_on is False else INK
        weight = BOLD if entry.went_on else REGULAR
        _write(draw, legible(entry.name), at, width - _BADGE_RIGHT - 18, colour, weight)


def _draw_champion(image: Image.Image, champion: NameRow, top: int) -> None:
    draw, face, cup = ImageDraw.Draw(image), font(56), 112
    draw.rectangle((0, top, image.width, image.height), DARK_FELT)
    name = shortened_name(legible(champion.name), face, image.width - 2 * _MARGIN - cup)
    left = round((image.width - cup - face.getlength(name)) / 2)
    middle = top + _CHAMPION_HEIGHT // 2
    with painting(image, (left, top, left + cup, image.height)) as pen:
        pen.paint(placed(TROPHY, left + 46, middle, scale=1.4))
    draw.text((left + cup, middle + 19), name, GOLD, face, anchor="ls")
