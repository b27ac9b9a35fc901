"""The typeface, and making people's text fit to be set in it."""

import re
import unicodedata
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

BOLD = 700
REGULAR = 500

_FONT_FILE = str(files("fontpkg_bitter") / "files" / "Bitter[wght].ttf")
_LONGEST_TEXT = 200
_NEVER_A_LETTER = "\uffff"


@lru_cache(maxsize=24)
def font(size: int, weight: int = BOLD) -> ImageFont.FreeTypeFont:
    # The basic layout gives the same picture whether or not the machine has libraqm.
    face = ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_axes([weight])
    return face


def legible(text: str) -> str:
    """One line that the font can show. Emoji and controls go; foreign letters leave a `…`."""
    shown = "".join(map(_substitute, _normalised(text)))
    return " ".join(re.sub(r"…[…\s]*…", "…", shown).split())


def legible_name(name: str) -> str | None:
    """As `legible`, or None if too little is left to know a person by."""
    letters = [character for character in _normalised(name) if character.isalnum()]
    kept = sum(_substitute(letter) not in ("…", "") for letter in letters)
    return legible(name) if kept and kept >= min(3, len(letters)) else None


def shortened(text: str, face: ImageFont.FreeTypeFont, room: float) -> str:
    """The text, cut with a `…` if it is wider than `room` pixels."""
    if face.getlength(text) <= room:
        return text
    end = 0
    while face.getlength(text[: end + 1] + "…") <= room:
        end += 1
    return text[:end].rstrip(" …") + "…"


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
    return "…" if character.isalnum() else ""


def _glyph(character: str) -> bytes:
    """Pillow cannot list a font's characters, but draws the same box for each that is missing."""
    return bytes(font(24).getmask(character))
