"""The typeface, and making people's text fit to be set in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files

from anyascii import anyascii
from PIL import ImageFont

BOLD = 700
REGULAR = 500

_FONT_FILE = str(files("fontpkg_bitter") / "files" / "Bitter[wght].ttf")
_LONGEST_TEXT = 200
# The least room that a picture has for a name, and the size at which it is then set.
_NAME_ROOM, _NAME_SIZE = 214, 28
_NAME_ENDING = re.compile(r"(?: \S{1,6}|\S{3})(?: #?\d+)?$")
_NEVER_A_LETTER = "\uffff"


@lru_cache(maxsize=24)
def font(size: int, weight: int = BOLD) -> ImageFont.FreeTypeFont:
    # The basic layout gives the same picture whether or not the machine has libraqm.
    face = ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_axes([weight])
    return face


def legible(text: str) -> str:
    """One line that the font can show. Emoji and controls go; other scripts are romanised."""
    return " ".join("".join(map(_substitute, _normalised(text))).split())


def legible_names(names: Sequence[str]) -> list[str]:
    """No two of them look the same in a picture, and none is empty.

    Emoji are spelt out where they are all that tells a name. The last resort is its place here.
    """
    shown = [legible(name) for name in names]
    for index in _alike(shown):
        shown[index] = legible("".join(map(_spelt_out, _normalised(names[index]))))
    for index in _alike(shown):
        shown[index] = f"{shown[index]} #{index + 1}".lstrip()
    return shown


def shortened(text: str, face: ImageFont.FreeTypeFont, room: float, ending: str = "") -> str:
    """The text, cut with a `…` and then `ending` if it is wider than `room` pixels."""
    if face.getlength(text) <= room:
        return text
    end = 0
    while face.getlength(text[: end + 1] + "…" + ending) <= room:
        end += 1
    return text[:end].rstrip(" …") + "…" + ending


def shortened_name(name: str, face: ImageFont.FreeTypeFont, room: float) -> str:
    """Cut in the middle, since names may differ only at the end."""
    ending = _NAME_ENDING.search(name[-16:])
    return shortened(name, face, room, ending[0] if ending else "")


def _alike(names: Sequence[str]) -> list[int]:
    """The places of the names that are blank, or that look like another in the least room."""
    cut = [_at_its_shortest(name) for name in names]
    counts = Counter(cut)
    return [index for index, name in enumerate(cut) if not name or counts[name] > 1]


@lru_cache(maxsize=4096)
def _at_its_shortest(name: str) -> str:
    return shortened_name(name, font(_NAME_SIZE), _NAME_ROOM).casefold()


def _spelt_out(character: str) -> str:
    if unicodedata.category(character) != "So":
        return character
    return f" {anyascii(character).strip(':').replace('_', ' ')} "


def _normalised(text: str) -> str:
    # NFKC joins accents to their letters and turns decorative alphabets into plain ones.
    return unicodedata.normalize("NFKC", text[:_LONGEST_TEXT])


@lru_cache(maxsize=2048)
def _substitute(character: str) -> str:
    if character.isspace():
        return " "
    if unicodedata.category(character)[0] in "CM":
        return ""
    if _glyph(character) != _glyph(_NEVER_A_LETTER):
        return character
    unaccented = unicodedata.normalize("NFD", character)[0]
    if unaccented != character:
        return _substitute(unaccented)
    return anyascii(character) if character.isalnum() else ""


def _glyph(character: str) -> bytes:
    """Pillow cannot list a font's characters, but draws the same box for each that is missing."""
    return bytes(font(24).getmask(character))
