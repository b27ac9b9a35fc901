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
        self._listeners: dict[type, list[Callable[[Any], Any]]] = defaultdict(list)

    @property
    def kinds(self) -> list[type]:
        return list(self._listeners)

    def on(self, kind: type[E], listener: Callable[[E], object]) -> None:
        self._listeners[kind].append(listener)

    async def publish_and_wait(self, event: object) -> None:
        """Await each listener in turn, and raise its failure. They must be coroutines."""
        for listener in self._listeners.get(type(event), ()):
            await listener(event)

    def publish(self, *events: object) -> None:
        for event in events:
            for listener in self._listeners.get(type(event), ()):
                try:
                    listener(event)
                except Exception:
                    # The change is committed, so its author must not be told that it failed.
                    log.exception("A listener failed on %s", type(event).__name__)
