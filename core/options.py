"""The house rules, each declared once. Their words are in `tgbot/rules/option_words.py`.

Codes live on in links and buttons: never change one, nor give it another meaning.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from core.roles import OptionValue

NO_RANK = "none"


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
    names_rank: bool = False
    """Its value is the rank that gets a role, which must have no other; or `NO_RANK`."""


_YES_NO: Mapping[OptionValue, str] = {True: "y", False: "n"}
_MULTI: Mapping[OptionValue, str] = {
    "single": "1",
    "triples": "3",
    "sets": "s",
    "runs": "r",
    "no_pairs": "n",
}
_MOVABLE: Mapping[OptionValue, str] = {"4": "4", "7": "7", "A": "A", NO_RANK: "n"}
_RANKS: Mapping[OptionValue, str] = {
    NO_RANK: "n",
    **{rank: rank[0] for rank in (*"456789", "10", *"JQKA")},
}
_SIZES: Mapping[OptionValue, str] = {"auto": "a", 4: "4", 5: "5", 6: "6", 7: "7"}

_DECLARED = (
    Option("multi", "m", _MULTI, "single"),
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
    Option("first_card_saves", "a", _YES_NO, False, in_every_variant=True),
    Option("kings_block", "k", _YES_NO, False),
    Option("wild_overs", "w", _YES_NO, False),
    Option("stop_card", "x", _MOVABLE, NO_RANK, names_rank=True),
    Option("skip_card", "i", _MOVABLE, NO_RANK, names_rank=True),
    Option("suit_card", "u", _MOVABLE, NO_RANK, names_rank=True),
    Option("reverse_card", "r", _RANKS, NO_RANK, in_every_variant=True, names_rank=True),
    Option("hand_size", "h", _SIZES, "auto", in_every_variant=True),
)
OPTIONS: Mapping[str, Option] = {option.name: option for option in _DECLARED}
