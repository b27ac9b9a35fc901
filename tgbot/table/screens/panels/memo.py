from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def remembers_last(function: Callable[P, T]) -> Callable[P, T]:
    """For what a table's panels, drawn one after another, have in common.

    `lru_cache` would hash the whole match, where a comparison stops at once.
    """
    last: tuple[object, T] | None = None

    @wraps(function)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
        nonlocal last
        if last is None or last[0] != (args, kwargs):
            last = (args, kwargs), function(*args, **kwargs)
        return last[1]

    return remembering
