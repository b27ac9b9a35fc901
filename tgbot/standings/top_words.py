"""What is typed after `/top`."""

import re

from ladder.ratings import ladders
from ladder.ratings.browsing import USUAL_GLOBAL, USUAL_GROUP, USUAL_SOLO
from tgbot.language.text import fold
from tgbot.language.variants import find_variant

SEASON = "season"
"""Asks for the season of the group that `USUAL_GROUP` stands for."""
_GLOBAL = re.compile(r"global\w*|world|all|vilag\w*|swiat\w*|ogoln\w*|mondial\w*")
_SOLO = re.compile(r"solo|szolo")
_GROUP = re.compile(r"group|here|csoport\w*|grup\w*")
_SEASON = re.compile(r"seasons?|month|szezon\w*|sezon\w*|evad\w*|honap\w*|miesiac\w*|luna")
_PAGE = re.compile(r"(.*?)\s*\b([1-9][0-9]{0,8})", re.DOTALL)


def read_top_words(text: str) -> tuple[str | None, int] | None:
    """The ladder, if one is named, and the page from 0. None if it is not understood."""
    page = 0
    # The 2 of "Romanian 2" is no page.
    if (paged := _PAGE.fullmatch(text)) and not find_variant(_variant_in(text), forgiving=False):
        text, page = paged[1], int(paged[2]) - 1
    if not text:
        return None, page
    if all(_SEASON.fullmatch(fold(word)) for word in text.split()):
        return SEASON, page
    if all(_GROUP.fullmatch(fold(word)) for word in text.split()):
        return USUAL_GROUP, page
    is_solo = any(_SOLO.fullmatch(fold(word)) for word in text.split())
    if not (rest := _variant_in(text)):
        return USUAL_SOLO if is_solo else USUAL_GLOBAL, page
    if variant := find_variant(rest):
        return ladders.solo(variant) if is_solo else ladders.of_variant(variant), page
    return None


def _variant_in(text: str) -> str:
    words = ((word, fold(word)) for word in text.split())
    return " ".join(w for w, key in words if not (_GLOBAL.fullmatch(key) or _SOLO.fullmatch(key)))
