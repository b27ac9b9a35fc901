"""The one codec for callback data: a format version, an action's code, then its fields."""

import re
from dataclasses import dataclass, fields
from typing import ClassVar

FORMAT = "1"
_SEPARATOR = "|"
_MOST_BYTES = 64
_PATTERNS: dict[object, re.Pattern[str]] = {
    # Nine digits fit a 32-bit column, so no button can overflow a query.
    int: re.compile(r"-?[0-9]{1,9}"),
    bool: re.compile(r"[01]"),
    str: re.compile(r"[ -~]*"),
}


@dataclass(frozen=True)
class Action:
    """What a button does. A subclass is a frozen dataclass of `int`, `bool` and `str` fields.

    Buttons outlive releases in people's chats: never give a code another meaning. Anyone can send
    any action, so its handler checks who may do it.
    """

    code: ClassVar[str]
    begins_game: ClassVar[bool] = False
    """In the topic where it is pressed, so it does not work in one that the bot is kept out of."""
    _by_code: ClassVar[dict[str, type["Action"]]] = {}

    def __init_subclass__(cls, code: str | None) -> None:
        if code is None:  # only the base of others
            return
        if code in Action._by_code:
            raise ValueError(f"the button code {code!r} is taken")
        cls.code = code
        Action._by_code[code] = cls


@dataclass(frozen=True)
class Choice(Action, code=None):
    """It sets something in a menu, so the second half of a double tap must not reach it."""


@dataclass(frozen=True)
class InlineAction(Action, code=None):
    """It works only on an inline message, where no other action does."""


def encode(action: Action) -> str:
    values = (
        str(int(value)) if isinstance(value, int) else value for value in vars(action).values()
    )
    data = _SEPARATOR.join((FORMAT, action.code, *values))
    if len(data.encode()) > _MOST_BYTES:
        raise ValueError(f"{action!r} does not fit a button")
    return data


def decode(data: str) -> Action | None:
    """The action in a button's data, or None for anything that we would not have written."""
    version, _, rest = data.partition(_SEPARATOR)
    code, *values = rest.split(_SEPARATOR)
    kind = Action._by_code.get(code)
    if version != FORMAT or kind is None or len(values) != len(fields(kind)):
        return None
    arguments: list[object] = []
    for field, value in zip(fields(kind), values, strict=True):
        if not _PATTERNS[field.type].fullmatch(value):
            return None
        arguments.append(
            int(value) if field.type is int else value == "1" if field.type is bool else value
        )
    return kind(*arguments)
