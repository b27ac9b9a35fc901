"""How one part of the bot tells others of something, without knowing who they are."""

import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

log = logging.getLogger(__name__)
E = TypeVar("E")


class Events:
    """An event is a frozen value. `Store` publishes what each transaction has changed."""

    def __init__(self) -> None:
        self._listeners: dict[type, list[Callable[[Any], object]]] = defaultdict(list)

    @property
    def kinds(self) -> list[type]:
        return list(self._listeners)

    def on(self, kind: type[E], listener: Callable[[E], object]) -> None:
        self._listeners[kind].append(listener)

    def publish(self, *events: object) -> None:
        for event in events:
            for listener in self._listeners.get(type(event), ()):
                try:
                    listener(event)
                except Exception:
                    # It has happened, so whoever caused it must not hear that it failed.
                    log.exception("A listener failed on %s", type(event).__name__)
