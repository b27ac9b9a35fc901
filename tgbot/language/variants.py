"""The variants' names, shown and typed."""

from difflib import get_close_matches
from functools import cache

from core.variants import VARIANTS
from tgbot.language.catalogue import CODES, Language, phrase, speak
from tgbot.language.text import fold

_NAMES = {
    "hungarian": phrase("Hungarian"),
    "standard": phrase("Standard"),
    "romanian": phrase("Romanian"),
    "romanian2": phrase("Romanian 2"),
    "telaviv": phrase("Tel Aviv"),
    "polish": phrase("Polish"),
    "plawno": phrase("Pławno"),
}
_SUMMARIES = {
    "hungarian": phrase("32 Hungarian cards, quick to learn"),
    "standard": phrase("long runs, wild Aces and Jokers"),
    "romanian": phrase("Jokers make you draw, 4s save you"),
    "romanian2": phrase("sets of a rank, no Jokers"),
    "telaviv": phrase("a series of hands to 500 points"),
    "polish": phrase("fighting Kings, a Queen on anything"),
    "plawno": phrase("wars and deception"),
}
# Besides the names in every catalogue; without case, accents or spaces.
_OTHER_NAMES = {
    "hungarian": "magyar magyarkartya hungary hu wegierski wegierskie maghiar unguresc",
    "standard": "classic french francia klasyczny clasic",
    "romanian": "romanian1 romania roman romana romanesc rumunski rumunskie ro",
    "romanian2": "romanianii roman2 romana2 romanesc2 rumunski2 rumunskie2 ro2",
    "telaviv": "london londoni londyn londra telawiw israeli",
    "polish": "poland lengyel polski polskie polonez pl",
    "plawno": "wars macauwars",
}


def variant_name(variant: str, language: Language) -> str:
    return language.say(_NAMES.get(variant, variant.capitalize()))


def variant_summary(variant: str, language: Language) -> str | None:
    return language.say(_SUMMARIES[variant]) if variant in _SUMMARIES else None


def find_variant(typed: str, *, forgiving: bool = True) -> str | None:
    """The variant that someone means, in any of our languages and, if forgiving, misspelt."""
    spellings = _spellings()
    cutoff = 0.75 if forgiving else 1.0
    nearest = get_close_matches(fold(typed[:40]), spellings, n=1, cutoff=cutoff)
    return spellings[nearest[0]] if nearest else None


def variants_meant(typed: str) -> list[str]:
    """Of someone who is still typing: those with a name that begins so, or else the nearest."""
    start = fold(typed[:40])
    begun = {v for spelling, v in _spellings().items() if start and spelling.startswith(start)}
    nearest = None if begun else find_variant(typed)
    return [variant for variant in VARIANTS if variant in begun or variant == nearest]


@cache
def _spellings() -> dict[str, str]:
    return {
        fold(spelling): variant
        for variant in VARIANTS
        for spelling in (
            variant,
            *_OTHER_NAMES.get(variant, "").split(),
            *(variant_name(variant, speak(code)) for code in CODES),
        )
    }
