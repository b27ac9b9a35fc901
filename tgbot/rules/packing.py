"""Rules as a word that fits a link or a button, both of which Telegram limits to 64 bytes.

`hungarian_m3dnonpac5fn` is the variant, then the code of each option with that of its value.
Defaults are spelt out too, so the word does not depend on them.
"""

from core.options import OPTIONS
from core.roles import OptionValue
from core.rules import Rules, RulesError, make_rules

_Setting = tuple[str, OptionValue]

_SETTINGS: dict[str, _Setting] = {
    option.code + code: (option.name, value)
    for option in OPTIONS.values()
    for value, code in option.values.items()
}
_CODES = {setting: code for code, setting in _SETTINGS.items()}

# The first release wrote one digit for each option, as in `hungarian_111001`. Its links and buttons
# are still in people's chats, so these two tables never change.
_RELEASED_OPTIONS = {
    "hungarian": "multi play_after_draw play_on",
    "standard": "multi stacking play_after_draw play_on request_lap jokers",
    "romanian": "multi stacking play_after_draw play_on jokers sevens_own_suit",
    "romanian2": "multi stacking play_after_draw play_on wild_eights",
    "telaviv": "multi stacking play_after_draw series_to",
    "polish": "multi stacking play_after_draw play_on request_lap queens",
    "plawno": "multi stacking play_after_draw play_on request_lap jokers queens",
}
_RELEASED_VALUES: dict[str, tuple[OptionValue, ...]] = {
    "multi": ("single", "triples", "sets", "runs"),
    "stacking": ("free", "colour", "match", "rank"),
    "queens": ("plain", "wild", "both"),
    "series_to": (0, 500),
    "packs": ("auto", 1, 2),
    "catch_penalty": (5, 1, 0),
}


def pack(rules: Rules) -> str:
    return f"{rules.name}_{''.join(_CODES[setting] for setting in rules.options.items())}"


def unpack(packed: str) -> Rules | None:
    """None for a word that names no rules. Options that it leaves out take their defaults."""
    variant, _, codes = packed.partition("_")
    try:
        settings = _by_position(variant, codes) if codes.isdigit() else _by_code(codes)
        return make_rules(variant, dict(settings))
    except (RulesError, LookupError, ValueError):
        return None


def _by_code(codes: str) -> list[_Setting]:
    return [_SETTINGS[codes[start : start + 2]] for start in range(0, len(codes), 2)]


def _by_position(variant: str, digits: str) -> list[_Setting]:
    names = [*_RELEASED_OPTIONS[variant].split(), "packs", "catch_penalty", "open_cards"]
    return [
        (name, _RELEASED_VALUES.get(name, (True, False))[int(digit)])
        for name, digit in zip(names, digits, strict=False)
    ]
