"""The house rules, each declared once. Their words are in `tgbot/rules/explain.py`.

Codes live on in links and buttons: never change one, nor give it another meaning.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from core.roles import OptionValue


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    code: str
    """One letter."""
    values: Mapping[OptionValue, str]
    """Each with its code of one letter or digit, in the order that the picker goes through."""
    neutral: OptionValue
    """What holds unless the variant has a default of its own."""
    in_every_variant: bool = False
    """Otherwise it is offered by the variants that give it a default."""


_YES_NO: Mapping[OptionValue, str] = {True: "y", False: "n"}

_DECLARED = (
    Option("multi", "m", {"single": "1", "triples": "3", "sets": "s", "runs": "r"}, "single"),
    Option("stacking", "s", {"free": "f", "colour": "c", "match": "m", "rank": "r"}, "free"),
    Option("play_after_draw", "d", _YES_NO, False),
    Option("play_on", "o", _YES_NO, False),
    Option("request_lap", "l", _YES_NO, False),
    Option("jokers", "j", _YES_NO, False),
    Option("queens", "q", {"plain": "p", "wild": "w", "both": "b"}, "plain"),
    Option("sevens_own_suit", "v", _YES_NO, False),
    Option("wild_eights", "e", _YES_NO, False),
    Option("series_to", "t", {0: "0", 500: "5"}, 0),
    Option("packs", "p", {"auto": "a", 1: "1", 2: "2"}, "auto", in_every_variant=True),
    Option("catch_penalty", "c", {5: "5", 1: "1", 0: "0"}, 5, in_every_variant=True),
    Option("open_cards", "f", _YES_NO, False, in_every_variant=True),
)
OPTIONS: Mapping[str, Option] = {option.name: option for option in _DECLARED}
